import type { Environment } from "../environment.js";
import { type Call, CallKind, type OutgoingCall } from "../net/frame.js";
import type { Peer } from "../net/peer.js";
import type { Replicas } from "../replicas/replicas.js";
import type { Event, Rpc, WorldSchema } from "../schema/schema.js";
import { References, ValueOutput } from "../values/codec.js";
import type { StructCodec, Values } from "../values/struct.js";
import { Input } from "../wire.js";
import { failure } from "./requests.js";

type EventHandler = (from: Peer, event: never) => void;
type RpcHandler = (actor: never, ...values: never[]) => unknown;

/** Sends the game's events and RPCs, and hands it the server's. */
export class Calls {
  readonly #env: Environment;
  readonly #schema: WorldSchema;
  readonly #replicas: Replicas;
  readonly #eventHandlers = new Map<Event, EventHandler[]>();
  readonly #rpcHandlers = new Map<Rpc, RpcHandler[]>();

  constructor(env: Environment, schema: WorldSchema, replicas: Replicas) {
    this.#env = env;
    this.#schema = schema;
    this.#replicas = replicas;
  }

  onEvent(type: unknown, handler: EventHandler): void {
    const event = this.#eventOf(type);
    this.#eventHandlers.set(event, [...(this.#eventHandlers.get(event) ?? []), handler]);
  }

  onRpc(number: number, handler: RpcHandler): void {
    const rpc = this.#rpcOf(number);
    const others = this.#rpcHandlers.get(rpc) ?? [];
    if (rpc.result !== undefined && others.length > 0) {
      throw new Error(`${rpc.name} has a handler already, and only one can give its result`);
    }
    this.#rpcHandlers.set(rpc, [...others, handler]);
  }

  sendEvent(to: Peer | undefined, value: object): void {
    const { number, codec, isReliable } = this.#eventOf(value.constructor);
    const encoded = this.#encode(codec, value);
    to?.post(codec.name, { kind: CallKind.EVENT, number, ...encoded }, isReliable);
  }

  /** Calls an RPC that has no result. */
  tell(to: Peer | undefined, number: number, actor: object, values: unknown[]): void {
    const rpc = this.#rpcOf(number);
    const call = this.#callOf(rpc, actor, values);
    if (call.netId !== 0) {
      to?.post(rpc.name, call, rpc.isReliable);
    }
  }

  ask(to: Peer | undefined, number: number, actor: object, values: unknown[]): Promise<unknown> {
    const rpc = this.#rpcOf(number);
    const call = this.#callOf(rpc, actor, values);
    if (to === undefined || call.netId === 0) {
      return Promise.reject(failure(rpc.name, "the actor is not in the world"));
    }
    return to.ask(rpc.name, call, (answer) => {
      const build = this.#decode(rpc.resultCodec, answer);
      return () => build().result;
    });
  }

  /** Decodes a call, so that a bad one is found before any runs, and returns what delivers it. */
  read(from: Peer, call: Call): () => void {
    const event = call.kind === CallKind.EVENT && this.#schema.events.get(call.number);
    const rpc = call.kind === CallKind.RPC && this.#schema.rpcs.get(call.number);
    if (event) {
      const build = this.#decode(event.codec, call);
      return () => this.#runEvent(from, event, build());
    } else if (rpc) {
      const build = this.#decode(rpc.codec, call);
      return () => this.#runRpc(from, call, rpc, build());
    } else if (call.kind === CallKind.RESULT || call.kind === CallKind.FAILURE) {
      return from.requests.read(call);
    } else if (call.kind === CallKind.SUBSCRIBE) {
      return () => from.post("an answer", { kind: CallKind.RESULT, request: call.request });
    } else if (call.kind !== CallKind.EVENT && call.kind !== CallKind.RPC) {
      // The rest is for peers that write actors.
      return () => undefined;
    }
    const name = `${call.kind === CallKind.EVENT ? "event" : "RPC"} ${call.number}`;
    if (from.life.layouts.theirs === this.#schema.described) {
      throw new Error(`${name} is not in the schema`);
    }
    this.#env.warn(`skipped ${name}, which this client's schema lacks`);
    return () => refuse(from, call, "the peer's schema lacks it");
  }

