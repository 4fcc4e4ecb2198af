import type { Layout, Property } from "../schema/layout.js";
import type { Values } from "../values/struct.js";

/** Why a replica has gone. */
export type DespawnReason = "DESTROYED" | "LEFT_VIEW" | "DISCONNECTED";

/** Holds what this client owns, with the owner-only values. */
export const PRIVATE_CHANNEL = 0;
/** Holds what the server has lent to this client. */
export const LOAN_CHANNEL = 2;

const MAX_CHANNELS = 4096;

/** What the client keeps beside each of the game's objects. */
export class Replica {
  readonly netId: number;
  readonly layout: Layout;
  readonly actor: Values;
  /** The server's channels that hold it. */
  readonly channels: number[] = [];
  /** Each property that is not direct, at {@link slotOf}. */
  readonly stored: unknown[] = [];
  /** The NetIds that each property refers to, by its index. */
  readonly targets: (readonly number[] | undefined)[] = [];
  parent: Replica | null = null;
  children: Set<Replica> | null = null;
  isOwned = false;
  /** Whether it is sent the owner's values. A borrower is too. */
  hasOwnersValues = false;
  /** Whether the game has yet to hear of it. */
  isNew = true;
  /** Whether it is in the list of those that the frame has changed. */
  isUpdated = false;
  /** The properties that are to be built. */
  stale: Set<Property> | null = null;
  reason: DespawnReason | null = null;

  constructor(netId: number, layout: Layout) {
    this.netId = netId;
    this.layout = layout;
    this.actor = layout.create();
  }

  /** An `INITIAL_OR_OWNER` property has a second slot, for the first value that others see. */
  slotOf(property: Property, forOwner: boolean): number {
    const isFirst = !forOwner && property.condition === "INITIAL_OR_OWNER";
    return property.index + (isFirst ? this.layout.properties.length : 0);
  }

  enter(channel: number): void {
    if (!this.channels.includes(channel) && this.channels.push(channel) > MAX_CHANNELS) {
      throw new Error(`an actor is in more than ${MAX_CHANNELS} channels`);
    }
  }

  leave(channel: number): void {
    const index = this.channels.indexOf(channel);
    if (index >= 0) {
      this.channels.splice(index, 1);
    }
  }

  setParent(parent: Replica | null): void {
    if (parent !== this.parent) {
      this.parent?.children?.delete(this);
      this.parent = parent;
      if (parent !== null) {
        (parent.children ??= new Set()).add(this);
      }
    }
  }
}
