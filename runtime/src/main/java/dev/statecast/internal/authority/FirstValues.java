package dev.statecast.internal.authority;

import dev.statecast.NetId;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ReferenceTracker;
import dev.statecast.internal.value.AbsentMerge;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The values that {@code INITIAL_ONLY} and {@code INITIAL_OR_OWNER} properties had at their first
 * send. Peers keep those, so whatever such a property has held since is secret.
 */
public record FirstValues(Environment env, Actors actors, ReferenceTracker targets) {

  /** Copies them from an actor before it gets another NetId. The result gives them back. */
  public Runnable copy(ActorRecord old) {
    Object actor = old.actor();
    // The targets may get other NetIds too.
    Handles byObject = target -> new Handle(NetId.NONE, target);
    Context context = env.context.fork(byObject);
    List<Consumer<ActorRecord>> writes = new ArrayList<>();
    for (ActorProperty property : ActorProperty.of(old, view -> view.frozenFields)) {
      Rows value = property.newCell().rows();
      if (property.hasFirstValue()) {
        property.readFirstValue(value, context);
      }
      if (value.stamp(0, property.field()) != 0) {
        writes.add(
            record -> write(new ActorProperty(record, property.layer(), property.field()), value));
      }
    }
    return () -> {
      ActorRecord record = actors.recordOf(actor);
      if (record != null) {
        writes.forEach(write -> write.accept(record));
      }
    };
  }

  /** Sets one from a single row. The first send then leaves it as it is. */
  public void write(ActorProperty property, Rows from) {
    AbsentMerge.copy(property.in(from), property.firstValue(), env.context);
    property.holder().relations().hasGivenFirstValues = true;
    actors.changed(property.holder());
    targets.track(property.holder());
  }
}
