import assert from "node:assert";
import type { Class, World } from "@statecast/client";
import { tokensOf } from "./tokens.js";

type Actor = Record<string, unknown>;

/** Checks that onChange runs exactly when a value differs, and is given the value from before. */
export class ChangeWatcher {
  readonly #world: World;
  /** Not by NetId, which an actor loses when it goes and has again when it comes back. */
  readonly #serials = new Map<object, number>();
  readonly #lastHeard = new Map<object, Map<string, string>>();
  readonly #watched = new Set<string>();

  constructor(world: World) {
    this.#world = world;
    world.onSpawn(Object as Class, (actor) => this.#watch(actor as Actor));
  }

  checkNothingUnheard(): void {
    for (const actor of this.#world.all(Object as Class)) {
      for (const [name, value] of Object.entries(actor)) {
        const heard = this.#lastHeard.get(actor)?.get(name);
        assert.equal(this.#textOf(value), heard, `${name} changed without onChange`);
      }
    }
  }

  #watch(actor: Actor): void {
    const values = new Map<string, string>();
    this.#lastHeard.set(actor, values);
    for (const [name, value] of Object.entries(actor)) {
      values.set(name, this.#textOf(value));
      if (!this.#watched.has(name)) {
        this.#watched.add(name);
        this.#world.onChange(Object as unknown as Class<Actor>, name, (changed, previous) =>
          this.#hear(changed, name, previous),
        );
      }
    }
  }

  #hear(actor: Actor, name: string, previous: unknown): void {
    const values = this.#lastHeard.get(actor);
    const now = this.#textOf(actor[name]);
    assert.equal(this.#textOf(previous), values?.get(name), `the previous value of ${name}`);
    assert.notEqual(now, values?.get(name), `onChange ran for an unchanged ${name}: ${now}`);
    values?.set(name, now);
  }

  #textOf(value: unknown): string {
    return tokensOf(value, (object) => {
      if (!this.#serials.has(object) && this.#world.netId(object) !== 0) {
        this.#serials.set(object, this.#serials.size);
      }
      return this.#serials.get(object);
    });
  }
}
