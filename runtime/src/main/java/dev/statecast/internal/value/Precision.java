package dev.statecast.internal.value;

import dev.statecast.internal.schema.WireType;

/**
 * Rounds to the multiples of a declared precision. A rounded value is stored as an ordinary float
 * or double, so protobuf, relays and peers with another precision need not know of it.
 */
public final class Precision {
  /** Further from zero, a double's own error is no longer small beside one step. */
  private static final long MAX_STEPS = 1L << 50;

  static final long NO_STEPS = Long.MIN_VALUE;

  private Precision() {}

  /** The nearest multiple. Far from zero that is the float itself. */
  public static float round(float value, double precision) {
    // Adding zero turns -0.0 into 0.0, which would else count as a change.
    return (float) (Math.rint(value * (1 / precision)) * precision + 0.0);
  }

  /** The nearest multiple, or the value itself if it is over {@link #MAX_STEPS} from zero. */
  public static double round(double value, double precision) {
    double steps = Math.rint(value * (1 / precision));
    // Dividing gives 0.35 where multiplying gives 0.35000000000000003.
    return Math.abs(steps) <= MAX_STEPS ? steps / (1 / precision) + 0.0 : value;
  }

  /** The bits that a field stores for those of the game's value. */
  public static long round(long bits, Field field, Context context) {
    if (field.precision == 0 || !context.rounds) {
      return bits;
    }
    return field.type.kind() == WireType.Kind.FLOAT
        ? Float.floatToRawIntBits(round(Float.intBitsToFloat((int) bits), field.precision))
        : Double.doubleToRawLongBits(round(Double.longBitsToDouble(bits), field.precision));
  }

  /** A stored value as a number of steps, or {@link #NO_STEPS} if none gives exactly its bits. */
  static long toSteps(long bits, Field field) {
    double value =
        field.type.kind() == WireType.Kind.FLOAT
            ? Float.intBitsToFloat((int) bits)
            : Double.longBitsToDouble(bits);
    double steps = Math.rint(value * (1 / field.precision));
    return Math.abs(steps) <= MAX_STEPS && fromSteps((long) steps, field) == bits
        ? (long) steps
        : NO_STEPS;
  }

  /** The bits to store for a number of steps. */
  public static long fromSteps(long steps, Field field) {
    return field.type.kind() == WireType.Kind.FLOAT
        ? floatBits((double) steps, field.precision)
        : Double.doubleToRawLongBits(steps / (1 / field.precision));
  }

  /** Turns the bits of floats into steps; returns whether all of them can be turned back. */
  static boolean toSteps(int[] floats, int count, double precision) {
    double scale = 1 / precision;
    int differences = 0;
    for (int i = 0; i < count; i++) {
      int steps = (int) Math.rint(Float.intBitsToFloat(floats[i]) * scale);
      differences |= floatBits(steps, precision) ^ floats[i];
      floats[i] = steps;
    }
    return differences == 0;
  }

  /** Turns steps into the bits of floats. */
  static void fromSteps(int[] steps, int count, double precision) {
    for (int i = 0; i < count; i++) {
      steps[i] = floatBits(steps[i], precision);
    }
  }

  /** The bits of the float that has so many steps. */
  private static int floatBits(double steps, double precision) {
    return Float.floatToRawIntBits((float) (steps * precision));
  }
}
