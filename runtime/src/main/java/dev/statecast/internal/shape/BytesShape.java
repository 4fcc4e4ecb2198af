package dev.statecast.internal.shape;

import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A byte array. The stored copy is never shared with the game. */
public final class BytesShape extends ValueShape<byte[]> {
  private static final int BYTES_PER_STEP = 256;

  static void checkLength(long bytes, Context context) {
    if (bytes > context.limits.maxStringBytes()) {
      throw new IllegalArgumentException(
          "its " + bytes + " bytes are past " + context.stringLimit());
    }
  }

  @Override
  void capture(byte @Nullable [] value, Rows rows, int row, Field field, Context context) {
    byte[] stored = (byte[]) rows.object(row, field);
    if (context.keepsObjects
        && rows.companion(row, field) != value
        && !AdaptedShape.isAdapted(rows, row, field)) {
      rows.setCompanion(row, field, value);
      context.changes++;
    }
    if (value == null) {
      rows.setObject(row, field, null, context);
    } else if (stored == null || stored.length != value.length) {
      checkLength(value.length, context);
      rows.setObject(row, field, value.clone(), context);
    } else if (!Arrays.equals(stored, value)) {
      context.undo.bytes(stored);
      System.arraycopy(value, 0, stored, 0, value.length);
      rows.touch(row, field, context);
    }
  }

  @Override
  byte @Nullable [] restore(
      Rows rows,
      int row,
      Field field,
      byte @Nullable [] current,
      boolean inPlace,
      Context context) {
    byte[] stored = (byte[]) rows.object(row, field);
    if (stored == null) {
      return null;
    }
    context.steps += stored.length / BYTES_PER_STEP;
    byte[] target =
        inPlace ? current : rows.companion(row, field) instanceof byte[] kept ? kept : null;
    if (target != null && target.length == stored.length) {
      System.arraycopy(stored, 0, target, 0, stored.length);
      return target;
    }
    return Arrays.equals(stored, current) ? current : stored.clone();
  }

  @Override
  @Nullable Object see(byte[] value, @Nullable Object old, Rows rows, int row, Field field) {
    return rows.object(row, field);
  }

  @Override
  boolean isAsSeen(byte[] value, Object seen) {
    return Arrays.equals(value, (byte[]) seen);
  }

  @Override
  byte[] empty(byte[] target, Field field, Context context) {
    Arrays.fill(target, (byte) 0);
    return target;
  }
}
