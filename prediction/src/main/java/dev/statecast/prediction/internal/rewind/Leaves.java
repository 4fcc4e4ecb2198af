package dev.statecast.prediction.internal.rewind;

import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.Arrays;

/**
 * The primitives inside a property, in a fixed order. They are what is rewound: a number, a boolean
 * or an enum, alone or in structs, and arrays of floats. Other collections hold no pose.
 */
final class Leaves {
  long[] bits = new long[16];
  int size;

  /** Whether a property may hold any, other than by being one. */
  static boolean areInside(Field field) {
    return switch (field.type.kind()) {
      case STRUCT, OPTIONAL -> true;
      case LIST -> field.type.arguments().get(0).kind().isFloating();
      default -> false;
    };
  }

  /** Maps a leaf, which is at an index among those of its property, to its new bits. */
  interface Editor {
    long edit(Field leaf, int index, long bits);
  }

  /** Edits each leaf of a value from an index on, and returns the index after them. */
  static int edit(Rows rows, int row, Field field, int index, Editor editor, Context context) {
    if (field.words > 0) {
      rows.setBits(row, field, editor.edit(field, index, rows.bits(row, field)), context);
      return index + 1;
    }
    int next = index;
    if (areInside(field) && rows.object(row, field) instanceof Rows inner) {
      for (int slot = 0; slot < inner.size(); slot++) {
        for (Field part : inner.layout.fields) {
          next = edit(inner, slot, part, next, editor, context);
        }
      }
    }
    return next;
  }

  /** Appends those of a value. */
  void add(Rows rows, int row, Field field) {
    if (field.words > 0) {
      bits = size < bits.length ? bits : Arrays.copyOf(bits, 2 * size);
      bits[size++] = rows.bits(row, field);
    } else if (areInside(field) && rows.object(row, field) instanceof Rows inner) {
      for (int slot = 0; slot < inner.size(); slot++) {
        for (Field part : inner.layout.fields) {
          add(inner, slot, part);
        }
      }
    }
  }

  /** Holds those of one value alone. */
  Leaves of(Rows rows, int row, Field field) {
    size = 0;
    add(rows, row, field);
    return this;
  }

  /** A float or a double part of the way between two; anything else keeps the earlier value. */
  static long blend(Field leaf, long from, long to, double share) {
    if (from == to || share == 0 || !leaf.type.kind().isFloating()) {
      return from;
    }
    double step = toDouble(leaf, to) - toDouble(leaf, from);
    return Double.isFinite(step) ? toBits(leaf, toDouble(leaf, from) + step * share) : from;
  }

  /** What the present becomes when the game, shown the past, has made that {@code written}. */
  static long carry(Field leaf, long present, long past, long written) {
    if (written == past || present == past) {
      return written == past ? present : written;
    }
    return switch (leaf.type.kind()) {
      case FLOAT, DOUBLE ->
          toBits(leaf, toDouble(leaf, present) + toDouble(leaf, written) - toDouble(leaf, past));
      case LONG -> present + written - past;
      case INT -> (int) (present + written - past);
      case SHORT -> (short) (present + written - past);
      case BYTE -> (byte) (present + written - past);
      default -> written;
    };
  }

  private static double toDouble(Field leaf, long bits) {
    return leaf.words == 1 ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
  }

  private static long toBits(Field leaf, double value) {
    return leaf.words == 1
        ? Float.floatToRawIntBits((float) value)
        : Double.doubleToRawLongBits(value);
  }
}
