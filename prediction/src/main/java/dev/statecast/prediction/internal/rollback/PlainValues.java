package dev.statecast.prediction.internal.rollback;

import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.Arrays;

/**
 * Logs and undoes a layer's numbers and enums, which are most of what a game changes. A step's
 * changes of them stand together in its log, so each job is one loop without a call.
 */
final class PlainValues {
  private final Rows compared;
  private final Rows kept;
  private final MemberTable table;
  private final Column[] columns;
  private final int[] offsets;

  /** The properties that have two words, as bits. */
  private long wide;

  /** Those of the first 64 properties whose bits are all there is to them. */
  private long plain;

  // The rows in which the running diff has found changes, and their properties.
  private int[] rows = new int[16];
  private long[] masks = new long[16];
  private int count;

  PlainValues(LayerCopy layer, MemberTable table) {
    compared = layer;
    kept = layer.kept;
    columns = layer.columns;
    this.table = table;
    offsets = new int[Math.min(columns.length, Long.SIZE)];
    for (int property = 0; property < offsets.length; property++) {
      Field field = columns[property].field();
      offsets[property] = field.offset;
      plain |= field.words > 0 ? 1L << property : 0;
      wide |= field.words > 1 ? 1L << property : 0;
    }
  }

  boolean covers(long properties) {
    return (properties & ~plain) == 0;
  }

  /** For a property that turns out to have an adapter. */
  void exclude(int property) {
    plain &= property < Long.SIZE ? ~(1L << property) : -1;
  }

  void reserve(int size) {
    if (size > rows.length) {
      rows = Arrays.copyOf(rows, 2 * size);
      masks = Arrays.copyOf(masks, 2 * size);
    }
  }

  void note(int row, long properties) {
    rows[count] = row;
    masks[count++] = properties;
  }

  /** Keeps and logs what has been noted. */
  void keepNoted(StepChanges log) {
    if (count == 0) {
      return;
    }
    int changes = 0;
    for (int i = 0; i < count; i++) {
      changes += Long.bitCount(masks[i]);
    }
    int change = log.extend(changes);
    int[] now = compared.words();
    int[] old = kept.words();
    int wordsPerRow = kept.layout.wordsPerRow;
    int firstColumn = columns[0].index();
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      int id = table.id(row);
      for (long rest = masks[i]; rest != 0; rest &= rest - 1) {
        int property = Long.numberOfTrailingZeros(rest);
        int at = row * wordsPerRow + offsets[property];
        long before = old[at];
        long after = now[at];
        old[at] = now[at];
        if ((wide >>> property & 1) != 0) {
          before = join(before, old[at + 1]);
          after = join(after, now[at + 1]);
          old[at + 1] = now[at + 1];
        }
        log.set(change++, firstColumn + property, row, id, before, after);
      }
    }
    log.endRun(changes);
    count = 0;
  }

  /** Takes back a run of changes, and sets their bits in their rows' first masks. */
  void undo(StepChanges log, int first, int end, long[] stale, int masksPerRow) {
    int[] now = compared.words();
    int[] old = kept.words();
    int wordsPerRow = kept.layout.wordsPerRow;
    int firstColumn = columns[0].index();
    for (int change = first; change < end; change++) {
      int row = log.row(change);
      int property = log.column(change) - firstColumn;
      long before = log.bits(change, false);
      int at = row * wordsPerRow + offsets[property];
      now[at] = old[at] = (int) before;
      if ((wide >>> property & 1) != 0) {
        now[at + 1] = old[at + 1] = (int) (before >>> Integer.SIZE);
      }
      stale[row * masksPerRow] |= 1L << property;
    }
  }

  private static long join(long low, long high) {
    return (low & 0xFFFF_FFFFL) | high << Integer.SIZE;
  }
}
