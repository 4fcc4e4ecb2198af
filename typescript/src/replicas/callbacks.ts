import type { Environment } from "../environment.js";
import type { Class } from "../values/codec.js";
import type { DespawnReason, Replica } from "./replica.js";

interface Callback<A extends unknown[]> {
  readonly type: Class;
  readonly run: (actor: never, ...values: A) => void;
}

/** The game's callbacks on replicas, and the changes of which they have yet to hear. */
export class Callbacks {
  readonly spawn: Callback<[]>[] = [];
  readonly despawn: Callback<[DespawnReason]>[] = [];
  /** While it is false, no value needs to be compared with the last. */
  hearsOfChanges = false;
  readonly #env: Environment;
  readonly #update: Callback<[]>[] = [];
  /** By the name of the property. */
  readonly #change = new Map<string, Callback<[never]>[]>();
  #updated: Replica[] = [];
  readonly #previous = new Map<Replica, Map<string, unknown>>();

  constructor(env: Environment) {
    this.#env = env;
  }

  onUpdate(callback: Callback<[]>): void {
    this.#update.push(callback);
    this.hearsOfChanges = true;
  }

  onChange(property: string, callback: Callback<[never]>): void {
    this.#change.set(property, [...(this.#change.get(property) ?? []), callback]);
    this.hearsOfChanges = true;
  }

  noteChange(replica: Replica, property: string, previous: unknown): void {
    if (!replica.isUpdated) {
      replica.isUpdated = true;
      this.#updated.push(replica);
    }
    if (this.#change.size > 0 && this.#change.has(property)) {
      const values = this.#previous.get(replica) ?? new Map<string, unknown>();
      this.#previous.set(replica, values.has(property) ? values : values.set(property, previous));
    }
  }

  runArrivalsAndChanges(arrived: readonly Replica[]): void {
    for (const replica of arrived) {
      this.#run("an onSpawn callback", this.spawn, replica);
    }
    for (const [replica, values] of this.#previous) {
      for (const [property, previous] of values) {
        const callbacks = this.#change.get(property) ?? [];
        this.#run("an onChange callback", callbacks, replica, previous as never);
      }
    }
    for (const replica of this.#updated) {
      this.#run("an onUpdate callback", this.#update, replica);
    }
    this.forgetChanges();
  }

  runDespawn(replica: Replica): void {
    this.#run("an onDespawn callback", this.despawn, replica, replica.reason ?? "DESTROYED");
  }

  forgetChanges(): void {
    this.#updated.forEach((replica) => (replica.isUpdated = false));
    this.#updated = [];
    this.#previous.clear();
  }

  #run<A extends unknown[]>(
    name: string,
    callbacks: readonly Callback<A>[],
    { actor }: Replica,
    ...values: A
  ): void {
    for (const { type, run } of callbacks) {
      if (actor instanceof type) {
        this.#env.run(name, run, actor as never, ...values);
      }
    }
  }
}
