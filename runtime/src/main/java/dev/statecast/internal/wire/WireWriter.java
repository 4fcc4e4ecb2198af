package dev.statecast.internal.wire;

import dev.statecast.internal.util.IntList;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.UUID;

/**
 * Writes protobuf into a growing array. Unlike {@code CodedOutputStream} it fills in a message's
 * length afterwards, so nothing is walked twice.
 */
public final class WireWriter {
  /** The highest field number whose tag is one byte. */
  public static final int MAX_ONE_BYTE_NUMBER = 15;

  private static final int MAX_ARRAY = Integer.MAX_VALUE - 8;

  /** A large message that comes at least this often finds its room still there. */
  static final int RESETS_PER_TRIM = 64;

  private static final int ALWAYS_KEPT_BYTES = 1 << 16;

  private byte[] bytes = new byte[256];

  /** The same bytes, for storing eight at a time. */
  private ByteBuffer wide = wrap(bytes);

  private int size;

  /** The resets since the last chance to trim, and the largest size since then. */
  private int resets;

  private int peak;

  public byte[] array() {
    return bytes;
  }

  public int size() {
    return size;
  }

  /** Keeps the first {@code newSize} bytes. */
  public void truncate(int newSize) {
    peak = Math.max(peak, size);
    size = newSize;
  }

  /** Empties the writer, and now and then lets go of an array that one huge message left behind. */
  public void reset() {
    truncate(0);
    if (++resets == RESETS_PER_TRIM) {
      if (bytes.length > ALWAYS_KEPT_BYTES && peak < bytes.length / 4) {
        bytes = new byte[2 * peak];
        wide = wrap(bytes);
      }
      resets = 0;
      peak = 0;
    }
  }

  /** Whether further resets may give up some of its room. */
  public boolean mayShrink() {
    return bytes.length > ALWAYS_KEPT_BYTES;
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }

  /** Writes an unsigned varint. */
  public void varint(int value) {
    reserve(5);
    size = putVarint(bytes, size, value);
  }

