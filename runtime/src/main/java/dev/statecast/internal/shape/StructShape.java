package dev.statecast.internal.shape;

import dev.statecast.generated.Struct;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import org.jspecify.annotations.Nullable;

/** A record or a struct class, through its generated code. */
public final class StructShape<T> extends CompositeShape<T, Rows> {
  private final Class<? super T> type;
  private final Struct<T> struct;
  private final boolean mutable;

  public StructShape(Class<? super T> type, Struct<T> struct, boolean mutable) {
    this.type = type;
    this.struct = struct;
    this.mutable = mutable;
  }

  boolean describes(Object value) {
    return value.getClass() == type;
  }

  @Override
  void copy(T value, Rows stored, Context context) {
    if (!describes(value)) {
      String held = value.getClass().getName();
      throw new IllegalArgumentException(
          "it holds a " + held + ", which would arrive as a plain " + type.getName());
    }
    struct.read(value, RowCursor.of(stored, context));
  }

  @Override
  @Nullable T build(Rows stored, @Nullable T reuse, Context context) {
    RowCursor from = RowCursor.of(stored, context);
    int nullsBefore = context.nullReferences;
    try {
      return struct.write(from, mutable ? reuse : null);
    } catch (RuntimeException e) {
      if (mutable || !from.mayRefuseNull(e, nullsBefore)) {
        throw e;
      }
      return AbsentActors.retry(context, () -> build(stored, null, context));
    }
  }

  @Override
  @Nullable T empty(T target, Field field, Context context) {
    Rows zeros = create(field, context);
    for (Field each : zeros.layout.fields) {
      zeros.setZero(0, each, context);
    }
    return build(zeros, target, context);
  }
}
