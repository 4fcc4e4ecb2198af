package dev.statecast.prediction.internal.rewind;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.value.Field;
import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** The rows of one class as a send left them, which is what clients were sent. */
final class TableSnapshot {
  /** Who had which row. Snapshots share it for as long as no row moves. */
  static final class Members {
    private final ActorRecord[] records;
    private final int edits;
    private @Nullable IdentityHashMap<ActorRecord, Integer> rows;

    Members(ClassTable table) {
      records = new ActorRecord[table.size()];
      Arrays.setAll(records, table::record);
      edits = table.edits();
    }

    boolean areThoseOf(ClassTable table) {
      return edits == table.edits() && records.length == table.size();
    }

    /** -1 if the actor was not there. */
    int rowOf(ActorRecord record) {
      if (record.row < records.length && records[record.row] == record) {
        return record.row;
      } else if (rows == null) {
        rows = new IdentityHashMap<>(records.length);
        for (int row = 0; row < records.length; row++) {
          rows.put(records[row], row);
        }
      }
      return rows.getOrDefault(record, -1);
    }
  }

  /** The leaves of the properties that are not words, a row after another. */
  final Leaves leaves = new Leaves();

  /** Where each such property of each row starts among them, and last where they end. */
  final IntList starts = new IntList();

  /** By the depth of their layer. */
  final int[][] words;

  Members members;
  long nanos;

  TableSnapshot(Members members, int layers) {
    this.members = members;
    words = new int[layers][0];
  }

  /** {@code composites} are, for each layer, the properties that have leaves inside. */
  void take(ClassTable table, Field[][] composites, boolean hasComposites) {
    for (int depth = 0; depth < words.length; depth++) {
      LayerTable layer = table.layers[depth];
      int length = table.size() * layer.layout.wordsPerRow;
      if (words[depth].length < length) {
        words[depth] = new int[length + length / 4];
      }
      System.arraycopy(layer.words(), 0, words[depth], 0, length);
    }
    leaves.size = 0;
    starts.truncate(0);
    for (int row = 0; hasComposites && row < table.size(); row++) {
      for (int depth = 0; depth < words.length; depth++) {
        for (Field field : composites[depth]) {
          starts.add(leaves.size);
          leaves.add(table.layers[depth], row, field);
        }
      }
    }
    starts.add(leaves.size);
  }

  long bits(ClassModel layer, int row, Field field) {
    int[] all = words[layer.depth];
    int at = row * layer.layout.wordsPerRow + field.offset;
    return field.words == 1 ? all[at] : (all[at] & 0xFFFF_FFFFL) | (long) all[at + 1] << 32;
  }
}
