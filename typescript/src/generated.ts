// What generated code imports. A game needs none of it, and it may change with each release.
import type { World } from "./world.js";

export { WorldSchema } from "./schema/schema.js";
export type { Class, Codec } from "./values/codec.js";
export { type Optional, optional, uuid } from "./values/jdk.js";
export { map, set } from "./values/keyed.js";
export { list } from "./values/list.js";
export { reference } from "./values/reference.js";
export * from "./values/scalars.js";
export { abstractStruct, struct, type StructCodec, union } from "./values/struct.js";
export type { World };

/** Calls an RPC that has no result. */
export function tell(world: World, rpc: number, actor: object, values: unknown[]): void {
  world.engine.calls.tell(world.engine.upstream, rpc, actor, values);
}

/** Calls an RPC that has a result. */
export function ask<T>(world: World, rpc: number, actor: object, values: unknown[]): Promise<T> {
  return world.engine.calls.ask(world.engine.upstream, rpc, actor, values) as Promise<T>;
}

/** Handles an RPC that the server calls. */
export function handle(
  world: World,
  rpc: number,
  handler: (actor: never, ...values: never[]) => unknown,
): void {
  world.engine.calls.onRpc(rpc, handler);
}
