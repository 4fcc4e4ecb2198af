package dev.statecast.internal.encoding;

import dev.statecast.internal.state.SteadyReplicas;
import dev.statecast.internal.value.PackedColumns;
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

  /** Finds the rows of the steady replicas, and returns whether all are steady. */
  public boolean findRows(SteadyReplicas among) {
    steady = among;
    edits = among.rows.edits();
    return among.rows.getAll(netIds, count, rows);
  }
}
