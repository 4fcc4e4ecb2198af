import type { Property } from "../schema/layout.js";
import type { Replica } from "./replica.js";

/** Knows which properties refer to each NetId, so that they fill in and clear with its actor. */
export class Holders {
  readonly #byTarget = new Map<number, Map<Replica, Set<Property>>>();

  /** Replaces what a property refers to. */
  track(holder: Replica, property: Property, netIds: readonly number[]): void {
    const before = holder.targets[property.index] ?? [];
    if (before.length === netIds.length && before.every((netId, at) => netId === netIds[at])) {
      return;
    }
    holder.targets[property.index] = netIds;
    for (const netId of before) {
      const holders = this.#byTarget.get(netId);
      const properties = holders?.get(holder);
      if (properties?.delete(property) && properties.size === 0) {
        holders?.delete(holder);
      }
      if (holders?.size === 0) {
        this.#byTarget.delete(netId);
      }
    }
    for (const netId of netIds) {
      const holders = this.#byTarget.get(netId) ?? new Map<Replica, Set<Property>>();
      holders.set(holder, (holders.get(holder) ?? new Set<Property>()).add(property));
      this.#byTarget.set(netId, holders);
    }
  }

  forget(holder: Replica): void {
    if (holder.targets.length > 0) {
      holder.layout.properties.forEach((property) => this.track(holder, property, []));
    }
  }

  forEach(netId: number, action: (holder: Replica, property: Property) => void): void {
    this.#byTarget.get(netId)?.forEach((properties, holder) => {
      properties.forEach((property) => action(holder, property));
    });
  }
}
