package dev.statecast.internal.wire;

import dev.statecast.internal.util.Growth;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;

/**
 * Writes unsigned numbers as bits, from the low bit of a byte up. The <i>gamma code</i> of order k
 * is a zero for each bit that a number has beyond k, a one, and then its low k bits or, if it is
 * longer, all but its highest. Unlike a Rice code it stays short for a far outlier, such as a jump.
 */
public final class BitWriter {
  /** A list starts with a bit that is set for the gamma code, and its order or width less one. */
  static final int PARAMETER_BITS = 5;

  /** So many values of a list choose its code. */
  private static final int SAMPLES = 32;

  private static final int FLIPS_SHIFT = 8;
  private static final int LENGTH_SHIFT = 40;

  /**
   * By order and by a value's leading zeros: how far the value is shifted to make its gamma code,
   * the bits that are then flipped, and the code's length.
   */
  private static final long[][] FORMS = new long[Integer.SIZE][Integer.SIZE + 1];

  static {
    for (int order = 0; order < Integer.SIZE; order++) {
      for (int length = 0; length <= Integer.SIZE; length++) {
        int zeros = Math.max(length - order, 0);
        long codeLength = zeros + 1L + Math.max(length - 1, order);
        long flips = (1L << zeros | (zeros > 0 ? 1L << codeLength : 0)) & 0xFFFF_FFFFL;
        FORMS[order][Integer.SIZE - length] =
            (zeros + 1) | flips << FLIPS_SHIFT | codeLength << LENGTH_SHIFT;
      }
    }
  }

  private final int[] lengths = new int[Integer.SIZE + 2];

  /** Bits are gathered here and copied at once: a buffer's checks cost more than the packing. */
  private int[] words = new int[64];

  private ByteBuffer bytes = ByteBuffer.allocate(0);
  private IntBuffer bytesAsWords = bytes.asIntBuffer();

  /** The bits of the word that is being filled. */
  private long pending;

  private int size;

  /** In bits. */
  public int size() {
    return size;
  }

  public void bit(boolean isSet) {
    bits(isSet ? 1 : 0, 1);
  }

  /** Writes a value that fits in {@code count} bits, which are at most 32. */
  public void bits(int value, int count) {
    reserve(1);
    put(value & 0xFFFF_FFFFL, count);
  }

  /** Writes the gamma code of order 0. */
  public void number(int value) {
    reserve(1);
    gamma(value, 0);
  }

  /** Writes values whose count the reader knows, in one width or in the best gamma code. */
  public void list(int[] values, int count) {
    if (count == 0) {
      return;
    }
    reserve(count + 1);
    int all = 1;
    for (int i = 0; i < count; i++) {
      all |= values[i];
    }
    // At least a bit each, so that a few bytes cannot ask a reader for much work.
    int width = lengthOf(all);
    int order = count <= 2 ? -1 : bestOrder(values, count, width);
    if (order < 0) {
      put((width - 1) << 1, 1 + PARAMETER_BITS);
      putFixed(values, count, width);
    } else {
      put(order << 1 | 1, 1 + PARAMETER_BITS);
      putGammas(values, count, order);
    }
  }

  /** Appends what has been written, filled up to a byte with zeros, and starts afresh. */
  public void moveTo(WireWriter out) {
    if (bytes.capacity() < words.length * Integer.BYTES) {
      bytes = ByteBuffer.allocate(words.length * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
      bytesAsWords = bytes.asIntBuffer();
    }
    words[size >>> 5] = (int) pending;
    // As a Buffer, since Android lacks the override.
    ((Buffer) bytesAsWords).clear();
    bytesAsWords.put(words, 0, (size >>> 5) + 1);
    out.varint((size + 7) >>> 3);
    out.raw(bytes.array(), bytes.arrayOffset(), (size + 7) >>> 3);
    size = 0;
    pending = 0;
  }

  /** How many bits an unsigned number has. */
  public static int lengthOf(int value) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(value);
  }

  /** Returns -1 if the width is shorter than any gamma code. */
  private int bestOrder(int[] values, int count, int width) {
    Arrays.fill(lengths, 0, width + 2, 0);
    int samples = 0;
    for (int i = 0, stride = 1 + count / SAMPLES; i < count; i += stride, samples++) {
      lengths[lengthOf(values[i])]++;
    }
    // A higher order costs a bit for each number that fits, and saves one for each far longer.
    int order = 0;
    int fitting = lengths[0];
    while (fitting < samples - fitting - lengths[order + 1]) {
      fitting += lengths[++order];
    }
    int cost = fitting * (order + 1);
    for (int length = order + 1; length <= width; length++) {
      cost += lengths[length] * (2 * length - order);
    }
    return cost < samples * width ? order : -1;
  }

  private void putFixed(int[] values, int count, int width) {
    int[] to = words;
    long held = pending;
    int bit = size;
    for (int i = 0; i < count; i++, bit += width) {
      int shift = bit & 31;
      held |= (values[i] & 0xFFFF_FFFFL) << shift;
      to[bit >>> 5] = (int) held;
      held >>>= (shift + width) & 32;
    }
    pending = held;
    size = bit;
  }

  /** Has no branch but for a rare long code, since the processor could not foresee one. */
  private void putGammas(int[] values, int count, int order) {
    int[] to = words;
    long held = pending;
    int bit = size;
    long[] forms = FORMS[order];
    for (int i = 0; i < count; i++) {
      int value = values[i];
      long form = forms[Integer.numberOfLeadingZeros(value)];
      int length = (int) (form >>> LENGTH_SHIFT);
      if (length > Integer.SIZE) {
        pending = held;
        size = bit;
        gamma(value, order);
        held = pending;
        bit = size;
        continue;
      }
      int shift = bit & 31;
      held |= ((((long) value << form) ^ (form >>> FLIPS_SHIFT)) & 0xFFFF_FFFFL) << shift;
      to[bit >>> 5] = (int) held;
      held >>>= (shift + length) & 32;
      bit += length;
    }
    pending = held;
    size = bit;
  }

  private void gamma(int value, int order) {
    int zeros = lengthOf(value >>> order);
    int low = order + Math.max(zeros - 1, 0);
    put(0, zeros);
    put((value & ((1L << low) - 1)) << 1 | 1, low + 1);
  }

  private void put(long value, int count) {
    int shift = size & 31;
    pending |= value << shift;
    words[size >>> 5] = (int) pending;
    pending >>>= (shift + count) & 32;
    size += count;
  }

  /** A number takes at most two words. */
  private void reserve(int numbers) {
    int needed = (size >>> 5) + 2 * numbers + 2;
    if (needed > words.length) {
      words = Arrays.copyOf(words, Growth.after(words.length, needed));
    }
  }
}
