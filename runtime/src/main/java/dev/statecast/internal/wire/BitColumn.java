package dev.statecast.internal.wire;

import static com.google.protobuf.CodedInputStream.decodeZigZag32;
import static com.google.protobuf.CodedOutputStream.encodeZigZag32;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;

/**
 * Packs ints as their distances from the lowest, each in as many bits as the largest needs. On the
 * wire that is the width, the lowest value, and the distances from the low bit of a byte up.
 */
public final class BitColumn {
  public static final int CAPACITY = 256;

  /** In place of a width: the values follow one by one, each in its own form. */
  public static final int UNPACKED = 0;

  private static final int[] ALL_ALIKE = new int[CAPACITY / Integer.SIZE];

  /** What is to be written, or has been read. */
  public final int[] values = new int[CAPACITY];

  /** With room to read or write eight bytes from the last one on. */
  private final ByteBuffer bits =
      ByteBuffer.allocate(CAPACITY * Integer.BYTES + Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);

  /** Bits are gathered here and copied at once: a buffer's checks cost more than the packing. */
  private final int[] words = new int[CAPACITY + 1];

  private final IntBuffer bitsAsWords = bits.asIntBuffer();

  public void write(WireWriter out, int count) {
    int lowest = values[0];
    int highest = lowest;
    for (int i = 1; i < count; i++) {
      // Java 17 compiles Math.min and Math.max to something slower here.
      if (values[i] < lowest) {
        lowest = values[i];
      } else if (values[i] > highest) {
        highest = values[i];
      }
    }
    // At least a bit each, so that a few bytes cannot ask a reader for much work.
    int width = Integer.SIZE - Integer.numberOfLeadingZeros((highest - lowest) | 1);
    // As a Buffer, since Android lacks the override.
    ((Buffer) bitsAsWords).clear();
    if (lowest == highest) {
      bitsAsWords.put(ALL_ALIKE);
    } else {
      bitsAsWords.put(words, 0, pack(count, lowest, width));
    }
    out.varint(width);
    out.varint(encodeZigZag32(lowest));
    out.raw(bits.array(), bits.arrayOffset(), (count * width + 7) / 8);
  }

  /** Returns false, and has read no value, if they are {@link #UNPACKED}. */
  public boolean read(WireReader in, int count) {
    int width = in.varint();
    if (width == UNPACKED) {
      return false;
    } else if (width < 0 || width > Integer.SIZE) {
      throw new MalformedException("a column is wider than 32 bits");
    }
    int lowest = decodeZigZag32(in.varint());
    in.raw(bits.array(), bits.arrayOffset(), (count * width + 7) / 8);
    int mask = -1 >>> (Integer.SIZE - width);
    for (int i = 0, bit = 0; i < count; i++, bit += width) {
      values[i] = lowest + ((int) (bits.getLong(bit >>> 3) >>> (bit & 7)) & mask);
    }
    return true;
  }

  /** Returns how many words it has filled or begun. */
  private int pack(int count, int lowest, int width) {
    int[] from = values;
    int[] to = words;
    if (width == Integer.SIZE) {
      for (int i = 0; i < count; i++) {
        to[i] = from[i] - lowest;
      }
      return count;
    }
    long pending = 0;
    int bit = 0;
    // With no branch, which the processor could not foresee.
    for (int i = 0; i < count; i++, bit += width) {
      int shift = bit & 31;
      pending |= (long) (from[i] - lowest) << shift;
      to[bit >>> 5] = (int) pending;
      pending >>>= (shift + width) & 32;
    }
    to[bit >>> 5] = (int) pending;
    return (bit >>> 5) + 1;
  }
}
