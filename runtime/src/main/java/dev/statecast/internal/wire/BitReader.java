package dev.statecast.internal.wire;

import dev.statecast.internal.util.Growth;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads what a {@link BitWriter} wrote. Bad input is a {@link MalformedException}. */
public final class BitReader {
  /** So that eight bytes can be read from anywhere within one code of the end. */
  private static final int PADDING = 3 * Long.BYTES;

  /** Positions are counted in an int. */
  private static final int MAX_BYTES = (Integer.MAX_VALUE >>> 3) - PADDING;

  /** Eight bytes have at least so many bits from a position on. */
  private static final int PEEKED_BITS = 57;

  private ByteBuffer bytes = ByteBuffer.allocate(0);
  private int position;
  private int limit;

  /** Starts on the delimited value that comes next. */
  public void open(WireReader in) {
    int outer = in.enter();
    int length = in.remaining();
    if (length > MAX_BYTES) {
      throw new MalformedException(length + " bytes are past the limit of " + MAX_BYTES);
    } else if (bytes.capacity() < length + PADDING) {
      int capacity = Growth.after(bytes.capacity(), length + PADDING);
      bytes = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN);
    }
    in.raw(bytes.array(), bytes.arrayOffset(), length);
    in.leave(outer);
    position = 0;
    limit = length * Byte.SIZE;
  }

  /** In bits. */
  public int remaining() {
    return limit - position;
  }

  public boolean bit() {
    return bits(1) != 0;
  }

  public int bits(int count) {
    int value = (int) (peek(position) & ((1L << count) - 1));
    moveTo((long) position + count);
    return value;
  }

  /** Reads the gamma code of order 0. */
  public int number() {
    return gamma(0);
  }

  /** Reads how many values follow, each of which takes at least a bit. */
  public int count() {
    int count = number();
    if (count < 0 || count > remaining()) {
      throw cutShort();
    }
    return count;
  }

  public void list(int[] into, int from, int count) {
    if (count == 0) {
      return;
    }
    boolean isGamma = bit();
    int parameter = bits(BitWriter.PARAMETER_BITS);
    if (isGamma) {
      gammas(into, from, from + count, parameter);
      return;
    }
    int width = parameter + 1;
    int bit = position;
    moveTo(bit + (long) count * width);
    for (int i = from, mask = -1 >>> (Integer.SIZE - width); i < from + count; i++, bit += width) {
      into[i] = (int) peek(bit) & mask;
    }
  }

  /** Takes two codes from one look at the bytes, since each look waits for the last code's end. */
  private void gammas(int[] into, int from, int to, int order) {
    ByteBuffer source = bytes;
    int i = from;
    for (int bit = position; i + 1 < to && bit < limit; i += 2) {
      long first = source.getLong(bit >>> 3) >>> (bit & 7);
      int firstZeros = Long.numberOfTrailingZeros(first);
      int firstLength = lengthOf(firstZeros, order);
      long second = first >>> firstLength;
      int secondZeros = Long.numberOfTrailingZeros(second);
      int length = firstLength + lengthOf(secondZeros, order);
      if (length <= PEEKED_BITS && order + Math.max(firstZeros, secondZeros) <= Integer.SIZE) {
        into[i] = valueOf(first >>> (firstZeros + 1), firstZeros, order);
        into[i + 1] = valueOf(second >>> (secondZeros + 1), secondZeros, order);
        position = bit + length;
      } else {
        into[i] = gamma(order);
        into[i + 1] = gamma(order);
      }
      bit = position;
    }
    moveTo(position);
    for (; i < to; i++) {
      into[i] = gamma(order);
    }
  }

  private static int lengthOf(int zeros, int order) {
    return order + 2 * zeros + ((zeros - 1) >>> 31);
  }

  private static int valueOf(long afterOne, int zeros, int order) {
    int isLong = -zeros >>> 31;
    int low = order + zeros - isLong;
    return (int) (afterOne & ((1L << low) - 1)) | isLong << low;
  }

  private int gamma(int order) {
    long next = peek(position);
    int zeros = Long.numberOfTrailingZeros(next);
    if (order + zeros > Integer.SIZE) {
      throw new MalformedException("a 32-bit number has more bits");
    }
    int length = lengthOf(zeros, order);
    long rest = length <= PEEKED_BITS ? next >>> (zeros + 1) : peek(position + zeros + 1);
    moveTo((long) position + length);
    return valueOf(rest, zeros, order);
  }

  private long peek(int bit) {
    return bytes.getLong(bit >>> 3) >>> (bit & 7);
  }

  private void moveTo(long bit) {
    if (bit > limit) {
      throw cutShort();
    }
    position = (int) bit;
  }

  private static MalformedException cutShort() {
    return new MalformedException("the deltas are cut short");
  }
}
