package dev.statecast.internal.wire;

import dev.statecast.internal.util.IntList;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Reads protobuf from an array. Unlike {@code CodedInputStream} it can be reused and can go back,
 * so fields may come in any order with nothing buffered. Bad input is a {@link MalformedException}.
 */
public final class WireReader {
  /** As deep as protobuf-java reads. */
  private static final int MAX_GROUP_DEPTH = 100;

  private byte[] bytes = new byte[0];
  private int position;
  private int limit;
  private @Nullable RecentStrings recent;

  /** A reader of the whole array. */
  public static WireReader of(byte[] source) {
    return new WireReader().wrap(source, 0, source.length);
  }

  /** For a reader that lives long: makes it return the same object for a string that recurs. */
  public WireReader reusingStrings() {
    recent = new RecentStrings();
    return this;
  }

  public WireReader wrap(byte[] source, int offset, int length) {
    bytes = source;
    position = offset;
    limit = offset + length;
    return this;
  }

  /** Exchanges what two readers read, for a caller that holds on to one of them. */
  public void swap(WireReader other) {
    byte[] ownBytes = bytes;
    int ownPosition = position;
    int ownRemaining = remaining();
    wrap(other.bytes, other.position, other.remaining());
    other.wrap(ownBytes, ownPosition, ownRemaining);
  }

  public int position() {
    return position;
  }

  /** Goes to a position that was read before, inside the current message. */
  public void seek(int earlier) {
    position = earlier;
  }

  public int remaining() {
    return limit - position;
  }

  public boolean hasMore() {
    return position < limit;
  }

  public int tag() {
    int tag = uint32();
    if (Tags.number(tag) == 0) {
      throw new MalformedException("a field has the number 0");
    }
    return tag;
  }

  /** Reads a varint that must fit in 32 unsigned bits. */
  public int varint() {
    if (position < limit && bytes[position] >= 0) {
      return bytes[position++];
    }
    long value = varint64();
    if (value >>> 32 != 0) {
      throw new MalformedException("a 32-bit number has more bits");
    }
    return (int) value;
  }

  /** Reads a 32-bit protobuf field. As in protobuf-java, any higher bits are dropped. */
  public int uint32() {
    return position < limit && bytes[position] >= 0 ? bytes[position++] : (int) varint64();
  }

  public long varint64() {
    long value = 0;
    int at = position;
    for (int shift = 0; shift < 64; shift += 7) {
      if (at >= limit) {
        throw cutShort();
      }
      byte next = bytes[at++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        position = at;
        return value;
      }
    }
    throw new MalformedException("a number is longer than ten bytes");
  }

  public int oneByte() {
    return bytes[advance(1)] & 0xFF;
  }

  public int fixed32() {
    int at = advance(4);
    return (bytes[at] & 0xFF)
        | (bytes[at + 1] & 0xFF) << 8
        | (bytes[at + 2] & 0xFF) << 16
        | bytes[at + 3] << 24;
  }

  public long fixed64() {
    return (fixed32() & 0xFFFF_FFFFL) | (long) fixed32() << 32;
  }

  public UUID uuid() {
    return new UUID(fixed64(), fixed64());
  }

  public void raw(byte[] into, int offset, int length) {
    System.arraycopy(bytes, advance(length), into, offset, length);
  }

  public byte[] bytes(int maxBytes) {
    int length = length(maxBytes);
    int at = advance(length);
    return Arrays.copyOfRange(bytes, at, at + length);
  }

  public String string(int maxBytes) {
    int length = length(maxBytes);
    int at = advance(length);
    String known = recent == null ? null : recent.of(bytes, at, length);
    if (known != null) {
      return known;
    }
    String text = new String(bytes, at, length, StandardCharsets.UTF_8);
    // Bad bytes have become U+FFFD, which good text may also hold. Only a strict decoder can tell
    // them apart, and it makes garbage, so other text is spared it.
    if (text.indexOf(Utf8.REPLACEMENT) >= 0) {
      try {
        StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, at, length));
      } catch (CharacterCodingException e) {
        throw new MalformedException("a string is not UTF-8");
      }
    }
    return text;
  }

  /** Reads one occurrence of a repeated {@code uint32}, packed or not, and skips any other type. */
  public void repeated(int tag, IntList into) {
    if (Tags.encoding(tag) == Tags.VARINT) {
      into.add(uint32());
    } else if (Tags.encoding(tag) == Tags.DELIMITED) {
      int outer = enter();
      while (hasMore()) {
        into.add(uint32());
      }
      leave(outer);
    } else {
      skip(tag);
    }
  }

  /** Checks that a known field has the encoding of its type. */
  public void expect(int tag, int encoding) {
    if (Tags.encoding(tag) != encoding) {
      throw new MalformedException("field " + Tags.number(tag) + " has the wrong wire type");
    }
  }

  /** This reader, after {@link #expect}. */
  public WireReader as(int tag, int encoding) {
    expect(tag, encoding);
    return this;
  }

  /** Goes into a length-delimited value; pass the result to {@link #leave}. */
  public int enter() {
    int length = length(Integer.MAX_VALUE);
    int outer = limit;
    limit = position + length;
    return outer;
  }

  /** Goes past the end of the value that was entered. */
  public void leave(int outer) {
    position = limit;
    limit = outer;
  }

  public void skip(int tag) {
    switch (Tags.encoding(tag)) {
      case Tags.VARINT -> varint64();
      case Tags.FIXED64 -> advance(8);
      case Tags.DELIMITED -> advance(length(Integer.MAX_VALUE));
      case Tags.FIXED32 -> advance(4);
      case Tags.START_GROUP -> skipGroup(Tags.number(tag), 1);
      case Tags.END_GROUP -> throw new MalformedException("a group ends that has not begun");
      default -> throw new MalformedException("wire type " + Tags.encoding(tag) + " is not used");
    }
  }

  /** Copies the fields of the message that comes next, each of which must be whole. */
  public void copyMessageTo(WireWriter out) {
    int outer = enter();
    int start = position;
    while (hasMore()) {
      skip(tag());
    }
    out.raw(bytes, start, position - start);
    leave(outer);
  }

  /** The length of the delimited value that comes next, which stays unread. */
  public int peekLength() {
    int start = position;
    int length = length(Integer.MAX_VALUE);
    position = start;
    return length;
  }

  private void skipGroup(int number, int depth) {
    if (depth > MAX_GROUP_DEPTH) {
      throw new MalformedException("groups nest deeper than " + MAX_GROUP_DEPTH);
    }
    for (int tag = tag(); tag != Tags.of(number, Tags.END_GROUP); tag = tag()) {
      if (Tags.encoding(tag) == Tags.START_GROUP) {
        skipGroup(Tags.number(tag), depth + 1);
      } else {
        skip(tag);
      }
    }
  }

  private int length(int maxBytes) {
    int length = uint32();
    if (length < 0 || length > remaining()) {
      throw cutShort();
    }
    if (length > maxBytes) {
      throw new MalformedException(length + " bytes are past the limit of " + maxBytes);
    }
    return length;
  }

  private int advance(int count) {
    if (remaining() < count) {
      throw cutShort();
    }
    position += count;
    return position - count;
  }

  private static MalformedException cutShort() {
    return new MalformedException("the message is cut short");
  }
}
