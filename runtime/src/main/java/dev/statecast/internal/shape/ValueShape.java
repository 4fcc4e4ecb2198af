package dev.statecast.internal.shape;

import dev.statecast.generated.Shape;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import dev.statecast.spi.Table;
import org.jspecify.annotations.Nullable;

/**
 * Copies values of one Java type into a stored value and back. What cannot be copied is an {@link
 * IllegalArgumentException}, to which the caller adds the class and the property.
 */
abstract class ValueShape<T> implements Shape<T> {
  static <T> ValueShape<T> of(Shape<T> shape) {
    return (ValueShape<T>) shape;
  }

  /** Makes the stored value equal to this one, and stamps what differed. */
  abstract void capture(@Nullable T value, Rows rows, int row, Field field, Context context);

  /** As {@link #capture}, for a part of a value, which is then immutable only if this one is. */
  @SuppressWarnings("unchecked") // The processor pairs each shape with its type.
  final void capturePart(@Nullable Object value, Rows rows, int row, Field field, Context context) {
    if (!isImmutable()) {
      context.mutableValues++;
    }
    capture((T) value, rows, row, field, context);
  }

  /**
   * As {@link #capturePart}, for a field of a layer or a struct. In a diff it notes what it has
   * seen of a value, and passes over one that is still the same.
   */
  void captureField(@Nullable T value, Rows rows, int row, Field field, Context context) {
    context.mutableValues += isImmutable() ? 0 : 1;
    if (!context.notesSeen || value == null || field.words > 0 || rows.object(row, field) == null) {
      capture(value, rows, row, field, context);
      return;
    }
    Object old = rows.seen(row, field);
    // It stays forgotten if the game's code throws.
    rows.forgetSeen(row, field);
    Object seen =
        old != null && isAsSeen(value, old)
            ? old
            : captureAndSee(value, old, rows, row, field, context);
    if (seen != null) {
      rows.setSeen(row, field, seen);
    }
  }

  private @Nullable Object captureAndSee(
      T value, @Nullable Object old, Rows rows, int row, Field field, Context context) {
    int changesBefore = context.changes;
    int mutableBefore = context.mutableValues;
    capture(value, rows, row, field, context);
    boolean changed = context.changes != changesBefore;
    // A new note of what changes in every frame would be garbage.
    if (context.mutableValues != mutableBefore
        || (changed && old == null && !isSeenWhileChanging())) {
      return null;
    }
    Object seen = see(value, old, rows, row, field);
    if (seen != null) {
      // If the value around this one fails, this one is put back and its note must go.
      context.undo.value(rows, row, field);
    }
    return seen;
  }

  @Override
  public long diff(
      Table<?> table, int row, int property, @Nullable Object[] seen, int at, @Nullable T value) {
    if (value == null) {
      return table.diffReference(row, property, null);
    }
    Object note = seen[at];
    boolean isSame;
    try {
      isSame = note != null && isAsSeen(value, note);
    } catch (RuntimeException changedByAnotherThread) {
      // Leaving the diff's loop would lose the changes that it has found so far.
      isSame = false;
    }
    return isSame ? 0 : table.diff(row, property);
  }

  /**
   * A note of a value that has just been copied and whose parts are immutable, or null if this
   * shape makes none. It may reuse the old one.
   */
  @Nullable Object see(T value, @Nullable Object old, Rows rows, int row, Field field) {
    return null;
  }

  /** Whether a copy would store what it did when the note was made. */
  boolean isAsSeen(T value, Object seen) {
    return false;
  }

  /** Whether a note is of use even if the value changes in every frame. */
  boolean isSeenWhileChanging() {
    return false;
  }

  /** Whether one object always gives the same copy, provided that each of its parts does. */
  boolean isImmutable() {
    return false;
  }

  /**
   * Builds the Java value.
   *
   * @param current what the Java field holds now
   * @param inPlace whether {@code current} is to be overwritten even if this shape did not build it
   */
  abstract @Nullable T restore(
      Rows rows, int row, Field field, @Nullable T current, boolean inPlace, Context context);

  /** What stands for null in a final field: the emptied target, or else a new empty value. */
  @Nullable T empty(T target, Field field, Context context) {
    return null;
  }

  /** What its values are instances of, by which a union tells its cases apart. */
  Class<?> valueClass() {
    return Object.class;
  }
}
