package dev.statecast.internal.construct;

import java.nio.ByteBuffer;

/** The JVM's instructions, as far as this package needs them. */
final class Opcodes {
  static final int ICONST_M1 = 0x02;
  static final int BIPUSH = 0x10;
  static final int SIPUSH = 0x11;
  static final int LDC = 0x12;
  static final int LDC_W = 0x13;
  static final int LDC2_W = 0x14;
  static final int ILOAD = 0x15;
  static final int ALOAD = 0x19;
  static final int ALOAD_0 = 0x2a;
  static final int ALOAD_3 = 0x2d;
  static final int AALOAD = 0x32;
  static final int ASTORE = 0x3a;
  static final int ASTORE_0 = 0x4b;
  static final int POP = 0x57;
  static final int DUP = 0x59;
  static final int DUP_X1 = 0x5a;
  static final int IINC = 0x84;

  static final int GOTO = 0xa7;
  static final int TABLESWITCH = 0xaa;
  static final int LOOKUPSWITCH = 0xab;
  static final int ARETURN = 0xb0;
  static final int GETSTATIC = 0xb2;
  static final int GETFIELD = 0xb4;
  static final int PUTFIELD = 0xb5;
  static final int INVOKEVIRTUAL = 0xb6;
  static final int INVOKESPECIAL = 0xb7;
  static final int INVOKESTATIC = 0xb8;
  static final int INVOKEINTERFACE = 0xb9;
  static final int INVOKEDYNAMIC = 0xba;
  static final int NEW = 0xbb;
  static final int CHECKCAST = 0xc0;
  static final int WIDE = 0xc4;

  /** The bytes of each instruction by its opcode, sixteen to a group; 0 where that varies. */
  private static final String LENGTHS =
      "1111111111111111"
          + "2323322222111111"
          + "1111111111111111"
          + "1111112222211111"
          + "1111111111111111"
          + "1111111111111111"
          + "1111111111111111"
          + "1111111111111111"
          + "1111311111111111"
          + "1111111113333333"
          + "3333333332001111"
          + "1133333335532311"
          + "3311043355";

  private Opcodes() {}

  static boolean loadsVariable(int opcode) {
    return opcode >= ILOAD && opcode <= ALOAD_3;
  }

  static int length(ByteBuffer code, int at) {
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
