package dev.statecast.internal.identity;

import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import org.jspecify.annotations.Nullable;

/** The references in a parcel: NetIds, looked up only once its actors are in the world. */
public final class NetIdHandles implements Handles {
  private final Actors actors;

  public NetIdHandles(Actors actors) {
    this.actors = actors;
  }

  @Override
  public @Nullable Handle ofActor(Object actor) {
    ActorRecord record = actors.recordOf(actor);
    return record == null ? null : ofNetId(record.netId);
  }

  @Override
  public @Nullable Object resolve(Handle handle) {
    ActorRecord record = actors.record(handle.netId);
    return record != null && record.isPresent() ? record.actor : null;
  }
}
