package dev.statecast.internal.world;

import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import org.jspecify.annotations.Nullable;

/** The references in a parcel: NetIds, looked up only once its actors are in the world. */
final class ParcelHandles implements Handles {
  private final Actors actors;

  ParcelHandles(Actors actors) {
    this.actors = actors;
  }

  @Override
  public @Nullable Handle ofActor(Object actor) {
    Entry entry = actors.entryOf(actor);
    return entry == null ? null : ofNetId(entry.netId);
  }

  @Override
  public @Nullable Object resolve(Handle handle) {
    Entry entry = actors.entry(handle.netId);
    return entry != null && entry.isPresent() ? entry.actor : null;
  }
}
