package dev.statecast.internal.state;

import dev.statecast.generated.Fields;
import dev.statecast.internal.environment.Failures;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.HashMap;
import java.util.Map;

/** Runs the game's code that a diff reaches, and reports each property that fails once. */
public final class PropertyCapture {
  private record Property(ActorRecord record, Field field) {}

  private final Failures failures;
  private final Context context;
  private final UnspawnedActors unspawned;

  /** With the last diff in which each failed. */
  private final Map<Property, Long> failing = new HashMap<>();

  private long diff;

  PropertyCapture(Failures failures, Context context, UnspawnedActors unspawned) {
    this.unspawned = unspawned;
    this.failures = failures;
    this.context = context;
  }

  /** Copies one property into the actor's row of {@code rows}, which {@code to} points at. */
  public void capture(ActorRecord record, ClassModel layer, Field field, Rows rows, Fields to) {
    if (!failing.isEmpty() && failing.containsKey(new Property(record, field))) {
      retry(record, layer, field, rows, to);
      return;
    }
    try {
      read(record, layer, field, rows, to);
    } catch (Throwable thrown) {
      fail(record, field, thrown);
    }
    unspawned.copied(record, layer, field);
  }

  public void beginDiff() {
    diff++;
  }

  void forget(ActorRecord record) {
    if (!failing.isEmpty()) {
      for (LayerView view : record.model().views) {
        for (Field field : view.layer.layout.fields) {
          failing.remove(new Property(record, field));
        }
      }
    }
  }

  private void read(ActorRecord record, ClassModel layer, Field field, Rows rows, Fields to) {
    PartialProperty partial = record.partial(field);
    if (partial == null) {
      layer.layer.read(record.actor(), field.index, to);
    } else {
      partial.publish(rows, context);
    }
  }

  /** Peers never heard of what a failed copy changed, so the next one starts afresh. */
  private void retry(ActorRecord record, ClassModel layer, Field field, Rows rows, Fields to) {
    int row = record.row;
    Object halfCopied = field.words == 0 ? rows.object(row, field) : null;
    if (halfCopied != null) {
      rows.putObject(row, field, null);
    }
    try {
      read(record, layer, field, rows, to);
      rows.touch(row, field, context);
      failing.remove(new Property(record, field));
    } catch (Throwable thrown) {
      Failures.rethrowIfFatal(thrown);
      if (halfCopied != null) {
        rows.putObject(row, field, halfCopied);
      }
      fail(record, field, thrown);
    }
  }

  /** A diff skips a property that is back at its last good value, so a gap means a new mistake. */
  private void fail(ActorRecord record, Field field, Throwable thrown) {
    Long last = failing.put(new Property(record, field), diff);
    if (last == null || last < diff - 1) {
      failures.add("cannot send " + field.path + " of " + record, thrown);
    }
  }
}
