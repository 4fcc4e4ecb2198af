package dev.statecast.internal.state;

import dev.statecast.generated.Fields;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Failures;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.HashMap;
import java.util.Map;

/** Runs the game's code that a diff reaches, and reports each property that fails once. */
public final class PropertyCapture {
  private final Environment env;
  private final UnspawnedActors unspawned;

  /** The properties whose copy has thrown, with the last diff in which it did. */
  private final Map<ActorProperty, Long> failing = new HashMap<>();

  private long diff;

  PropertyCapture(Environment env, UnspawnedActors unspawned) {
    this.unspawned = unspawned;
    this.env = env;
  }

  /** Copies one property into the actor's row of {@code rows}, which {@code to} points at. */
  public void capture(ActorRecord record, ClassModel layer, Field field, Rows rows, Fields to) {
    boolean isRetry =
        !failing.isEmpty() && failing.containsKey(new ActorProperty(record, layer, field));
    // Peers never heard of what a failed copy changed, so the next one starts afresh.
    Object halfCopied = isRetry && field.words == 0 ? rows.object(record.row, field) : null;
    if (halfCopied != null) {
      rows.putObject(record.row, field, null);
    }
    Partition outer = env.enter(record.partition());
    try {
      PartialProperty partial = record.partial(field);
      if (partial == null) {
        layer.layer.read(record.actor(), field.index, to);
      } else {
        partial.publish(rows, env.context);
      }
      if (isRetry) {
        rows.touch(record.row, field, env.context);
        failing.remove(new ActorProperty(record, layer, field));
      }
    } catch (Throwable thrown) {
      Failures.rethrowIfFatal(thrown);
      if (halfCopied != null) {
        rows.putObject(record.row, field, halfCopied);
      }
      record.table.baselines.forget(record.row);
      fail(new ActorProperty(record, layer, field), thrown);
    } finally {
      env.partition = outer;
    }
    if (!isRetry) {
      unspawned.copied(record, layer, field);
    }
  }

  public void beginDiff() {
    diff++;
  }

  void forget(ActorRecord record) {
    if (!failing.isEmpty()) {
      ActorProperty.of(record, view -> view.layer.layout.fields).forEach(failing::remove);
    }
  }

  /** A diff skips a property that is back at its last good value, so a gap means a new mistake. */
  private void fail(ActorProperty property, Throwable thrown) {
    Long last = failing.put(property, diff);
    if (last == null || last < diff - 1) {
      env.failures.add("cannot send " + property, thrown);
    }
  }
}
