package dev.statecast.prediction.internal;

import dev.statecast.generated.Fields;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.List;

/**
 * Calls a predicted actor's {@code onChange} methods for what the game can see. A frame's values
 * are older than that, and a replay passes through values that it has seen already.
 */
public final class ShownValues {
  private final Environment env;
  private final Context context;
  private final List<ActorProperty> properties = new ArrayList<>();

  /** For each of the properties: the value that was shown, and the next one. */
  private final List<Rows> values = new ArrayList<>();

  private ActorRecord record;

  public ShownValues(Environment env, Context context, ActorRecord record) {
    this.env = env;
    this.context = context;
    this.record = record;
    for (ActorProperty each : ActorProperty.of(record, view -> view.sentFields)) {
      if (each.layer().hasOnChange(each.field())) {
        properties.add(each);
        values.add(new Rows(each.layer().layout, 2));
      }
    }
    reset();
  }

  /** Whether the actor has no {@code onChange} method. */
  public boolean isEmpty() {
    return properties.isEmpty();
  }

  /** For an object that has been spawned again with no word to the game. */
  public void follow(ActorRecord respawned) {
    record = respawned;
  }

  /** Takes the actor as it is for what the game has seen. */
  public void reset() {
    for (int i = 0; i < properties.size(); i++) {
      read(i);
      values.get(i).swap(0, 1);
    }
  }

  public void announce() {
    for (int i = 0; i < properties.size() && record.isPresent(); i++) {
      ActorProperty property = properties.get(i);
      Rows rows = values.get(i);
      read(i);
      if (!rows.sameValue(0, property.field(), rows, 1)) {
        rows.swap(0, 1);
        try {
          Fields previous = RowCursor.of(rows, context).at(1);
          property.layer().layer.onChange(record.actor(), property.field().index, previous);
        } catch (Throwable thrown) {
          env.failures.add("the onChange method of " + property + " failed", thrown);
        }
        // The game may keep the value that it was given.
        rows.unset(1, property.field());
      }
    }
  }

  private void read(int index) {
    ActorProperty property = properties.get(index);
    try {
      Fields to = RowCursor.of(values.get(index), context).at(1);
      property.layer().layer.read(record.actor(), property.field().index, to);
    } catch (Throwable thrown) {
      env.failures.add("cannot copy " + property + " for its onChange method", thrown);
    }
  }
}
