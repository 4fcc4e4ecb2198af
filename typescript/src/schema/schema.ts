import type { Class } from "../values/codec.js";
import { compareByIdentity } from "../values/content.js";
import { type Member, struct, type StructCodec } from "../values/struct.js";
import { Description } from "./description.js";

export interface ActorType {
  readonly number: number;
  /** The qualified name of its Java class. */
  readonly source: string;
  readonly type: Class;
  readonly isAbstract?: boolean;
  /** Those that the class itself declares. */
  readonly properties: readonly Member[];
}

export interface EventType {
  readonly number: number;
  /** The qualified name of its Java record. */
  readonly source: string;
  readonly type: Class;
  readonly isReliable: boolean;
  readonly values: readonly Member[];
}

export interface RpcType {
  readonly number: number;
  readonly name: string;
  /** The class that declares it. */
  readonly type: Class;
  readonly to: "AUTHORITY" | "OWNER" | "OBSERVERS";
  readonly isReliable: boolean;
  /** In the order of the parameters. */
  readonly parameters: readonly Member[];
  readonly result?: Member;
}

export interface SchemaDefinition {
  /** In Base64. */
  readonly fingerprint: string;
  readonly isLocked: boolean;
  readonly classes: readonly ActorType[];
  readonly events: readonly EventType[];
  readonly rpcs: readonly RpcType[];
  readonly description: string;
}

export type Event = EventType & { readonly codec: StructCodec };

export type Rpc = RpcType & { readonly codec: StructCodec; readonly resultCodec: StructCodec };

/** Every replicated class, event and RPC of a game. The processor generates one. */
export class WorldSchema {
  /** @internal */
  readonly definition: SchemaDefinition;
  /** @internal */
  readonly described: Description;
  /** @internal */
  readonly classes = new Map<number, ActorType>();
  /** @internal */
  readonly events = new Map<number, Event>();
  /** @internal */
  readonly eventsByType = new Map<unknown, Event>();
  /** @internal */
  readonly rpcs = new Map<number, Rpc>();

  constructor(definition: SchemaDefinition) {
    this.definition = definition;
    this.described = new Description(definition.description);
    for (const actor of definition.classes) {
      this.classes.set(actor.number, actor);
      compareByIdentity(actor.type.prototype as object);
    }
    for (const each of definition.events) {
      const name = each.source.slice(each.source.lastIndexOf(".") + 1);
      const event = { ...each, codec: struct(name, each.type, () => each.values) };
      this.events.set(event.number, event);
      this.eventsByType.set(event.type, event);
    }
    for (const rpc of definition.rpcs) {
      this.rpcs.set(rpc.number, {
        ...rpc,
        codec: struct(rpc.name, Object, () => rpc.parameters),
        resultCodec: struct(rpc.name, Object, () => (rpc.result ? [rpc.result] : [])),
      });
    }
  }

  /** The schema as text, which peers compare. */
  description(): string {
    return this.definition.description;
  }
}
