package dev.statecast.internal.encoding;

import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.value.PackedColumns;
import dev.statecast.internal.wire.WireWriter;
import org.jspecify.annotations.Nullable;

/**
 * Packs the actors that enter a shared channel, many of one class at a time. Every value of a
 * world's own actor is set, so no stamp need be read.
 */
final class SpawnBatch {
  private final RunWriter runs;
  private final int[] rows = new int[PackedColumns.MAX_ROWS];
  private @Nullable ClassTable table;
  private int count;

  SpawnBatch(RunWriter runs) {
    this.runs = runs;
  }

  /** Whether what observers get of an actor is exactly each layer's public mask. */
  static boolean takes(ActorRecord member) {
    return member.source() == null && member.table.fitsMasks && !member.model().freezes;
  }

  void add(WireWriter out, ActorRecord member) {
    if (member.table != table || count == rows.length) {
      finish(out);
      table = member.table;
    }
    rows[count++] = member.row;
  }

  /** Hands all that has been added to the runs. */
  void finish(WireWriter out) {
    if (table != null) {
      for (LayerTable layer : table.layers) {
        if (layer.publicMask != 0) {
          runs.addRows(out, layer, rows, 0, count, layer.publicMask, 0);
        }
      }
    }
    table = null;
    count = 0;
  }
}
