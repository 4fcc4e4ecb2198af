package dev.statecast.internal.construct;

import com.google.protobuf.ByteString;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Where the object in a final field comes from, as its class's constructors show. Reading them
 * spares most classes the two extra objects that it would take to find out by trying.
 */
enum FieldOrigin {
  /** Each constructor makes a new object for it. */
  NEW,
  UNKNOWN,
  /** Some constructor takes it from a static field or an array. */
  CONSTANT;

  private static final int AALOAD = 0x32;
  private static final int IASTORE = 0x4f;
  private static final int SASTORE = 0x56;
  private static final int ACONST_NULL = 0x01;
  private static final int GOTO = 0xa7;
  private static final int TABLESWITCH = 0xaa;
  private static final int LOOKUPSWITCH = 0xab;
  private static final int GETSTATIC = 0xb2;
  private static final int PUTFIELD = 0xb5;
  private static final int INVOKESPECIAL = 0xb7;
  private static final int INVOKESTATIC = 0xb8;
  private static final int NEWARRAY = 0xbc;
  private static final int ANEWARRAY = 0xbd;
  private static final int CHECKCAST = 0xc0;
  private static final int WIDE = 0xc4;
  private static final int MULTIANEWARRAY = 0xc5;
  private static final int IINC = 0x84;

  /** The bytes of each instruction of a fixed length, by its opcode, as the JVM specifies them. */
  private static final String LENGTHS =
      "1".repeat(16)
          + "2323322222"
          + "1".repeat(28)
          + "22222"
          + "1".repeat(73)
          + "3"
          + "1".repeat(20)
          + "3".repeat(16)
          + "200111111"
          + "3333333553231133110433"
          + "55";

  static FieldOrigin of(Field field) {
    Class<?> owner = field.getDeclaringClass();
    String path = "/" + owner.getName().replace('.', '/') + ".class";
    try (InputStream in = owner.getResourceAsStream(path)) {
      // Android has no class files.
      return in == null
          ? UNKNOWN
          : new ClassFile(ByteString.readFrom(in).toByteArray()).originOf(field.getName());
    } catch (IOException unreadable) {
      return UNKNOWN;
    }
  }

  private FieldOrigin or(FieldOrigin other) {
    return compareTo(other) >= 0 ? this : other;
  }

  private static final class ClassFile {
    private final DataInputStream in;

    /** A string, or an entry's one or two indexes in the halves of an int. */
    private final Object[] pool;

    ClassFile(byte[] bytes) throws IOException {
      in = new DataInputStream(new ByteArrayInputStream(bytes));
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
    }

    FieldOrigin originOf(String field) throws IOException {
      FieldOrigin origin = NEW;
      // The fields, and then the methods, have the same form.
      for (int table = 0; table < 2; table++) {
        for (int members = in.readUnsignedShort(); members > 0; members--) {
          in.skipBytes(2);
          boolean isConstructor = pool[in.readUnsignedShort()].equals("<init>");
          in.skipBytes(2);
          for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
            boolean isCode = pool[in.readUnsignedShort()].equals("Code");
            ByteBuffer body = ByteBuffer.allocate(in.readInt());
            in.readFully(body.array());
            if (isConstructor && isCode) {
              byte[] code = Arrays.copyOfRange(body.array(), 8, 8 + body.getInt(4));
              origin = origin.or(originIn(ByteBuffer.wrap(code), field));
            }
          }
        }
      }
      return origin;
    }

    /** Follows the top of the stack, through the jumps that end the arms of a conditional. */
    private FieldOrigin originIn(ByteBuffer code, String field) {
      Map<Integer, FieldOrigin> atTargets = new HashMap<>();
      FieldOrigin origin = NEW;
      FieldOrigin top = UNKNOWN;
      for (int at = 0; at < code.limit(); at += length(code, at)) {
        top = top.or(atTargets.getOrDefault(at, NEW));
        int opcode = code.get(at) & 0xff;
        if (opcode == GOTO) {
          atTargets.merge(at + code.getShort(at + 1), top, FieldOrigin::or);
        } else if (opcode == PUTFIELD && nameAt(code, at).equals(field)) {
          origin = origin.or(top);
        }
        top = after(code, at, top);
      }
      return origin;
    }

    private FieldOrigin after(ByteBuffer code, int at, FieldOrigin top) {
      int opcode = code.get(at) & 0xff;
      return switch (opcode) {
        case ACONST_NULL, NEWARRAY, ANEWARRAY, MULTIANEWARRAY -> NEW;
        case GETSTATIC, AALOAD -> CONSTANT;
        case CHECKCAST -> top;
        case INVOKESPECIAL -> nameAt(code, at).equals("<init>") ? NEW : UNKNOWN;
        // The JDK's factories, such as EnumSet.noneOf, return new or unmodifiable collections.
        case INVOKESTATIC -> ownerAt(code, at).matches("java/util/(?!Objects$).*") ? NEW : UNKNOWN;
        // An array's initializer ends with a store into it.
        default -> opcode >= IASTORE && opcode <= SASTORE ? NEW : UNKNOWN;
      };
    }

    private String nameAt(ByteBuffer code, int at) {
      int nameAndType = (int) pool[code.getChar(at + 1)] & 0xffff;
      return (String) pool[(int) pool[nameAndType] >>> 16];
    }

    private String ownerAt(ByteBuffer code, int at) {
      return (String) pool[(int) pool[(int) pool[code.getChar(at + 1)] >>> 16]];
    }

    private static int length(ByteBuffer code, int at) {
      int opcode = code.get(at) & 0xff;
      int table = (at + 4) & ~3;
      return switch (opcode) {
        case TABLESWITCH -> table - at + 16 + 4 * (code.getInt(table + 8) - code.getInt(table + 4));
        case LOOKUPSWITCH -> table - at + 8 + 8 * code.getInt(table + 4);
        case WIDE -> (code.get(at + 1) & 0xff) == IINC ? 6 : 4;
        default -> LENGTHS.charAt(opcode) - '0';
      };
    }
  }
}
