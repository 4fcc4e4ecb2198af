package dev.statecast.internal.construct;

import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;

/**
 * Looks at a record's accessors in its class file. A processor cannot: it is not told which of a
 * compiled record's were written by hand, and a library may change after the game is built.
 */
public final class RecordAccessors {
  /** Of {@code aload_0}, {@code getfield} and a return. */
  private static final int GETTER_BYTES = 5;

  private RecordAccessors() {}

  /** Whether each does nothing but return its field. False if there is no class file to read. */
  public static boolean arePlain(Class<?> record) {
    ClassFile file = ClassFile.read(record.getClassLoader(), ClassFile.nameOf(record));
    return file != null
        && file.fields.entrySet().stream()
            .filter(field -> !Modifier.isStatic(field.getValue().flags()))
            .allMatch(field -> hasPlainAccessor(file, field.getKey()));
  }

  /** Any other method of that name without parameters is a bridge to the accessor. */
  private static boolean hasPlainAccessor(ClassFile file, String field) {
    return file.code.entrySet().stream()
        .filter(method -> method.getKey().startsWith(field + "()"))
        .anyMatch(method -> returnsField(file, method.getValue(), field));
  }

  private static boolean returnsField(ClassFile file, ByteBuffer code, String field) {
    return code.limit() == GETTER_BYTES
        && (code.get(0) & 0xff) == Opcodes.ALOAD_0
        && (code.get(1) & 0xff) == Opcodes.GETFIELD
        && file.member(code, 1).name().equals(field);
  }
}
