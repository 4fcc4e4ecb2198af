package dev.statecast.transport;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** One ASN.1 value: enough to take off the wrappers for which the JDK has no public reader. */
final class Der {
  static final int INTEGER = 0x02;
  static final int OCTET_STRING = 0x04;
  static final int SEQUENCE = 0x30;

  private static final int LONG_LENGTH = 0x80;
  private static final int MAX_LENGTH_BYTES = 3;

  final int tag;
  final byte[] content;

  Der(int tag, byte[] content) {
    this.tag = tag;
    this.content = content;
  }

  /** The first value in the bytes. */
  static Der read(byte[] bytes) throws GeneralSecurityException {
    return read(ByteBuffer.wrap(bytes));
  }

  static Der sequence(Der... values) {
    ByteArrayOutputStream content = new ByteArrayOutputStream();
    Arrays.stream(values).map(Der::encoded).forEach(content::writeBytes);
    return new Der(SEQUENCE, content.toByteArray());
  }

  List<Der> children() throws GeneralSecurityException {
    List<Der> children = new ArrayList<>();
    for (ByteBuffer in = ByteBuffer.wrap(content); in.hasRemaining(); ) {
      children.add(read(in));
    }
    return children;
  }

  Der child(int index) throws GeneralSecurityException {
    List<Der> children = children();
    require(index < children.size());
    return children.get(index);
  }

  /** The form in which object identifiers are compared. */
  String hex() {
    return HexFormat.of().formatHex(content);
  }

  int intValue() {
    return unsigned().intValue();
  }

  BigInteger unsigned() {
    return new BigInteger(1, content);
  }

  byte[] encoded() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(tag);
    if (content.length < LONG_LENGTH) {
      out.write(content.length);
    } else {
      int count = Integer.BYTES - Integer.numberOfLeadingZeros(content.length) / Byte.SIZE;
      out.write(LONG_LENGTH | count);
      while (count-- > 0) {
        out.write(content.length >>> (count * Byte.SIZE));
      }
    }
    out.writeBytes(content);
    return out.toByteArray();
  }

  private static Der read(ByteBuffer in) throws GeneralSecurityException {
    require(in.remaining() >= 2);
    int tag = Byte.toUnsignedInt(in.get());
    int length = Byte.toUnsignedInt(in.get());
    if (length >= LONG_LENGTH) {
      int count = length - LONG_LENGTH;
      require(count <= Math.min(MAX_LENGTH_BYTES, in.remaining()));
      for (length = 0; count > 0; count--) {
        length = length << Byte.SIZE | Byte.toUnsignedInt(in.get());
      }
    }
    require(length <= in.remaining());
    byte[] content = new byte[length];
    in.get(content);
    return new Der(tag, content);
  }

  private static void require(boolean wellFormed) throws GeneralSecurityException {
    if (!wellFormed) {
      throw new GeneralSecurityException("it is damaged or cut short");
    }
  }
}
