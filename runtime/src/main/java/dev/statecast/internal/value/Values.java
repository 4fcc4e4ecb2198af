package dev.statecast.internal.value;

import dev.statecast.internal.schema.WireType;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Compares, hashes and boxes what {@link Rows} stores. Floats compare by their bits. */
public final class Values {
  // Peers choose map keys, so they must not be able to predict collisions.
  private static final long SEED = ThreadLocalRandom.current().nextLong() | 1;

  private Values() {}

  /** A box as the bits in which its primitive is stored. */
  public static long bitsOf(Object box) {
    if (box instanceof Float value) {
      return Float.floatToRawIntBits(value);
    } else if (box instanceof Double value) {
      return Double.doubleToRawLongBits(value);
    } else if (box instanceof Number value) {
      return value.longValue();
    } else if (box instanceof Character value) {
      return value.charValue();
    }
    return ((Boolean) box) ? 1 : 0;
  }

  /** The reverse of {@link #bitsOf}. */
  public static Object box(WireType.Kind kind, long bits) {
    return switch (kind) {
      case BOOL -> Boolean.valueOf(bits != 0);
      case BYTE -> Byte.valueOf((byte) bits);
      case SHORT -> Short.valueOf((short) bits);
      case CHAR -> Character.valueOf((char) bits);
      case INT -> Integer.valueOf((int) bits);
      case LONG -> Long.valueOf(bits);
      case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) bits));
      case DOUBLE -> Double.valueOf(Double.longBitsToDouble(bits));
      default -> throw new IllegalArgumentException(kind + " is not a primitive");
    };
  }

  /** Equality in which a composite equals only itself. */
  static boolean sameLeaf(@Nullable Object a, @Nullable Object b) {
    if (a == b) {
      return true;
    } else if (a == null || b == null || a instanceof Composite) {
      return false;
    } else if (a instanceof String) {
      return a.equals(b);
    } else if (a instanceof Handle handle) {
      return handle.sameTarget((Handle) b);
    } else if (a instanceof byte[] bytes) {
      return Arrays.equals(bytes, (byte[]) b);
    }
    return bitsOf(a) == bitsOf(b);
  }

  static boolean same(@Nullable Object a, @Nullable Object b) {
    return (a instanceof Composite first && b instanceof Composite second)
        ? first.sameContent(second)
        : sameLeaf(a, b);
  }

  static int hash(@Nullable Object value) {
    int hash = 0;
    if (value instanceof String text) {
      hash = mix(0, text.length());
      for (int i = 0; i < text.length(); i++) {
        hash = mix(hash, text.charAt(i));
      }
    } else if (value instanceof byte[] bytes) {
      hash = mix(0, bytes.length);
      for (byte each : bytes) {
        hash = mix(hash, each);
      }
    } else if (value instanceof Composite composite) {
      hash = composite.contentHash();
    } else if (value != null) {
      hash = mix(0, value instanceof Handle handle ? handle.targetHash() : bitsOf(value));
    }
    return hash;
  }

  static int mix(int hash, long value) {
    // No input gives a result that is known without the seed, not even the 0 of null.
    long mixed = ((((long) hash << 32) + value) ^ SEED) * 0x9E37_79B9_7F4A_7C15L;
    return (int) (((mixed ^ mixed >>> 32) * SEED) >>> 32);
  }
}
