package dev.statecast.internal.construct;

import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the 5 in {@code int speed = 5} from a class file. No object shows it if every constructor
 * then assigns the field.
 */
final class ConstantInitializers {
  /** What the instructions from {@link Opcodes#ICONST_M1} on push. */
  private static final List<Object> SMALL_NUMBERS =
      List.of(-1, 0, 1, 2, 3, 4, 5, 0L, 1L, 0f, 1f, 2f, 0d, 1d);

  private ConstantInitializers() {}

  /** A number, a string or an enum's constant; null if the field starts as none of those. */
  static @Nullable Object valueOf(Field field) {
    Class<?> owner = field.getDeclaringClass();
    ClassFile file = ClassFile.read(owner.getClassLoader(), owner.getName().replace('.', '/'));
    if (file == null) {
      return null;
    }
    // An initializer is copied to the start of each constructor that calls no other of its class.
    Set<@Nullable Object> values = new HashSet<>();
    file.code.forEach(
        (method, code) -> {
          if (method.startsWith("<init>") && file.sets(code, field.getName())) {
            values.add(firstStored(file, code, field));
          }
        });
    return values.size() == 1 ? values.iterator().next() : null;
  }

  /** Null unless the field is first set by loading {@code this}, a constant, and perhaps a box. */
  private static @Nullable Object firstStored(ClassFile file, ByteBuffer code, Field field) {
    Object value = null;
    boolean followsThis = false;
    for (int at = 0; at < code.limit(); at += Opcodes.length(code, at)) {
      int opcode = code.get(at) & 0xff;
      if (opcode == Opcodes.PUTFIELD && file.member(code, at).name().equals(field.getName())) {
        break;
      } else if (opcode != Opcodes.INVOKESTATIC || !boxes(file.member(code, at))) {
        value = followsThis ? constant(file, code, at, field.getType()) : null;
      }
      followsThis = opcode == Opcodes.ALOAD_0;
    }
    return value instanceof Integer number ? narrowed(number, field.getType()) : value;
  }

  private static boolean boxes(ClassFile.Member method) {
    return method.owner().matches("java/lang/(?!String)\\w+")
        && method.name().equals("valueOf")
        && method.descriptor().charAt(2) == ')';
  }

  private static @Nullable Object constant(ClassFile file, ByteBuffer code, int at, Class<?> type) {
    int opcode = code.get(at) & 0xff;
    return switch (opcode) {
      case Opcodes.BIPUSH -> (int) code.get(at + 1);
      case Opcodes.SIPUSH -> (int) code.getShort(at + 1);
      case Opcodes.LDC -> file.constant(code.get(at + 1) & 0xff);
      case Opcodes.LDC_W, Opcodes.LDC2_W -> file.constant(code.getChar(at + 1));
      case Opcodes.GETSTATIC -> enumConstant(type, file.member(code, at));
      default -> {
        int index = opcode - Opcodes.ICONST_M1;
        yield index >= 0 && index < SMALL_NUMBERS.size() ? SMALL_NUMBERS.get(index) : null;
      }
    };
  }

  private static @Nullable Object enumConstant(Class<?> type, ClassFile.Member read) {
    if (!type.isEnum() || !read.owner().replace('/', '.').equals(type.getName())) {
      return null;
    }
    return Arrays.stream(Objects.requireNonNull(type.getEnumConstants()))
        .filter(each -> ((Enum<?>) each).name().equals(read.name()))
        .findFirst()
        .orElse(null);
  }

  /** The JVM computes with ints for all smaller types. */
  private static Object narrowed(int number, Class<?> type) {
    Class<?> boxed =
        type.isPrimitive() ? Objects.requireNonNull(Placeholders.zero(type)).getClass() : type;
    return Stream.<Object>of(number != 0, (byte) number, (short) number, (char) number)
        .filter(boxed::isInstance)
        .findFirst()
        .orElse(number);
  }
}
