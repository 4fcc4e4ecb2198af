package dev.statecast.internal.shape;

import dev.statecast.generated.Struct;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A struct class with its subclasses. They are looked at on first use, as they may contain it. */
public final class StructClassShape<T> extends ValueShape<T> {
  private final Class<? super T> type;
  private final Supplier<Struct<?>> struct;
  private final boolean runsGameCode;
  private volatile @Nullable StructLevel root;

  public StructClassShape(Class<? super T> type, Supplier<Struct<?>> struct, boolean runsGameCode) {
    this.type = type;
    this.struct = struct;
    this.runsGameCode = runsGameCode;
  }

  @Override
  public boolean runsGameCode() {
    return runsGameCode;
  }

  @Override
  Class<?> valueClass() {
    return type;
  }

  @Override
  void capture(@Nullable T value, Rows rows, int row, Field field, Context context) {
    root().capture(value, rows, row, field, context);
  }

  @Override
  @SuppressWarnings("unchecked") // Each class of the family is a T.
  @Nullable T restore(
      Rows rows, int row, Field field, @Nullable T current, boolean inPlace, Context context) {
    return (T) root().restore(rows, row, field, current, inPlace, context);
  }

  @Override
  @SuppressWarnings("unchecked") // It is the target.
  @Nullable T empty(T target, Field field, Context context) {
    return (T) root().empty(target, field, context);
  }

  @SuppressWarnings("unchecked") // It is only given values of T.
  private StructLevel root() {
    StructLevel known = root;
    if (known == null) {
      known = new StructLevel(type, (Struct<Object>) struct.get(), null);
      root = known;
    }
    return known;
  }
}
