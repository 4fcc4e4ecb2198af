package dev.statecast.internal.authority;

import dev.statecast.internal.state.ChangedRows;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.state.MovedVectors;
import dev.statecast.spi.Table;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The diff of some rows of one class, done ahead of time on any thread. It compares and stores
 * primitives and vectors. What needs the world's context, such as a new string or an array, is only
 * noted, and {@link #replay} does it on the game's thread.
 */
final class Scan implements Table<Object> {
  /** One layer's changes that have been stored, and those that are left to the game's thread. */
  private static final class Found {
    final ChangedRows changed = new ChangedRows();
    final ChangedRows left = new ChangedRows();
  }

  ClassTable table;
  int firstRow;

  /** Set last by the thread that scans. */
  volatile boolean isDone;

  private LayerTable layer;

  /** By a layer's depth. */
  private final List<Found> found = new ArrayList<>();

  private Found inLayer = new Found();
  private final MovedVectors movedVectors = new MovedVectors();
  private long leftInRow;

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
    for (int depth = 0; depth < Math.max(found.size(), of.layers.length); depth++) {
      if (depth == found.size()) {
        found.add(new Found());
      }
      found.get(depth).changed.clearAndTrim();
      found.get(depth).left.clearAndTrim();
    }
  }

  void run() {
    try {
      for (LayerTable each : table.layers) {
        layer = each;
        inLayer = found.get(each.model.depth);
        movedVectors.clear();
        each.model.layer.diff(this);
        if (each.store(movedVectors, inLayer.changed) && inLayer.left.count == 0) {
          inLayer.changed.dropUnchanged();
        }
      }
    } catch (RuntimeException | Error e) {
      failure = e;
    } finally {
      isDone = true;
    }
  }

  /** Finishes the diff, and publishes each layer as a diff on one thread would. */
  void replay(Differ differ) {
    Throwable thrown = failure;
    if (thrown != null) {
      failure = null;
      throw new IllegalStateException("the diff of " + table.model.name + " failed", thrown);
    }
    for (LayerTable of : table.layers) {
      Found in = found.get(of.model.depth);
      differ.publish(of, in.left.count == 0 ? in.changed : finish(of, in));
    }
  }

  @Override
  public int first() {
    return firstRow;
  }

  @Override
  public int end() {
    return Math.min(table.awake(), firstRow + ChangedRows.BATCH);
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
    inLayer.changed.add(row, properties & ~leftInRow);
    if (leftInRow != 0) {
      inLayer.left.add(row, leftInRow);
      leftInRow = 0;
    }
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
    movedVectors.add(inLayer.changed, property, fields);
    return 1L << property;
  }

  @Override
  public long diffReference(int row, int property, @Nullable Object target) {
    return layer.refersTo(row, property, target) ? 0 : diff(row, property);
  }

  @Override
  public long diff(int row, int property) {
    leftInRow |= 1L << property;
    return 1L << property;
  }

  private static ChangedRows finish(LayerTable of, Found in) {
    of.changedRows.count = 0;
    for (int i = 0, next = 0; i < in.changed.count; i++) {
      int row = in.changed.rows[i];
      long mask = in.changed.masks[i];
      long left = next < in.left.count && in.left.rows[next] == row ? in.left.masks[next++] : 0;
      for (; left != 0; left &= left - 1) {
        mask |= of.diff(row, Long.numberOfTrailingZeros(left));
      }
      if (mask != 0) {
        of.changed(row, mask);
      }
    }
    return of.changedRows;
  }
}
