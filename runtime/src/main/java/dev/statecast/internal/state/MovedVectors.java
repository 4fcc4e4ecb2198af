package dev.statecast.internal.state;

import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.Objects;

/**
 * The vectors that have moved in one batch of a layer. Their stored rows are seldom in the cache,
 * so they are stored after the diff's loop, where the misses can overlap.
 */
public final class MovedVectors {
  /** In place of a row, its place among the changed ones and a property; as a mask, the fields. */
  private final ChangedRows moved = new ChangedRows();

  /** Stored so that the compiler cannot drop the reads. */
  int prefetched;

  /** Starts a batch. */
  public void clear() {
    moved.count = 0;
  }

  /** Notes a vector of the row that is added to the changed ones next. */
  public void add(ChangedRows changed, int property, long fields) {
    moved.add(changed.count * Long.SIZE + property, fields);
  }

  /**
   * Stores them, and takes the bits of those that round as before out of the changes. Returns
   * whether that may have left a row with none. Any thread may call it.
   */
  boolean store(Rows layer, ChangedRows changed, Context context) {
    Field[] properties = layer.layout.fields;
    int sum = 0;
    for (int i = 0; i < moved.count; i++) {
      int row = changed.rows[moved.rows[i] / Long.SIZE];
      Field property = properties[moved.rows[i] % Long.SIZE];
      sum += layer.prefetchStruct(row, property);
    }
    prefetched = sum;
    boolean anyUnchanged = false;
    for (int i = 0; i < moved.count; i++) {
      int at = moved.rows[i] / Long.SIZE;
      int property = moved.rows[i] % Long.SIZE;
      if (!storeOne(layer, changed.rows[at], property, moved.masks[i], context)) {
        changed.masks[at] &= ~(1L << property);
        anyUnchanged = true;
      }
    }
    return anyUnchanged;
  }

  /**
   * Stores some fields of a vector from what is seen of it, and returns whether any has changed.
   */
  static boolean storeOne(Rows layer, int row, int property, long fields, Context context) {
    Field field = layer.layout.fields[property];
    Rows vector = (Rows) Objects.requireNonNull(layer.object(row, field));
    return vector.storeFields(
        (int[]) Objects.requireNonNull(layer.seen(row, field)), fields, context);
  }
}
