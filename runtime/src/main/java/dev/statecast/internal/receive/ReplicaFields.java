package dev.statecast.internal.receive;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handles;
import java.util.Objects;

/** Puts a stored value into a replica's object, which may name only what its source can reach. */
record ReplicaFields(Environment env, Actors actors) {
  void write(ActorRecord record, ClassModel layer, Field field, RowCursor from) {
    Handles handles = env.context.handles;
    if (!env.partitions.isEmpty() && layer.holdsReference(field)) {
      Remote source = Objects.requireNonNull(record.source());
      env.context.handles =
          new LimitedHandles(
              handles, actors, target -> Partition.reaches(source.partition, target.partition()));
    }
    try {
      from.writeTo(record.actor(), layer.layer, field.index);
    } finally {
      env.context.handles = handles;
    }
  }
}
