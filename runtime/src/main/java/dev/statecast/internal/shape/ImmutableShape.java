package dev.statecast.internal.shape;

import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Precision;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.value.Values;
import org.jspecify.annotations.Nullable;

/** A string or a box, which is stored as it is. */
public final class ImmutableShape<T> extends ValueShape<T> {
  private final Class<T> type;

  public ImmutableShape(Class<T> type) {
    this.type = type;
  }

  @Override
  void capture(@Nullable T value, Rows rows, int row, Field field, Context context) {
    if (value instanceof String text && !text.equals(rows.object(row, field))) {
      BytesShape.checkLength(utf8Length(text), context);
    }
    Object stored = type.cast(value);
    if (stored != null && field.precision != 0) {
      long bits = Precision.round(Values.bitsOf(stored), field, context);
      // An unchanged value needs no new box.
      Object old = rows.object(row, field);
      stored =
          old != null && Values.bitsOf(old) == bits ? old : Values.box(field.type.kind(), bits);
    }
    rows.setObject(row, field, stored, context);
  }

  @Override
  @Nullable T restore(
      Rows rows, int row, Field field, @Nullable T current, boolean inPlace, Context context) {
    return type.cast(rows.object(row, field));
  }

  @Override
  T empty(T target, Field field, Context context) {
    return type.cast(target instanceof String ? "" : Values.box(field.type.kind(), 0));
  }

  private static long utf8Length(String text) {
    long bytes = 0;
    int i = 0;
    while (i < text.length()) {
      int point = text.codePointAt(i);
      if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
        throw new IllegalArgumentException(
            "its text has half of a surrogate pair at index " + i + ", which UTF-8 cannot hold");
      }
      bytes += point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x1_0000 ? 3 : 4;
      i += Character.charCount(point);
    }
    return bytes;
  }
}
