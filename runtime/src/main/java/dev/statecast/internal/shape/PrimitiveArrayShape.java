package dev.statecast.internal.shape;

import dev.statecast.generated.Shape;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.ListValue;
import dev.statecast.internal.value.Precision;
import dev.statecast.internal.value.Rows;
import java.lang.reflect.Array;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** An array of primitives, compared without boxing. */
public final class PrimitiveArrayShape<A> extends CompositeShape<A, ListValue> {
  public static final Shape<boolean[]> BOOLEANS =
      new PrimitiveArrayShape<>(
          boolean[]::new, (array, i) -> array[i] ? 1 : 0, (array, i, bits) -> array[i] = bits != 0);
  public static final Shape<short[]> SHORTS =
      new PrimitiveArrayShape<>(
          short[]::new, (array, i) -> array[i], (array, i, bits) -> array[i] = (short) bits);
  public static final Shape<char[]> CHARS =
      new PrimitiveArrayShape<>(
          char[]::new, (array, i) -> array[i], (array, i, bits) -> array[i] = (char) bits);
  public static final Shape<int[]> INTS =
      new PrimitiveArrayShape<>(
          int[]::new, (array, i) -> array[i], (array, i, bits) -> array[i] = (int) bits);
  public static final Shape<long[]> LONGS =
      new PrimitiveArrayShape<>(
          long[]::new, (array, i) -> array[i], (array, i, bits) -> array[i] = bits);
  public static final Shape<float[]> FLOATS =
      new PrimitiveArrayShape<>(
          float[]::new,
          (array, i) -> Float.floatToRawIntBits(array[i]),
          (array, i, bits) -> array[i] = Float.intBitsToFloat((int) bits));
  public static final Shape<double[]> DOUBLES =
      new PrimitiveArrayShape<>(
          double[]::new,
          (array, i) -> Double.doubleToRawLongBits(array[i]),
          (array, i, bits) -> array[i] = Double.longBitsToDouble(bits));

  private static final int SLOTS_PER_STEP = 16;

  private interface Getter<A> {
    long bits(A array, int index);
  }

  private interface Setter<A> {
    void set(A array, int index, long bits);
  }

  private final IntFunction<A> factory;
  private final Getter<A> getter;
  private final Setter<A> setter;

  private PrimitiveArrayShape(IntFunction<A> factory, Getter<A> getter, Setter<A> setter) {
    this.factory = factory;
    this.getter = getter;
    this.setter = setter;
  }

  @Override
  void copy(A array, ListValue stored, Context context) {
    int length = Array.getLength(array);
    checkSize(length, context);
    // Nothing can fail from here on, unless the array is part of a larger value.
    context.undo.isOn &= !context.isOutermost();
    stored.beginWhole(length, context);
    for (int slot = 0; slot < length; slot++) {
      long bits = Precision.round(getter.bits(array, slot), stored.element, context);
      stored.setBits(slot, stored.element, bits, context);
    }
  }

  /** A copy of the array, which the JDK compares in bulk. */
  @Override
  @Nullable Object see(A array, @Nullable Object old, Rows rows, int row, Field field) {
    int length = Array.getLength(array);
    if ((old != null && Array.getLength(old) != length) || hasNaN(array)) {
      return null;
    }
    Object copy = old != null ? old : factory.apply(length);
    System.arraycopy(array, 0, copy, 0, length);
    return copy;
  }

  @Override
  boolean isAsSeen(A array, Object seen) {
    return Objects.deepEquals(array, seen);
  }

  /** The JDK takes all NaNs for equal, whatever their bits. */
  private static boolean hasNaN(Object array) {
    boolean any = false;
    if (array instanceof float[] floats) {
      for (float each : floats) {
        any |= Float.isNaN(each);
      }
    } else if (array instanceof double[] doubles) {
      for (double each : doubles) {
        any |= Double.isNaN(each);
      }
    }
    return any;
  }

  @Override
  A build(ListValue stored, @Nullable A reuse, Context context) {
    int length = stored.size();
    context.steps += length / SLOTS_PER_STEP;
    A array = reuse != null && Array.getLength(reuse) == length ? reuse : factory.apply(length);
    for (int slot = 0; slot < length; slot++) {
      setter.set(array, slot, stored.bits(slot, stored.element));
    }
    return array;
  }

  @Override
  A empty(A target, Field field, Context context) {
    for (int slot = Array.getLength(target) - 1; slot >= 0; slot--) {
      setter.set(target, slot, 0);
    }
    return target;
  }
}