  public void varint64(long value) {
    reserve(10);
    long rest = value;
    while ((rest & ~0x7FL) != 0) {
      bytes[size++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    bytes[size++] = (byte) rest;
  }

  public void oneByte(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
  }

  public void fixed32(int value) {
    reserve(4);
    size = putFixed32(bytes, size, value);
  }

  public void fixed64(long value) {
    fixed32((int) value);
    fixed32((int) (value >>> 32));
  }

  public void uuid(UUID value) {
    fixed64(value.getMostSignificantBits());
    fixed64(value.getLeastSignificantBits());
  }

  public void raw(byte[] source, int offset, int length) {
    reserve(length);
    System.arraycopy(source, offset, bytes, size, length);
    size += length;
  }

  public void bytes(byte[] value) {
    varint(value.length);
    raw(value, 0, value.length);
  }

  public void string(String value) {
    int length = value.length();
    int start = size;
    varint(length);
    reserve(length);
    for (int i = 0; i < length; i++) {
      char c = value.charAt(i);
      if (c >= 0x80) {
        size = start;
        bytes(Utf8.wellFormed(value).getBytes(StandardCharsets.UTF_8));
        return;
      }
      bytes[size + i] = (byte) c;
    }
    size += length;
  }

  public void varintField(int number, int value) {
    reserve(10);
    size = putVarint(bytes, putVarint(bytes, size, Tags.of(number, Tags.VARINT)), value);
  }

  public void varint64Field(int number, long value) {
    varint(Tags.of(number, Tags.VARINT));
    varint64(value);
  }

  /** Writes a tag and four bytes. */
  public void taggedFixed32(int tag, int value) {
    reserve(9);
    size = putFixed32(bytes, putVarint(bytes, size, tag), value);
  }

  /**
   * Writes an entry of a {@code map<uint32, M>} whose message has only floats with one-byte tags.
   * Moving is what actors mostly do, and this is that message with every length known beforehand.
   *
   * @param places for each bit of {@code floats}: its word's offset, shifted left by 8, and its tag
   */
  public void mapEntryOfFloats(
      int number, int key, int[] words, int firstWord, int[] places, long floats) {
    int body = 5 * Long.bitCount(floats);
    reserve(body + 24);
    ByteBuffer to = wide;
    int keyBytes = varintLength(key);
    long groups =
        (key & 0x7FL)
            | (key & 0x3F80L) << 1
            | (key & 0x1F_C000L) << 2
            | (key & 0xFE0_0000L) << 3
            | (key & 0xF000_0000L) << 4;
    long varint = groups | 0x8080_8080L >>> (8 * (5 - keyBytes));
    int at = putVarint(bytes, size, Tags.of(number, Tags.DELIMITED));
    to.putLong(at, (keyBytes + 3 + body) | Tags.of(1, Tags.VARINT) << 8 | varint << 16);
    at += 2 + keyBytes;
    to.putShort(at, (short) (Tags.of(2, Tags.DELIMITED) | body << 8));
    at += 2;
    for (long rest = floats; rest != 0; rest &= rest - 1) {
      int place = places[Long.numberOfTrailingZeros(rest)];
      to.putLong(at, (place & 0xFF) | (long) words[firstWord + (place >>> 8)] << 8);
      at += 5;
    }
    size = at;
  }

  /** How many bytes an unsigned varint takes. */
  public static int varintLength(int value) {
    return (38 - Integer.numberOfLeadingZeros(value | 1)) / 7;
  }

  /** Makes the bytes from {@code start} on occur so many times. Returns a view to patch them. */
  public ByteBuffer repeat(int start, int times) {
    int end = start + (size - start) * times;
    reserve(end - size);
    while (size < end) {
      int count = Math.min(size - start, end - size);
      System.arraycopy(bytes, start, bytes, size, count);
      size += count;
    }
    return wide;
  }

  public void stringField(int number, String value) {
    varint(Tags.of(number, Tags.DELIMITED));
    string(value);
  }

  public void bytesField(int number, byte[] value) {
    varint(Tags.of(number, Tags.DELIMITED));
    bytes(value);
  }

  /** Writes a packed repeated field, unless it is empty. */
  public void packedField(int number, IntList values) {
    if (values.size() > 0) {
      int start = beginField(number);
      for (int i = 0; i < values.size(); i++) {
        varint(values.get(i));
      }
      end(start);
    }
  }

  /** Starts a length-delimited field; pass the result to {@link #end}. */
  public int beginField(int number) {
    reserve(6);
    size = putVarint(bytes, size, Tags.of(number, Tags.DELIMITED)) + 1;
    return size;
  }

  /** Starts a length-delimited value whose tag is written; pass the result to {@link #end}. */
  public int begin() {
    reserve(1);
    return ++size;
  }

  public void end(int start) {
    int length = size - start;
    if (length < 0x80) {
      bytes[start - 1] = (byte) length;
    } else {
      widenLength(start, length);
    }
  }

  private void widenLength(int start, int length) {
    int extra = (31 - Integer.numberOfLeadingZeros(length)) / 7;
    reserve(extra);
    System.arraycopy(bytes, start, bytes, start + extra, length);
    putVarint(bytes, start - 1, length);
    size += extra;
  }

  private void reserve(int count) {
    if (bytes.length - size < count) {
      grow(count);
    }
  }

  private void grow(int count) {
    long needed = (long) size + count;
    if (needed > MAX_ARRAY) {
      throw new IllegalStateException("a message would be larger than 2 GiB");
    }
    bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_ARRAY, Math.max(needed, 2L * bytes.length)));
    wide = wrap(bytes);
  }

  private static int putVarint(byte[] bytes, int position, int value) {
    int at = position;
    int rest = value;
    while ((rest & ~0x7F) != 0) {
      bytes[at++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    bytes[at] = (byte) rest;
    return at + 1;
  }

  private static int putFixed32(byte[] bytes, int at, int value) {
    bytes[at] = (byte) value;
    bytes[at + 1] = (byte) (value >> 8);
    bytes[at + 2] = (byte) (value >> 16);
    bytes[at + 3] = (byte) (value >> 24);
    return at + 4;
  }

  private static ByteBuffer wrap(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
