package dev.statecast.internal.construct;

import com.google.protobuf.ByteString;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The code of a class's methods, and the members that it names. */
final class ClassFile {
  /** A field or a method, as an instruction names it. */
  record Member(String owner, String name, String descriptor) {}

  /** A field of the class, with its modifiers, and whether it is marked as a property. */
  record Declared(int flags, boolean isMarked) {}

  private static final String PROPERTY = "Ldev/statecast/annotations/ReplicatedProperty;";

  final String name;
  final String superclass;
  final Map<String, Declared> fields = new HashMap<>();

  /** By a method's name followed by its descriptor. */
  final Map<String, ByteBuffer> code = new LinkedHashMap<>();

  /** A string, a number's bits, or an entry's one or two indexes in the halves of an int. */
  private final Object[] pool;

  private final int[] tags;

  private ClassFile(DataInputStream in) throws IOException {
    in.skipBytes(8);
    pool = new Object[in.readUnsignedShort()];
    tags = new int[pool.length];
    for (int i = 1; i < pool.length; i++) {
      tags[i] = in.readUnsignedByte();
      switch (tags[i]) {
        case 1 -> pool[i] = in.readUTF();
        case 7, 8, 16, 19, 20 -> pool[i] = in.readUnsignedShort();
        case 3, 4, 9, 10, 11, 12, 17, 18 -> pool[i] = in.readInt();
        case 5, 6 -> pool[i++] = in.readLong();
        case 15 -> in.skipBytes(3);
        default -> throw new IOException("a constant of a newer class file");
      }
    }
    in.skipBytes(2);
    name = className(in.readUnsignedShort());
    superclass = className(in.readUnsignedShort());
    in.skipBytes(2 * in.readUnsignedShort());
    // The fields, and then the methods, have the same form.
    readMembers(in);
    readMembers(in);
  }

  /**
   * Null where there is none to read, as on Android.
   *
   * @param name as in {@code game/Hero}
   */
  static @Nullable ClassFile read(@Nullable ClassLoader loader, String name) {
    try (InputStream in = loader == null ? null : loader.getResourceAsStream(name + ".class")) {
      return in == null
          ? null
          : new ClassFile(
              new DataInputStream(new ByteArrayInputStream(ByteString.readFrom(in).toByteArray())));
    } catch (IOException unreadable) {
      return null;
    }
  }

  static String nameOf(Class<?> type) {
    return type.getName().replace('.', '/');
  }

  private void readMembers(DataInputStream in) throws IOException {
    for (int members = in.readUnsignedShort(); members > 0; members--) {
      int flags = in.readUnsignedShort();
      String member = (String) pool[in.readUnsignedShort()];
      String descriptor = (String) pool[in.readUnsignedShort()];
      boolean isMarked = false;
      for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
        Object attribute = pool[in.readUnsignedShort()];
        ByteBuffer body = ByteBuffer.allocate(in.readInt());
        in.readFully(body.array());
        if (attribute.equals("Code")) {
          code.put(
              member + descriptor,
              ByteBuffer.wrap(Arrays.copyOfRange(body.array(), 8, 8 + body.getInt(4))));
        } else if (attribute.equals("RuntimeInvisibleAnnotations")) {
          isMarked = mentions(body, PROPERTY);
        }
      }
      if (!descriptor.startsWith("(")) {
        fields.put(member, new Declared(flags, isMarked));
      }
    }
  }

  /** An annotation's values have odd lengths, so its type's index may be at any offset. */
  private boolean mentions(ByteBuffer annotations, String type) {
    return IntStream.range(2, annotations.limit() - 1)
        .map(annotations::getChar)
        .anyMatch(index -> index < pool.length && type.equals(pool[index]));
  }

  private String className(int index) {
    return (String) pool[(int) pool[index]];
  }

  /** The number or string at an index of the pool; null for any other entry. */
  @Nullable Object constant(int index) {
    return switch (tags[index]) {
      case 3, 5 -> pool[index];
      case 4 -> Float.intBitsToFloat((int) pool[index]);
      case 6 -> Double.longBitsToDouble((long) pool[index]);
      case 8 -> pool[(int) pool[index]];
      default -> null;
    };
  }

  /** Whether a method's code sets a field of this name. */
  boolean sets(ByteBuffer method, String field) {
    for (int at = 0; at < method.limit(); at += Opcodes.length(method, at)) {
      if ((method.get(at) & 0xff) == Opcodes.PUTFIELD && member(method, at).name().equals(field)) {
        return true;
      }
    }
    return false;
  }

  /** The one that the instruction at an offset names. */
  Member member(ByteBuffer method, int at) {
    int reference = (int) pool[method.getChar(at + 1)];
    int nameAndType = (int) pool[reference & 0xffff];
    return new Member(
        className(reference >>> 16),
        (String) pool[nameAndType >>> 16],
        (String) pool[nameAndType & 0xffff]);
  }
}
