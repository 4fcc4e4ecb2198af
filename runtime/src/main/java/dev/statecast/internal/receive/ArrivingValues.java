package dev.statecast.internal.receive;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.internal.state.Factories;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.state.Replica;
import java.util.PrimitiveIterator;

/** Writes the plain properties of a new replica with one call for each layer. */
final class ArrivingValues implements PrimitiveIterator.OfInt {
  private final Environment env;
  private final Factories factories;

  /** The properties that are still to be written, as bits, and the one that is being written. */
  private long rest;

  private int current;

  @SuppressWarnings("NullAway.Init") // Set before each use.
  private ClassTable classTable;

  private int edits;

  ArrivingValues(Environment env, Factories factories) {
    this.env = env;
    this.factories = factories;
  }

  /** Whether nothing but its arrival decides what is written to a replica. */
  static boolean isPlainArrival(ActorRecord record, Replica replica) {
    return record.stage == ActorRecord.Stage.NEW
        && replica.appliedStamp == 0
        && !record.isDelegated
        && !replica.rewrites
        && !replica.rewritesReferences;
  }

  /** Writes what it can of a layer, and returns the properties that it has seen to, as bits. */
  long write(ActorRecord record, Replica replica, LayerView view) {
    Object actor = record.actor;
    // The game's setters are to run in the order of their properties.
    if (actor == null || !(view.isAllPlain() || record.model().isScannable)) {
      return 0;
    }
    LayerTable table = record.layer(view.layer);
    long plain = view.sharedPlainMask;
    // A pooled object must not keep a value from the actor that it was before.
    rest = factories.has(record.model()) ? plain : table.setAmong(plain, record.row);
    env.context.trust(replica.upstream.isTrusted());
    if (classTable != record.table) {
      classTable = record.table;
    }
    while (rest != 0) {
      try {
        edits = classTable.edits();
        view.layer.layer.writeEach(table.arrivalCursor.at(record.row), this, actor);
      } catch (Throwable thrown) {
        PropertyWriter.blame(record, table.layout.fields[current], thrown);
      }
    }
    return plain;
  }

  @Override
  public boolean hasNext() {
    // A setter may move rows, by spawning or despawning.
    return rest != 0 && classTable.edits() == edits;
  }

  @Override
  public int nextInt() {
    current = Long.numberOfTrailingZeros(rest);
    rest &= rest - 1;
    return current;
  }
}
