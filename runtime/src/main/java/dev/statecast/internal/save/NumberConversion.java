package dev.statecast.internal.save;

import dev.statecast.internal.schema.WireType.Kind;
import dev.statecast.internal.value.Field;
import org.jspecify.annotations.Nullable;

/** Carries a stored number into another primitive type, if that loses nothing. */
final class NumberConversion {
  private NumberConversion() {}

  static boolean isNumber(Kind kind) {
    return kind.isPrimitive() && kind != Kind.BOOL && kind != Kind.CHAR;
  }

  /** The bits of the same number in the other type, or null if that type lacks it. */
  static @Nullable Long convert(long bits, Kind from, Field to) {
    if (from == to.type.kind()) {
      return bits;
    } else if (from == Kind.FLOAT) {
      return ofDouble(Float.intBitsToFloat((int) bits), to);
    } else if (from == Kind.DOUBLE) {
      return ofDouble(Double.longBitsToDouble(bits), to);
    } else if (to.type.kind().isFloating()) {
      double rounded = (double) bits;
      return isLong(rounded) && (long) rounded == bits ? ofDouble(rounded, to) : null;
    }
    return to.codec.fits(bits) ? Long.valueOf(bits) : null;
  }

  private static @Nullable Long ofDouble(double value, Field to) {
    if (to.type.kind() == Kind.DOUBLE) {
      return Double.doubleToRawLongBits(value);
    } else if (to.type.kind() == Kind.FLOAT) {
      float narrow = (float) value;
      return Double.compare(narrow, value) == 0
          ? Long.valueOf(Float.floatToRawIntBits(narrow))
          : null;
    }
    return isLong(value) && to.codec.fits((long) value) ? Long.valueOf((long) value) : null;
  }

  private static boolean isLong(double value) {
    return value >= -0x1p63 && value < 0x1p63 && value == Math.rint(value);
  }
}
