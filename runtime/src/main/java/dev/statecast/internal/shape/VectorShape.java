package dev.statecast.internal.shape;

import dev.statecast.generated.Shape;
import dev.statecast.generated.VectorDiff;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import dev.statecast.spi.Table;
import org.jspecify.annotations.Nullable;

/**
 * A record or a struct class of primitives. What is seen of it is the unrounded bits of its fields,
 * so one that is at rest costs no rounding. An object of a subclass takes the general way.
 */
public final class VectorShape<T> extends ValueShape<T> {
  private final ValueShape<T> general;
  private final Class<?> type;
  private final VectorDiff<T> fields;

  public VectorShape(Shape<T> general, VectorDiff<T> fields) {
    this.general = ValueShape.of(general);
    this.fields = fields;
    type = this.general.valueClass();
  }

  @Override
  public long diff(
      Table<?> table, int row, int property, @Nullable Object[] seen, int at, @Nullable T value) {
    if (value == null) {
      return table.diffReference(row, property, null);
    } else if (!(seen[at] instanceof int[] words) || value.getClass() != type) {
      return table.diff(row, property);
    } else {
      long changed;
      try {
        changed = fields.diff(value, words);
      } catch (Throwable ofAccessor) {
        // The table calls it again, and reports that.
        seen[at] = null;
        return table.diff(row, property);
      }
      return changed == 0 ? 0 : table.storeVector(row, property, changed);
    }
  }

  @Override
  public boolean runsGameCode() {
    return general.runsGameCode();
  }

  @Override
  boolean isAsSeen(T value, Object seen) {
    return value.getClass() == type && fields.diff(value, (int[]) seen) == 0;
  }

  @Override
  @Nullable Object see(T value, @Nullable Object old, Rows rows, int row, Field field) {
    if (value.getClass() != type || !(rows.object(row, field) instanceof Rows stored)) {
      return null;
    }
    int[] words = old != null ? (int[]) old : new int[stored.layout.wordsPerRow];
    fields.diff(value, words);
    return words;
  }

  @Override
  boolean isSeenWhileChanging() {
    return true;
  }

  @Override
  boolean isImmutable() {
    return general.isImmutable();
  }

  @Override
  Class<?> valueClass() {
    return type;
  }

  @Override
  void capture(@Nullable T value, Rows rows, int row, Field field, Context context) {
    general.capture(value, rows, row, field, context);
  }

  @Override
  @Nullable T restore(
      Rows rows, int row, Field field, @Nullable T current, boolean inPlace, Context context) {
    return general.restore(rows, row, field, current, inPlace, context);
  }

  @Override
  @Nullable T empty(T target, Field field, Context context) {
    return general.empty(target, field, context);
  }
}
