import type { ChannelUpdate } from "../net/frame.js";
import type { Layouts } from "../schema/layout.js";
import type { Input } from "../wire.js";
import type { Replica } from "./replica.js";
import type { Replicas } from "./replicas.js";
import { mergeStates } from "./states.js";

/** Applies a frame's updates to the game's objects, and runs none of its code. */
export function applyUpdates(
  input: Input,
  updates: readonly ChannelUpdate[],
  layouts: Layouts,
  replicas: Replicas,
): void {
  const moved: Replica[] = [];
  // An actor that moves between channels must not be seen to go, whichever update comes first.
  updates.forEach((update) => applyLeaves(update, replicas, moved));
  updates.forEach((update) => applyEnters(update, layouts, replicas, moved));
  moved.forEach((replica) => replicas.settle(replica));
  applyParents(updates, replicas);
  for (const { channel, states } of updates) {
    for (const start of states) {
      input.pos = start;
      mergeStates(input, channel, layouts, replicas);
    }
  }
  replicas.buildStale();
}

function applyLeaves(update: ChannelUpdate, replicas: Replicas, moved: Replica[]): void {
  for (const netId of update.left) {
    const replica = replicas.present.get(netId);
    if (replica !== undefined) {
      replica.leave(update.channel);
      moved.push(replica);
    }
  }
  for (const netId of update.destroyed) {
    const replica = replicas.present.get(netId);
    if (replica !== undefined) {
      replicas.depart(replica, "DESTROYED");
    }
  }
}

function applyEnters(
  { channel, entered, enteredClasses }: ChannelUpdate,
  layouts: Layouts,
  replicas: Replicas,
  moved: Replica[],
): void {
  if (entered.length !== enteredClasses.length) {
    throw new Error("the actors that enter and their classes differ in number");
  }
  entered.forEach((netId, index) => {
    const layout = layouts.of(enteredClasses[index] ?? 0);
    if (netId === 0) {
      throw new Error("an actor has the NetId 0");
    } else if (layout !== null) {
      const replica = replicas.admit(netId, layout);
      replica.enter(channel);
      moved.push(replica);
    }
  });
}

/** An actor that enters has the parent that the frame gives, or none. */
function applyParents(updates: readonly ChannelUpdate[], { present }: Replicas): void {
  const parentOf = new Map<number, number>();
  for (const { children, parents } of updates) {
    if (children.length !== parents.length) {
      throw new Error("the children and their parents differ in number");
    }
    children.forEach((child, index) => parentOf.set(child, parents[index] ?? 0));
  }
  for (const netId of [...updates.flatMap((update) => update.entered), ...parentOf.keys()]) {
    present.get(netId)?.setParent(present.get(parentOf.get(netId) ?? 0) ?? null);
  }
  // Each walk stops where an earlier one has been, so that all of them together are linear.
  const walks = new Map<Replica, number>();
  for (const netId of parentOf.keys()) {
    let above = present.get(netId) ?? null;
    for (; above !== null && !walks.has(above); above = above.parent) {
      walks.set(above, netId);
    }
    if (above !== null && walks.get(above) === netId) {
      above.setParent(null);
      throw new Error(`actor ${netId} would be its own ancestor`);
    }
  }
}