  #runEvent(from: Peer, event: Event, value: Values): void {
    const { name } = event.codec;
    const handlers = this.#eventHandlers.get(event);
    if (handlers === undefined) {
      this.#env.warn(`refused the event ${name}, which has no handler`);
    }
    this.#env.runAll(`a handler of ${name}`, handlers ?? [], from, value as never);
  }

  #runRpc(from: Peer, call: Call, rpc: Rpc, values: Values): void {
    const actor = this.#replicas.find(call.netId, [rpc.type]);
    const handlers = this.#rpcHandlers.get(rpc);
    if (actor === null) {
      refuse(from, call, "the actor has gone");
    } else if (
      rpc.to === "AUTHORITY" ||
      (rpc.to === "OWNER" && !this.#replicas.of(actor)?.isOwned)
    ) {
      refuse(from, call, "the actor has changed hands");
    } else if (handlers === undefined) {
      this.#env.warn(`refused the RPC ${rpc.name}, which has no handler`);
      refuse(from, call, "the client has no handler for it");
    } else {
      const parameters = rpc.parameters.map(([, name]) => values[name] as never);
      for (const handler of handlers) {
        void this.#answer(from, call, rpc, () => handler(actor as never, ...parameters));
      }
    }
  }

  /** A handler may take its time, as one that asks the player does. */
  async #answer(to: Peer, call: Call, rpc: Rpc, run: () => unknown): Promise<void> {
    const { request, netId } = call;
    try {
      const outcome = run();
      const result: unknown = outcome instanceof Promise ? await outcome : outcome;
      if (request !== 0) {
        const encoded = this.#encode(rpc.resultCodec, { result });
        to.post(rpc.name, { kind: CallKind.RESULT, request, netId, ...encoded });
      }
    } catch (cause) {
      this.#env.report(`a handler of ${rpc.name}`, cause);
      // What was thrown may tell the caller more than it should know.
      refuse(to, call, "the method threw an exception");
    }
  }

  #callOf(rpc: Rpc, actor: object, given: unknown[]): OutgoingCall {
    if (!(actor instanceof rpc.type)) {
      throw new TypeError(`${rpc.name} needs an actor of its class`);
    }
    const values = Object.fromEntries(rpc.parameters.map(([, name], at) => [name, given[at]]));
    const netId = this.#replicas.of(actor)?.netId ?? 0;
    return { kind: CallKind.RPC, number: rpc.number, netId, ...this.#encode(rpc.codec, values) };
  }

  #encode(codec: StructCodec, value: object): OutgoingCall {
    const output = new ValueOutput(
      this.#env.limits,
      (actor) => this.#replicas.of(actor)?.netId ?? 0,
    );
    codec.writeParts(output, value);
    return { values: output.finish(), heapBytes: output.heapBytes };
  }

  /** The values are built later, once the actors that they name have entered. */
  #decode(codec: StructCodec, { values }: Call): () => Values {
    const build = codec.read(new Input(values, this.#env), values.length);
    return () => build(new References((netId, types) => this.#replicas.find(netId, types))) ?? {};
  }

  #eventOf(type: unknown): Event {
    const event = this.#schema.eventsByType.get(type);
    if (event === undefined) {
      throw new TypeError("an event must be of one of the schema's event classes, made with new");
    }
    return event;
  }

  #rpcOf(number: number): Rpc {
    const rpc = this.#schema.rpcs.get(number);
    if (rpc === undefined) {
      throw new TypeError("the RPC is not in this world's schema");
    }
    return rpc;
  }
}

function refuse(caller: Peer, { request }: Call, text: string): void {
  if (request !== 0) {
    caller.post("an answer", { kind: CallKind.FAILURE, request, text });
  }
}
