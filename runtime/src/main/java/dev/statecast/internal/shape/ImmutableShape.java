package dev.statecast.internal.shape;

import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Precision;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.value.Values;
import dev.statecast.internal.wire.Utf8;
import org.jspecify.annotations.Nullable;

/** A string or a box, which is stored as it is. */
public final class ImmutableShape<T> extends ValueShape<T> {
  private final Class<T> type;

  public ImmutableShape(Class<T> type) {
    this.type = type;
  }

  @Override
  boolean isImmutable() {
    return true;
  }

  @Override
  void capture(@Nullable T value, Rows rows, int row, Field field, Context context) {
    Object stored = type.cast(value);
    if (value instanceof String text) {
      stored = sendable(text, rows.object(row, field), context);
    } else if (stored != null && field.precision != 0) {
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

  /** The game's own object where that is possible, since a diff compares identities first. */
  private static String sendable(String text, @Nullable Object old, Context context) {
    if (text.equals(old)) {
      return text;
    } else if (old instanceof String sent && Utf8.arrivesAs(text, sent)) {
      return sent;
    }
    String mended = Utf8.wellFormed(text);
    BytesShape.checkLength(Utf8.length(mended), context);
    return mended;
  }
}
