package dev.statecast.internal.construct;

import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a field's initializer from its class file, since no object shows it if every constructor
 * then assigns the field. It knows constants, static members and {@code new}.
 */
final class Initializers {
  /** An expression that can be evaluated any number of times. */
  interface Expression {
    @Nullable Object evaluate() throws ReflectiveOperationException;
  }

  /** What the instructions from {@link Opcodes#ICONST_M1} on push. */
  private static final List<Object> SMALL_NUMBERS =
      List.of(-1, 0, 1, 2, 3, 4, 5, 0L, 1L, 0f, 1f, 2f, 0d, 1d);

  private final ClassFile file;
  private final @Nullable ClassLoader loader;

  /** What has been pushed on {@code this}; null after an instruction that is not known. */
  private @Nullable List<Expression> stack;

  private Initializers(ClassFile file, @Nullable ClassLoader loader) {
    this.file = file;
    this.loader = loader;
  }

  /** Null if the field has none, or one that does more. */
  static @Nullable Expression of(Field field) {
    ClassLoader loader = field.getDeclaringClass().getClassLoader();
    ClassFile file = ClassFile.read(loader, ClassFile.nameOf(field.getDeclaringClass()));
    if (file == null) {
      return null;
    }
    Expression found = null;
    // It is copied into each constructor that calls its superclass's.
    for (String method : file.code.keySet()) {
      ByteBuffer code = Objects.requireNonNull(file.code.get(method));
      int start = method.startsWith("<init>") ? afterSuper(file, code) : -1;
      if (start >= 0) {
        found = new Initializers(file, loader).firstStored(code, start, field);
        if (found == null) {
          return null;
        }
      }
    }
    return found;
  }

  /** The offset after {@code super(...)}; -1 in a constructor that calls {@code this(...)}. */
  private static int afterSuper(ClassFile file, ByteBuffer code) {
    int unconstructed = 0;
    for (int at = 0; at < code.limit(); at += Opcodes.length(code, at)) {
      int opcode = code.get(at) & 0xff;
      if (opcode == Opcodes.NEW) {
        unconstructed++;
      } else if (opcode == Opcodes.INVOKESPECIAL && unconstructed-- == 0) {
        return file.member(code, at).owner().equals(file.name) ? -1 : at + Opcodes.length(code, at);
      }
    }
    return -1;
  }

  private @Nullable Expression firstStored(ByteBuffer code, int start, Field field) {
    for (int at = start; at < code.limit(); at += Opcodes.length(code, at)) {
      int opcode = code.get(at) & 0xff;
      if (opcode == Opcodes.PUTFIELD && file.member(code, at).name().equals(field.getName())) {
        return stack != null && stack.size() == 1 ? as(field.getType(), stack.get(0)) : null;
      } else if (opcode == Opcodes.ALOAD_0) {
        stack = new ArrayList<>();
      } else if (Opcodes.loadsVariable(opcode)) {
        // The initializers are over, and this is the constructor's own code.
        return null;
      } else if (stack != null && !step(stack, code, at, opcode)) {
        stack = null;
      }
    }
    return null;
  }

  /** Returns false for an instruction that is not known. */
  private boolean step(List<Expression> pushed, ByteBuffer code, int at, int opcode) {
    switch (opcode) {
      case Opcodes.NEW, Opcodes.DUP -> {
        // The constructor's call stands for both.
        return true;
      }
      case Opcodes.GETSTATIC -> {
        ClassFile.Member field = file.member(code, at);
        return pushed.add(
            () -> Access.open(ownerOf(field).getDeclaredField(field.name())).get(null));
      }
      case Opcodes.INVOKESTATIC, Opcodes.INVOKESPECIAL -> {
        ClassFile.Member method = file.member(code, at);
        return (opcode == Opcodes.INVOKESTATIC || method.name().equals("<init>"))
            && call(pushed, method);
      }
      default -> {
        Object constant = constant(code, at, opcode);
        return constant != null && pushed.add(() -> constant);
      }
    }
  }

  private @Nullable Object constant(ByteBuffer code, int at, int opcode) {
    int index = opcode - Opcodes.ICONST_M1;
    return switch (opcode) {
      case Opcodes.BIPUSH -> Integer.valueOf(code.get(at + 1));
      case Opcodes.SIPUSH -> Integer.valueOf(code.getShort(at + 1));
      case Opcodes.LDC -> file.constant(code.get(at + 1) & 0xff);
      case Opcodes.LDC_W, Opcodes.LDC2_W -> file.constant(code.getChar(at + 1));
      default -> index >= 0 && index < SMALL_NUMBERS.size() ? SMALL_NUMBERS.get(index) : null;
    };
  }

  private boolean call(List<Expression> pushed, ClassFile.Member method) {
    Class<?>[] types;
    try {
      types = MethodType.fromMethodDescriptorString(method.descriptor(), loader).parameterArray();
    } catch (TypeNotPresentException ofAnotherFieldsLibrary) {
      return false;
    }
    if (types.length > pushed.size()) {
      return false;
    }
    List<Expression> top = pushed.subList(pushed.size() - types.length, pushed.size());
    List<Expression> arguments = new ArrayList<>(top);
    top.clear();
    return pushed.add(
        () -> {
          @Nullable Object[] values = new Object[types.length];
          for (int i = 0; i < values.length; i++) {
            values[i] = as(types[i], arguments.get(i)).evaluate();
          }
          return method.name().equals("<init>")
              ? Access.open(ownerOf(method).getDeclaredConstructor(types)).newInstance(values)
              : Access.open(ownerOf(method).getDeclaredMethod(method.name(), types))
                  .invoke(null, values);
        });
  }

  private Class<?> ownerOf(ClassFile.Member member) throws ClassNotFoundException {
    return Class.forName(member.owner().replace('/', '.'), false, loader);
  }

  /** The JVM computes with ints for all smaller types. */
  private static Expression as(Class<?> type, Expression expression) {
    return () -> {
      Object value = expression.evaluate();
      Object zero = Placeholders.zero(type);
      return zero != null && value instanceof Integer number
          ? Stream.<Object>of(
                  number != 0, number.byteValue(), number.shortValue(), (char) number.intValue())
              .filter(zero.getClass()::isInstance)
              .findFirst()
              .orElse(number)
          : value;
    };
  }
}
