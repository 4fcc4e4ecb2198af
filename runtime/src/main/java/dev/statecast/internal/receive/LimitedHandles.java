package dev.statecast.internal.receive;

import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A client can write any NetId. Those of the actors that it may not name become null. */
record LimitedHandles(Handles world, Actors actors, Predicate<ActorRecord> mayName)
    implements Handles {
  @Override
  public @Nullable Handle ofActor(Object actor) {
    return world.ofActor(actor);
  }

  @Override
  public @Nullable Object resolve(Handle handle) {
    ActorRecord target = actors.record(handle.netId);
    return target != null && mayName.test(target) ? world.resolve(handle) : null;
  }
}
