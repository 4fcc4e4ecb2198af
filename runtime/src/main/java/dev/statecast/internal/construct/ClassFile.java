package dev.statecast.internal.construct;

import com.google.protobuf.ByteString;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The code of a class's methods, and the members that it names. */
final class ClassFile {
  /** A field or a method, as an instruction names it. */
  record Member(String owner, String name, String descriptor) {}

  /** By a method's name followed by its descriptor. */
  final Map<String, ByteBuffer> code = new LinkedHashMap<>();

  /** A string, or an entry's one or two indexes in the halves of an int. */
  private final Object[] pool;

  private ClassFile(DataInputStream in) throws IOException {
    in.skipBytes(8);
    pool = new Object[in.readUnsignedShort()];
    for (int i = 1; i < pool.length; i++) {
      switch (in.readUnsignedByte()) {
        case 1 -> pool[i] = in.readUTF();
        case 7, 8, 16, 19, 20 -> pool[i] = in.readUnsignedShort();
        case 3, 4, 9, 10, 11, 12, 17, 18 -> pool[i] = in.readInt();
        case 5, 6 -> pool[i++] = in.readLong();
        case 15 -> in.skipBytes(3);
        default -> throw new IOException("a constant of a newer class file");
      }
    }
    in.skipBytes(6);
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

  private void readMembers(DataInputStream in) throws IOException {
    for (int members = in.readUnsignedShort(); members > 0; members--) {
      in.skipBytes(2);
      String signature = (String) pool[in.readUnsignedShort()] + pool[in.readUnsignedShort()];
      for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
        boolean isCode = pool[in.readUnsignedShort()].equals("Code");
        ByteBuffer body = ByteBuffer.allocate(in.readInt());
        in.readFully(body.array());
        if (isCode) {
          code.put(
              signature, ByteBuffer.wrap(Arrays.copyOfRange(body.array(), 8, 8 + body.getInt(4))));
        }
      }
    }
  }

  Member member(int index) {
    int reference = (int) pool[index];
    int nameAndType = (int) pool[reference & 0xffff];
    return new Member(
        (String) pool[(int) pool[reference >>> 16]],
        (String) pool[nameAndType >>> 16],
        (String) pool[nameAndType & 0xffff]);
  }
}
