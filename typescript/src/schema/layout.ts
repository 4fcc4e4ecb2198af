import type { Environment } from "../environment.js";
import type { Codec } from "../values/codec.js";
import type { Values } from "../values/struct.js";
import { tagOf } from "../wire.js";
import { conditionOf, type Description } from "./description.js";
import type { WorldSchema } from "./schema.js";

export interface Property {
  /** Its place among all properties of the class. */
  readonly index: number;
  readonly name: string;
  readonly tag: number;
  readonly codec: Codec;
  /** The one by which the server sends it. */
  readonly condition: string;
  /** Whether a value goes straight into the actor, with no stored form beside it. */
  readonly isDirect: boolean;
}

/** How the actors of one of the server's classes appear here. */
export interface Layout {
  readonly create: () => Values;
  readonly properties: readonly Property[];
  /** By the number of the class that declares them, and then by their own. */
  readonly layers: (readonly (Property | undefined)[] | undefined)[];
}

/** A server's classes, seen from this client's schema. Under a lock file the two may differ. */
export class Layouts {
  readonly schema: WorldSchema;
  readonly theirs: Description;
  readonly #env: Environment;
  readonly #byNumber = new Map<number, Layout | null>();

  constructor(env: Environment, schema: WorldSchema, theirs: Description) {
    this.#env = env;
    this.schema = schema;
    this.theirs = theirs;
  }

  /** That of the nearest class that can be made here, or null if there is none. */
  of(number: number): Layout | null {
    let layout = this.#byNumber.get(number);
    if (layout === undefined) {
      layout = this.#find(number);
      this.#byNumber.set(number, layout);
    }
    return layout;
  }

  #find(number: number): Layout | null {
    const sent = this.theirs.lineage(number);
    const actor = sent
      .map((each) => this.schema.classes.get(each.number))
      .find((each) => each !== undefined && each.isAbstract !== true);
    if (actor?.number !== number) {
      this.#env.warn(`skipped the class ${sent[0]?.name ?? ""}, which this client cannot make`);
    }
    if (actor === undefined) {
      return null;
    }
    const ours = this.schema.described.lineage(actor.number);
    const properties: Property[] = [];
    const layers: Layout["layers"] = [];
    for (const layer of ours.map((each) => each.number).reverse()) {
      const byNumber: Property[] = (layers[layer] = []);
      for (const [field, name, codec] of this.schema.classes.get(layer)?.properties ?? []) {
        const condition = agree(conditionOf(ours, layer, field), conditionOf(sent, layer, field));
        const isDirect = codec.isPlain && !["SKIP_OWNER", "INITIAL_OR_OWNER"].includes(condition);
        const tag = tagOf(field, codec.wireType);
        const property = { index: properties.length, name, tag, codec, condition, isDirect };
        properties.push((byNumber[field] = property));
      }
    }
    return { create: () => new (actor.type as new () => Values)(), properties, layers };
  }
}

/** These two are sent alike, and only the client knows whether it writes the value itself. */
function agree(ours: string, sent: string): string {
  const isShared = sent === "ALWAYS" || sent === "SKIP_OWNER";
  return !isShared ? sent : ours === "SKIP_OWNER" ? ours : "ALWAYS";
}
