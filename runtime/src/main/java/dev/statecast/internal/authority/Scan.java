package dev.statecast.internal.authority;

import dev.statecast.internal.state.ChangedRows;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.util.IntList;
import dev.statecast.spi.Table;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The diff of some rows of one class, done ahead of time on any thread. It compares and stores
 * primitives and vectors. What needs the world's context, such as a new string or an array, is only
 * noted, and {@link #replay} does it on the game's thread.
 */
final class Scan implements Table<Object> {
  static final int ROWS = 4 * ChangedRows.BATCH;

  /** Room that a burst has left, such as the first diff's, is given up after so many diffs. */
  private static final int DIFFS_PER_TRIM = 50;

  ClassTable table;
  int firstRow;

  /** Set last by the thread that scans. */
  volatile boolean isDone;

  private LayerTable layer;
  private int batch;
  private int[] rows = new int[0];
  private long[] masks = new long[0];

  /** Of each mask, the properties that have been left to the game's thread. */
  private long[] left = new long[0];

  private long leftInRow;
  private int count;

  /** The highest count, and the number of diffs, since the last trim. */
  private int peak;

  private int diffs;

  /** For each batch and layer, where its rows end. */
  private final IntList ends = new IntList();

  /** By a layer's depth, the properties that have been left in any row. */
  private long[] postponed = new long[0];

  private @Nullable Throwable failure;

  Scan(ClassTable table) {
    this.table = table;
    layer = table.layers[0];
  }

  /** Readies it for the next diff, while no other thread has it. */
  void plan(ClassTable of, int first) {
    table = of;
    firstRow = first;
    isDone = false;
    peak = Math.max(peak, count);
    count = 0;
    if (++diffs == DIFFS_PER_TRIM) {
      if (rows.length > 2 * peak + ChangedRows.BATCH) {
        resize(Math.max(peak, ChangedRows.BATCH));
      }
      peak = 0;
      diffs = 0;
    }
  }

  int endRow() {
    return Math.min(table.awake(), firstRow + ROWS);
  }

  void run() {
    try {
      ends.truncate(0);
      if (postponed.length < table.layers.length) {
        postponed = new long[table.layers.length];
      }
      Arrays.fill(postponed, 0);
      for (batch = firstRow; batch < endRow(); batch += ChangedRows.BATCH) {
        for (LayerTable each : table.layers) {
          layer = each;
          each.model.layer.diff(this);
          ends.add(count);
        }
      }
    } catch (RuntimeException | Error e) {
      failure = e;
    } finally {
      isDone = true;
    }
  }

  /** Finishes the diff, and publishes each batch of each layer as a diff on one thread would. */
  void replay(Differ differ) {
    Throwable thrown = failure;
    if (thrown != null) {
      failure = null;
      throw new IllegalStateException("the diff of " + table.model.name + " failed", thrown);
    }
    for (int part = 0, start = 0; part < ends.size(); start = ends.get(part++)) {
      LayerTable of = table.layers[part % table.layers.length];
      if (postponed[of.model.depth] == 0) {
        of.changedRows.set(rows, masks, start, ends.get(part));
      } else {
        finish(of, start, ends.get(part));
      }
      differ.publish(of);
    }
  }

  @Override
  public int first() {
    return batch;
  }

  @Override
  public int end() {
    return Math.min(table.awake(), batch + ChangedRows.BATCH);
  }

  @Override
  public Object[] actors() {
    return table.actors();
  }

  @Override
  public int[] words() {
    return layer.words();
  }

  @Override
  public @Nullable Object[] objects() {
    return layer.objects();
  }

  @Override
  public void changed(int row, long properties) {
    if (count == rows.length) {
      resize(count + ChangedRows.BATCH);
    }
    rows[count] = row;
    left[count] = leftInRow;
    leftInRow = 0;
    masks[count++] = properties;
  }

  @Override
  public void changed(int row, int first, long properties) {
    throw new IllegalStateException("a layer of over 64 properties cannot be scanned");
  }

  @Override
  public @Nullable Object[] seen() {
    return layer.seen();
  }

  @Override
  public long storeVector(int row, int property, long fields) {
    return layer.storeVector(row, property, fields);
  }

  @Override
  public long diffReference(int row, int property, @Nullable Object target) {
    return layer.refersTo(row, property, target) ? 0 : diff(row, property);
  }

  @Override
  public long diff(int row, int property) {
    postponed[layer.model.depth] |= 1L << property;
    leftInRow |= 1L << property;
    return 1L << property;
  }

  private void resize(int capacity) {
    rows = Arrays.copyOf(rows, capacity);
    masks = Arrays.copyOf(masks, capacity);
    left = Arrays.copyOf(left, capacity);
  }

  private void finish(LayerTable of, int from, int to) {
    for (int i = from; i < to; i++) {
      long mask = masks[i] & ~left[i];
      for (long rest = left[i]; rest != 0; rest &= rest - 1) {
        mask |= of.diff(rows[i], Long.numberOfTrailingZeros(rest));
      }
      if (mask != 0) {
        of.changed(rows[i], mask);
      }
    }
  }
}
