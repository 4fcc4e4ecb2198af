package dev.statecast.internal.receive;

import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A client can write any NetId. Those of the actors that it may not name become null. */
record LimitedHandles(Handles world, Actors actors, Predicate<ActorRecord> mayName)
    implements Handles {
  /** For writing a replica, which may name only what is within its source's reach. */
  static Handles forWriting(ActorRecord replica, Handles world, Actors actors) {
    Remote source = Objects.requireNonNull(replica.source());
    return source.env.partitions.isEmpty()
        ? world
        : new LimitedHandles(
            world, actors, target -> Partition.reaches(source.partition, target.partition()));
  }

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
