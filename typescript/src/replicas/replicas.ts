import type { Environment } from "../environment.js";
import type { Layout, Property } from "../schema/layout.js";
import { type Class, References } from "../values/codec.js";
import { hasSameContent } from "../values/content.js";
import { isAnyOf } from "../values/reference.js";
import { Callbacks } from "./callbacks.js";
import { Holders } from "./holders.js";
import { type DespawnReason, LOAN_CHANNEL, PRIVATE_CHANNEL, Replica } from "./replica.js";

/** A world's replicas, and what the current frame has done to them. */
export class Replicas {
  /** By NetId, without those that the current frame removes. */
  readonly present = new Map<number, Replica>();
  readonly callbacks: Callbacks;
  readonly #byActor = new WeakMap<object, Replica>();
  readonly #holders = new Holders();
  readonly #leaving = new Map<number, Replica>();
  #arriving: Replica[] = [];
  #stale: Replica[] = [];

  constructor(env: Environment) {
    this.callbacks = new Callbacks(env);
  }

  of(actor: object): Replica | undefined {
    return this.#byActor.get(actor);
  }

  /** Also one that the current frame removes, since its calls may name that. */
  find(netId: number, types: readonly Class[]): object | null {
    const actor = (this.present.get(netId) ?? this.#leaving.get(netId))?.actor;
    return isAnyOf(actor, types) ? actor : null;
  }

  /** The replica for an actor that enters a channel, which is made if there is none. */
  admit(netId: number, layout: Layout): Replica {
    const known = this.present.get(netId);
    if (known?.layout === layout) {
      return known;
    } else if (known !== undefined) {
      this.depart(known, "DESTROYED");
    }
    const replica = new Replica(netId, layout);
    this.present.set(netId, replica);
    this.#byActor.set(replica.actor, replica);
    this.#arriving.push(replica);
    this.#tellHolders(netId);
    return replica;
  }

  depart(replica: Replica, reason: DespawnReason): void {
    replica.reason = reason;
    this.present.delete(replica.netId);
    this.#tellHolders(replica.netId);
    if (!replica.isNew) {
      this.#leaving.set(replica.netId, replica);
    }
  }

  /** After a frame's moves: removes a replica that is in no channel, or notes if it is owned. */
  settle(replica: Replica): void {
    if (replica.reason !== null) {
      return;
    } else if (replica.channels.length === 0) {
      this.depart(replica, "LEFT_VIEW");
      return;
    }
    const isOwned = replica.channels.includes(PRIVATE_CHANNEL);
    const hasOwnersValues = isOwned || replica.channels.includes(LOAN_CHANNEL);
    if (isOwned !== replica.isOwned || hasOwnersValues !== replica.hasOwnersValues) {
      replica.isOwned = isOwned;
      replica.hasOwnersValues = hasOwnersValues;
      replica.layout.properties.forEach((property) => this.#followOwner(replica, property));
    }
  }

  /** Writes a value into the game's object. */
  set(replica: Replica, property: Property, value: unknown): void {
    const { actor } = replica;
    if (replica.isNew || !this.callbacks.hearsOfChanges) {
      actor[property.name] = value;
      return;
    }
    const previous = actor[property.name];
    if (!Object.is(previous, value)) {
      actor[property.name] = value;
      this.callbacks.noteChange(replica, property.name, previous);
    }
  }

  /** Has a property built from its stored form, once the frame has been read. */
  markStale(replica: Replica, property: Property): void {
    if (replica.stale === null) {
      replica.stale = new Set();
      this.#stale.push(replica);
    }
    replica.stale.add(property);
  }

  buildStale(): void {
    for (const replica of this.#stale) {
      if (replica.reason === null) {
        replica.stale?.forEach((property) => this.#build(replica, property));
      }
      replica.stale = null;
    }
    this.#stale = [];
  }

  /** Runs the callbacks for what has come and changed. */
  announce(): void {
    const arrived = this.#arriving.filter((replica) => replica.reason === null);
    this.#arriving = [];
    arrived.forEach((replica) => (replica.isNew = false));
    this.callbacks.runArrivalsAndChanges(arrived);
  }

  /** Runs the callbacks for what has gone, and forgets it. */
  removeLeaving(): void {
    for (const replica of this.#leaving.values()) {
      this.callbacks.runDespawn(replica);
    }
    for (const replica of this.#leaving.values()) {
      this.#forget(replica);
    }
    this.#leaving.clear();
  }

  /** Ends every replica. Of a bad frame that was half read, the game hears nothing else. */
  disconnect(): void {
    for (const replica of [...this.#leaving.values(), ...this.present.values()]) {
      this.depart(replica, "DISCONNECTED");
    }
    this.#arriving.forEach((replica) => this.#forget(replica));
    this.#arriving = [];
    this.#stale = [];
    this.callbacks.forgetChanges();
    this.removeLeaving();
  }

  #followOwner(replica: Replica, property: Property): void {
    const { condition, codec, index, isDirect } = property;
    const isSecret = condition === "OWNER_ONLY" || condition === "INITIAL_OR_OWNER";
    if (isSecret && !replica.hasOwnersValues) {
      if (isDirect) {
        this.set(replica, property, codec.zero);
      } else {
        replica.stored[index] = codec.zero;
      }
    }
    if (!isDirect && (isSecret || condition === "SKIP_OWNER")) {
      this.markStale(replica, property);
    }
  }

  #build(replica: Replica, property: Property): void {
    if (replica.isOwned && property.condition === "SKIP_OWNER") {
      return;
    }
    const { codec } = property;
    const stored = replica.stored[replica.slotOf(property, replica.hasOwnersValues)];
    const references = new References((netId, types) =>
      this.present.has(netId) ? this.find(netId, types) : null,
    );
    const value = codec.build(stored ?? codec.zero, references);
    // Another stored form may give an equal value, as when the owner's takes the first one's place.
    if (!hasSameContent(replica.actor[property.name], value)) {
      this.set(replica, property, value);
    }
    this.#holders.track(replica, property, references.netIds);
  }

  #tellHolders(netId: number): void {
    this.#holders.forEach(netId, (holder, property) => this.markStale(holder, property));
  }

  #forget(replica: Replica): void {
    this.#byActor.delete(replica.actor);
    this.#holders.forget(replica);
    replica.setParent(null);
    replica.children?.forEach((child) => child.setParent(null));
  }
}
