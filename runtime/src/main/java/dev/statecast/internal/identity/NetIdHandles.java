package dev.statecast.internal.identity;

import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import org.jspecify.annotations.Nullable;

/** Keeps references as NetIds, which are looked up only when the value is written to an object. */
public record NetIdHandles(Actors actors) implements Handles {

  @Override
  public @Nullable Handle ofActor(Object actor) {
    ActorRecord record = actors.recordOf(actor);
    return record == null ? null : ofNetId(record.netId);
  }

  @Override
  public @Nullable Object resolve(Handle handle) {
    ActorRecord record = actors.present(handle.netId);
    return record == null ? null : record.actor;
  }
}
