package dev.statecast.internal.world;

import dev.statecast.internal.value.PackedColumns;
import org.jspecify.annotations.Nullable;

/** What one run of a frame has changed in the tables. Reused. */
final class DecodedRun {
  final int[] netIds = new int[PackedColumns.MAX_ROWS];
  final int[] rows = new int[PackedColumns.MAX_ROWS];

  /** For each actor, the properties that differ, as bits. */
  final long[] changed = new long[PackedColumns.MAX_ROWS];

  int count;
  int depth;
  long properties;

  /** Where its actors were looked up, and the edits that this had had by then. */
  @Nullable SteadyReplicas steady;

  int edits;

  /** Finds the rows of the steady replicas, and returns whether all are steady. */
  boolean findRows(SteadyReplicas among) {
    steady = among;
    edits = among.rows.edits();
    return among.rows.getAll(netIds, count, rows);
  }
}
