package dev.statecast.internal.world;

import dev.statecast.generated.Fields;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.HashMap;
import java.util.Map;

/** Runs the game's code that a diff reaches, and reports each property that fails once. */
final class Captures {
  private record Property(Entry entry, Field field) {}

  private final Failures failures;
  private final Context context;
  private final UnspawnedActors unspawned;

  /** With the last diff in which each failed. */
  private final Map<Property, Long> failing = new HashMap<>();

  private long diff;

  Captures(Failures failures, Context context, UnspawnedActors unspawned) {
    this.unspawned = unspawned;
    this.failures = failures;
    this.context = context;
  }

  /** Copies one property into the actor's row of {@code rows}, which {@code to} points at. */
  void capture(Entry entry, ClassModel layer, Field field, Rows rows, Fields to) {
    if (!failing.isEmpty() && failing.containsKey(new Property(entry, field))) {
      retry(entry, layer, field, rows, to);
      return;
    }
    try {
      read(entry, layer, field, rows, to);
    } catch (Throwable thrown) {
      fail(entry, field, thrown);
    }
    unspawned.copied(entry, layer, field);
  }

  void beginDiff() {
    diff++;
  }

  void forget(Entry entry) {
    if (!failing.isEmpty()) {
      for (LayerView view : entry.model().views) {
        for (Field field : view.layer.layout.fields) {
          failing.remove(new Property(entry, field));
        }
      }
    }
  }

  private void read(Entry entry, ClassModel layer, Field field, Rows rows, Fields to) {
    PartialProperty partial = entry.partial(field);
    if (partial == null) {
      layer.layer.read(entry.actor(), field.index, to);
    } else {
      partial.publish(rows, context);
    }
  }

  /** Peers never heard of what a failed copy changed, so the next one starts afresh. */
  private void retry(Entry entry, ClassModel layer, Field field, Rows rows, Fields to) {
    int row = entry.row;
    Object halfCopied = field.words == 0 ? rows.object(row, field) : null;
    if (halfCopied != null) {
      rows.putObject(row, field, null);
    }
    try {
      read(entry, layer, field, rows, to);
      rows.touch(row, field, context);
      failing.remove(new Property(entry, field));
    } catch (Throwable thrown) {
      Failures.rethrowIfFatal(thrown);
      if (halfCopied != null) {
        rows.putObject(row, field, halfCopied);
      }
      fail(entry, field, thrown);
    }
  }

  /** A diff skips a property that is back at its last good value, so a gap means a new mistake. */
  private void fail(Entry entry, Field field, Throwable thrown) {
    Long last = failing.put(new Property(entry, field), diff);
    if (last == null || last < diff - 1) {
      failures.add("cannot send " + field.path + " of " + entry, thrown);
    }
  }
}
