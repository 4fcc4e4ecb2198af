package dev.statecast.internal.value;

import org.jspecify.annotations.Nullable;

/** A stored reference to an actor: its NetId, and its Java object if this world has one. */
public class Handle {
  public final int netId;
  public @Nullable Object actor;

  public Handle(int netId, @Nullable Object actor) {
    this.netId = netId;
    this.actor = actor;
  }

  /** Handles without a NetId serve to compare Java values, and stand for the object itself. */
  boolean sameTarget(Handle other) {
    return netId == other.netId && (netId != 0 || actor == other.actor);
  }

  int targetHash() {
    return netId != 0 ? netId : System.identityHashCode(actor);
  }

  /** The reference as JSON. */
  @Override
  public String toString() {
    return Integer.toUnsignedString(netId);
  }
}
