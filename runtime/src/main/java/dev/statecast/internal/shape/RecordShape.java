package dev.statecast.internal.shape;

import dev.statecast.generated.Struct;
import dev.statecast.internal.construct.RecordAccessors;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import org.jspecify.annotations.Nullable;

/** A record or another value that is replaced whenever anything in it changes. */
public final class RecordShape<T> extends CompositeShape<T, Rows> {
  private final Class<? super T> type;
  private final Struct<T> struct;
  private final boolean isImmutable;

  /**
   * @param isImmutable whether the struct always reads the same parts from one object
   */
  public RecordShape(Class<? super T> type, Struct<T> struct, boolean isImmutable) {
    this.type = type;
    this.struct = struct;
    this.isImmutable = isImmutable;
  }

  /** For a struct that calls the record's accessors, which may read anything. */
  public static <T> RecordShape<T> byAccessors(Class<? super T> type, Struct<T> struct) {
    return new RecordShape<>(type, struct, RecordAccessors.arePlain(type));
  }

  @Override
  Class<?> valueClass() {
    return type;
  }

  @Override
  boolean isImmutable() {
    return isImmutable;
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
