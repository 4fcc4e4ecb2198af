package dev.statecast.spi;

import dev.statecast.generated.Layer;
import dev.statecast.internal.value.Precision;
import org.jspecify.annotations.Nullable;

/**
 * The actors that have one layer, with their last seen values, one row each. In property order, a
 * row holds each primitive and enum in {@link #words} (two words for a {@code long} or a {@code
 * double}) and every other value in one slot of {@link #objects}.
 *
 * <p>Each {@code diff} method stores a value that differs and returns the property's bit, {@code 1L
 * << property}, or else 0. A row's bits together go to {@link #changed}.
 *
 * @param <A> the marked class
 */
public interface Table<A> {
  /** The first row that is to be diffed now. */
  int first();

  /** The row after the last that is to be diffed now. */
  int end();

  /** The actor of each row. */
  A[] actors();

  /** The primitives of all rows, as raw bits, and the numbers of their enums. */
  int[] words();

  /** The other values of all rows. A string or a box stands here as itself. */
  @Nullable Object[] objects();

  /**
   * For each slot of {@link #objects}, null or what its shape has noted of the Java value, so that
   * it can tell at a glance that nothing has changed.
   */
  @Nullable Object[] seen();

  /** Reports which properties of a row have changed, in a layer of up to 64. */
  void changed(int row, long properties);

  /** Reports which of the 64 properties from {@code first} on have changed, in a wider layer. */
  void changed(int row, int first, long properties);

  /** Diffs a reference to an actor, or a null in any slot of {@link #objects}. */
  long diffReference(int row, int property, @Nullable Object target);

  /** Diffs any property through {@link Layer#read}, and keeps what that throws for the caller. */
  long diff(int row, int property);

  /** Diffs a vector, given which of its fields have changed in the words that are seen of it. */
  default long storeVector(int row, int property, long fields) {
    return diff(row, property);
  }

  /** What this table keeps of a value with a declared precision: by default, the rounded one. */
  default float kept(float value, double precision) {
    return round(value, precision);
  }

  /** What this table keeps of a value with a declared precision: by default, the rounded one. */
  default double kept(double value, double precision) {
    return round(value, precision);
  }

  /** Diffs the word at an index. */
  static long diffInt(int[] words, int index, int property, int value) {
    if (words[index] == value) {
      return 0;
    }
    words[index] = value;
    return 1L << property;
  }

  /** Diffs the two words at an index. */
  static long diffLong(int[] words, int index, int property, long value) {
    return diffInt(words, index, property, (int) value)
        | diffInt(words, index + 1, property, (int) (value >>> 32));
  }

  /** Diffs the word at an index. */
  static long diffBoolean(int[] words, int index, int property, boolean value) {
    return diffInt(words, index, property, value ? 1 : 0);
  }

  /** Diffs the word at an index, by the value's bits. */
  static long diffFloat(int[] words, int index, int property, float value) {
    return diffInt(words, index, property, Float.floatToRawIntBits(value));
  }

  /** Diffs the two words at an index, by the value's bits. */
  static long diffDouble(int[] words, int index, int property, double value) {
    return diffLong(words, index, property, Double.doubleToRawLongBits(value));
  }

  /** The value that is compared and sent for a property with a declared precision. */
  static float round(float value, double precision) {
    return Precision.round(value, precision);
  }

  /** The value that is compared and sent for a property with a declared precision. */
  static double round(double value, double precision) {
    return Precision.round(value, precision);
  }
}
