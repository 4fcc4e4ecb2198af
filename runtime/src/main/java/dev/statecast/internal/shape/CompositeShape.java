package dev.statecast.internal.shape;

import dev.statecast.internal.value.Composite;
import dev.statecast.internal.value.CompositeCodec;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.ListValue;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.value.UndoLog;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A Java value that holds others, and is stored as a {@code C}. */
abstract class CompositeShape<T, C extends Composite> extends ValueShape<T> {
  /** Copies a value's content into its stored form. */
  abstract void copy(T value, C stored, Context context);

  /** Fills {@code reuse} if that is possible, else builds a new value. */
  abstract @Nullable T build(C stored, @Nullable T reuse, Context context);

  /** Builds a value in place of one that the game has put in the field, which may be shared. */
  @Nullable T buildNew(@Nullable T current, C stored, Field field, Context context) {
    return build(stored, null, context);
  }

  /** Fills the parts that {@link #build} has not reached in a value that cannot be modified. */
  void refillParts(C stored, Context context) {}

  /** See {@link CollectionKinds}. */
  byte kindOf(T value) {
    return 0;
  }

  /** An immutable value is its own note. */
  @Override
  @Nullable Object see(T value, @Nullable Object old, Rows rows, int row, Field field) {
    return isImmutable() ? value : null;
  }

  @Override
  boolean isAsSeen(T value, Object seen) {
    return value == seen;
  }

  @Override
  final void capture(@Nullable T value, Rows rows, int row, Field field, Context context) {
    if (value == null) {
      rows.setObject(row, field, null, context);
      return;
    }
    if (!context.descend()) {
      throw new IllegalArgumentException(
          "it holds itself, or nests deeper than " + context.nestingLimit());
    }
    UndoLog undo = context.undo;
    boolean wasOn = undo.isOn;
    boolean isOutermost = context.isOutermost();
    boolean copied = false;
    int changesBefore = context.changes;
    C stored = stored(rows.object(row, field));
    try {
      undo.isOn = stored != null && (wasOn || isOutermost);
      if (stored == null) {
        stored = create(field, context);
        stored.order =
            CollectionKinds.hasCustomOrder(value) ? CollectionClasses.orderOf(value) : null;
      }
      if (context.keepsKinds) {
        stored.kind = kindOf(value);
      }
      if (context.onCopy != null && !AdaptedShape.isAdapted(rows, row, field)) {
        context.onCopy.accept(value);
      }
      if (context.keepsObjects) {
        context.changes += stored.built != value && !isImmutable() ? 1 : 0;
        stored.built = value;
      }
      copy(value, stored, context);
      copied = true;
    } finally {
      undo.isOn = wasOn;
      context.ascend();
      if (isOutermost) {
        undo.end(copied, context);
      }
    }
    CompositeCodec.commit(rows, row, field, stored, changesBefore, context);
  }

  @Override
  final @Nullable T restore(
      Rows rows, int row, Field field, @Nullable T current, boolean inPlace, Context context) {
    C stored = stored(rows.object(row, field));
    if (stored == null) {
      keepForNext(current, rows, row, field);
      return null;
    }
    if (context.keepsObjects && !(inPlace && current != null) && isKept(stored, context)) {
      boolean isOutdated =
          context.isRedirected != null && rows.refersTo(row, field, context.isRedirected, context);
      return refill(stored, isOutdated, field, context);
    }
    boolean ours = current != null && current == stored.built;
    context.steps++;
    if (ours && stored.builtIsCurrent && !context.rebuilds && !context.omitsAbsent) {
      context.nullReferences += stored.builtHoldsNull ? 1 : 0;
      return current;
    } else if (!stored.isComplete()) {
      throw new IllegalStateException(
          "this state holds only a collection's changes; merge them into a state that holds it whole");
    }
    int nullsBefore = context.nullReferences;
    T built =
        ours || (inPlace && current != null)
            ? build(stored, current, context)
            : buildNew(
                current != null ? current : pattern(rows, row, field, stored, context),
                stored,
                field,
                context);
    stored.built = built;
    stored.builtIsCurrent = true;
    stored.builtHoldsNull = context.nullReferences != nullsBefore;
    return built;
  }

  /**
   * The game may empty its collection and then copy into it, so it must not be given that very one.
   */
  private boolean isKept(C stored, Context context) {
    if (stored.built == null || !context.isHandedOver) {
      return stored.built != null;
    }
    return stored.isFlatStruct()
        || (stored instanceof Rows && !(stored instanceof ListValue) && !isImmutable());
  }

  /**
   * A value that cannot change stays the same object, unless it holds an actor that is replaced.
   */
  @SuppressWarnings("unchecked") // This shape has copied it.
  private @Nullable T refill(C stored, boolean isOutdated, Field field, Context context) {
    boolean wasHandedOver = context.isHandedOver;
    context.isHandedOver = false;
    try {
      T built = build(stored, (T) stored.built, context);
      stored.built = isImmutable() && !isOutdated ? stored.built : built;
    } catch (UnsupportedOperationException unmodifiable) {
      refillParts(stored, context);
      stored.built = isOutdated ? buildNew(null, stored, field, context) : stored.built;
    } finally {
      context.isHandedOver = wasHandedOver;
    }
    return (T) stored.built;
  }

  /** A field that becomes null would lose the comparator that its next value needs. */
  private static void keepForNext(@Nullable Object current, Rows rows, int row, Field field) {
    if (current != null
        && CollectionKinds.hasCustomOrder(current)
        && !AdaptedShape.isAdapted(rows, row, field)) {
      rows.setCompanion(row, field, CollectionClasses.emptyLike(current));
    }
  }

  /** What a new collection takes its class and its comparator from, if the field is null. */
  @SuppressWarnings("unchecked") // It is of the class of the field's last value.
  private @Nullable T pattern(Rows rows, int row, Field field, C stored, Context context) {
    if (context.keepsObjects && stored.built != null) {
      return (T) stored.built;
    }
    return AdaptedShape.isAdapted(rows, row, field) ? null : (T) rows.companion(row, field);
  }

  static void checkSize(int size, Context context) {
    if (size > context.limits.maxCollectionSize()) {
      throw new IllegalArgumentException(
          "its " + size + " entries are past " + context.collectionLimit());
    }
  }

  final C create(Field field, Context context) {
    return Objects.requireNonNull(stored(((CompositeCodec<?>) field.codec).create(context)));
  }

  @SuppressWarnings("unchecked") // The processor pairs each shape with its wire type.
  private @Nullable C stored(@Nullable Object value) {
    return (C) value;
  }
}
