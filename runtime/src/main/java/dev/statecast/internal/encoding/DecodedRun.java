package dev.statecast.internal.encoding;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.state.SteadyReplicas;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.util.IntPages;
import dev.statecast.internal.value.PackedColumns;
import dev.statecast.internal.wire.MalformedException;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one run of a frame has changed in the tables. Reused. */
public final class DecodedRun {
  public final int[] netIds = new int[PackedColumns.MAX_ROWS];
  public final int[] rows = new int[PackedColumns.MAX_ROWS];

  /** For each actor, the properties that differ, as bits. */
  public final long[] changed = new long[PackedColumns.MAX_ROWS];

  public int count;
  public int depth;
  public long properties;

  /** Where its actors were looked up, and the edits that this had had by then. */
  public @Nullable SteadyReplicas steady;

  public int edits;

  /** The places of the replicas that are not steady. */
  private final IntList unsteady = new IntList();

  /**
   * Whether all of its actors have just been admitted, so that all their values will be written.
   */
  private boolean areNew;

  /** Finds the rows of the steady replicas, and returns whether all are steady. */
  public boolean findRows(SteadyReplicas among) {
    steady = among;
    edits = among.rows.edits();
    return among.rows.getAll(netIds, count, rows);
  }

  /** Returns the table that the rows are in, or null if none of the actors is here. */
  @Nullable LayerTable findRows(ClassModel layer, RowSink holders) {
    ActorRecord first = null;
    for (int i = 0; i < count && first == null; i++) {
      first = holders.holderOf(layer, netIds[i]);
    }
    unsteady.truncate(0);
    Arrays.fill(changed, 0, count, 0);
    areNew = first != null && findNewRows(first, holders);
    if (first == null) {
      return null;
    } else if (areNew) {
      return first.layer(layer);
    }
    SteadyReplicas among =
        Objects.requireNonNull(first.source()).steadyReplicas.get(first.model().index);
    boolean allSteady = among != null && findRows(among);
    for (int i = 0; !allSteady && i < count; i++) {
      if (among == null || rows[i] == IntPages.NONE) {
        ActorRecord record = holders.holderOf(layer, netIds[i]);
        if (record != null && record.table != first.table) {
          throw new MalformedException(first + " and " + record + " are in one run");
        }
        rows[i] = record == null ? PackedColumns.NO_ROW : record.row;
        unsteady.add(i);
      }
    }
    return first.layer(layer);
  }

  /** Replicas that enter together get neighbouring rows, which spares looking each one up. */
  private boolean findNewRows(ActorRecord first, RowSink holders) {
    ClassTable table = first.table;
    if (first.row + count > table.size() || !holders.areArriving(table, first.row)) {
      return false;
    }
    for (int i = 0; i < count; i++) {
      rows[i] = first.row + i;
      if (table.netId(rows[i]) != netIds[i]) {
        return false;
      }
    }
    return true;
  }

  /** Tells the holders of every change that they do not take over with the whole run. */
  void report(LayerTable table, RowSink holders, boolean isPlain) {
    if (areNew) {
      return;
    }
    boolean isKept = isPlain && unsteady.size() < count && holders.keepSpareRun();
    for (int i = 0; i < (isKept ? unsteady.size() : count); i++) {
      int at = isKept ? unsteady.get(i) : i;
      if (changed[at] != 0) {
        holders.changed(table.record(rows[at]), table.model);
      }
      changed[at] = 0;
    }
  }
}
