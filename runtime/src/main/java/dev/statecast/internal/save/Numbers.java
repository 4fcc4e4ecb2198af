package dev.statecast.internal.save;

import dev.statecast.internal.schema.WireType.Kind;
import org.jspecify.annotations.Nullable;

/** Carries a stored number into another primitive type, if that loses nothing. */
final class Numbers {
  private Numbers() {}

  static boolean isNumber(Kind kind) {
    return kind.isPrimitive() && kind != Kind.BOOL && kind != Kind.CHAR;
  }

  static boolean fits(Kind kind, long bits) {
    if (kind == Kind.INT || kind == Kind.ENUM) {
      return bits == (int) bits;
    }
    return switch (kind) {
      case BOOL -> bits == 0 || bits == 1;
      case BYTE -> bits == (byte) bits;
      case SHORT -> bits == (short) bits;
      case CHAR -> bits == (char) bits;
      default -> true;
    };
  }

  /** The bits of the same number in the other type, or null if that type lacks it. */
  static @Nullable Long convert(long bits, Kind from, Kind to) {
    if (from == to) {
      return bits;
    } else if (from == Kind.FLOAT) {
      return ofDouble(Float.intBitsToFloat((int) bits), to);
    } else if (from == Kind.DOUBLE) {
      return ofDouble(Double.longBitsToDouble(bits), to);
    } else if (to == Kind.FLOAT || to == Kind.DOUBLE) {
      double rounded = (double) bits;
      return isLong(rounded) && (long) rounded == bits ? ofDouble(rounded, to) : null;
    }
    return fits(to, bits) ? Long.valueOf(bits) : null;
  }

  private static @Nullable Long ofDouble(double value, Kind to) {
    if (to == Kind.DOUBLE) {
      return Double.doubleToRawLongBits(value);
    } else if (to == Kind.FLOAT) {
      float narrow = (float) value;
      return Double.compare(narrow, value) == 0
          ? Long.valueOf(Float.floatToRawIntBits(narrow))
          : null;
    }
    return isLong(value) && fits(to, (long) value) ? Long.valueOf((long) value) : null;
  }

  private static boolean isLong(double value) {
    return value >= -0x1p63 && value < 0x1p63 && value == Math.rint(value);
  }
}
