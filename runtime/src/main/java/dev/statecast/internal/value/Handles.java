package dev.statecast.internal.value;

import org.jspecify.annotations.Nullable;

/** Turns actors and NetIds into stored references, and back. */
public interface Handles {
  /** For values that belong to no world: a reference is its NetId and nothing else. */
  Handles NONE = actor -> null;

  /** Null if the actor is not in the world. */
  @Nullable Handle ofActor(Object actor);

  /** The handle of a NetId other than 0, whether or not its actor is here. */
  default Handle ofNetId(int netId) {
    return new Handle(netId, null);
  }

  default @Nullable Object resolve(Handle handle) {
    return handle.actor;
  }

  /** Hears of a reference that becomes null: its actor is missing, or not of the field's type. */
  default void unresolved(Field field, Handle handle) {}
}
