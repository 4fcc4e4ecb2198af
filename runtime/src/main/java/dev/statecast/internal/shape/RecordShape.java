package dev.statecast.internal.shape;

import dev.statecast.generated.Struct;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import org.jspecify.annotations.Nullable;

/** A record or another value that is replaced whenever anything in it changes. */
public final class RecordShape<T> extends CompositeShape<T, Rows> {
  private final Class<? super T> type;
  private final Struct<T> struct;

  public RecordShape(Class<? super T> type, Struct<T> struct) {
    this.type = type;
    this.struct = struct;
  }

  @Override
  Class<?> valueClass() {
    return type;
  }

  @Override
  boolean isImmutable() {
    return true;
  }

  @Override
  void copy(T value, Rows stored, Context context) {
    struct.read(value, RowCursor.of(stored, context));
  }

  @Override
  @Nullable T build(Rows stored, @Nullable T reuse, Context context) {
    RowCursor from = RowCursor.of(stored, context);
    int nullsBefore = context.nullReferences;
    try {
      return struct.write(from, null);
    } catch (RuntimeException e) {
      if (!from.mayRefuseNull(e, nullsBefore)) {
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
