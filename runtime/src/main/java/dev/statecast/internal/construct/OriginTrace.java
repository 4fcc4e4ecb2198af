package dev.statecast.internal.construct;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a method, which follows where the top of its stack comes from. It tells a final
 * field's own object, which may be filled, from a constant, which may not. In doubt it leans toward
 * the constant.
 */
final class OriginTrace {
  /** How deep calls are followed. */
  private static final int MAX_DEPTH = 4;

  /**
   * The JDK's methods that return their argument, or a view of it. Its others return a new value.
   */
  private static final Pattern PASSES_ON =
      Pattern.compile("asList|asLifoQueue|newSetFromMap|(requireNonNull|synchronized|checked).*");

  private final Map<String, Origin> stored = new HashMap<>();
  private final Map<Integer, Origin> locals = new HashMap<>();
  private final Map<Integer, Origin> atJumpTargets = new HashMap<>();
  private final @Nullable ClassLoader loader;
  private final ClassFile file;
  private final int depth;
  private Origin top = Origin.UNKNOWN;
  private Origin returned = Origin.NEW;
  private int unconstructed;

  /** Whether the current expression has read a constant. */
  private boolean usesConstant;

  /** Whether {@code this(...)} or {@code super(...)} may be given a constant. */
  private boolean passesConstant;

  private OriginTrace(@Nullable ClassLoader loader, ClassFile file, ByteBuffer code, int depth) {
    this.loader = loader;
    this.file = file;
    this.depth = depth;
    for (int at = 0; at < code.limit(); at += Opcodes.length(code, at)) {
      top = top.or(atJumpTargets.getOrDefault(at, Origin.NEW));
      top = step(code, at, code.get(at) & 0xff);
      usesConstant |= top == Origin.CONSTANT;
    }
  }

  /**
   * What a final field starts as, in the objects of a class that declares or inherits it; null
   * where class files cannot be read.
   */
  static @Nullable Origin of(Class<?> type, Class<?> declarer, String field) {
    Origin origin = Origin.NEW;
    boolean passesConstant = false;
    for (Class<?> level = type; level != declarer.getSuperclass(); level = level.getSuperclass()) {
      ClassFile file = ClassFile.read(level.getClassLoader(), level.getName().replace('.', '/'));
      if (file == null) {
        return null;
      }
      for (Map.Entry<String, ByteBuffer> method : file.code.entrySet()) {
        if (method.getKey().startsWith("<init>")) {
          OriginTrace trace = new OriginTrace(level.getClassLoader(), file, method.getValue(), 0);
          passesConstant |= trace.passesConstant;
          origin =
              level == declarer ? origin.or(trace.stored.getOrDefault(field, Origin.NEW)) : origin;
        }
      }
    }
    return origin == Origin.UNKNOWN && passesConstant ? Origin.CONSTANT : origin;
  }

  /** Returns the origin of the top of the stack after an instruction. */
  private Origin step(ByteBuffer code, int at, int opcode) {
    switch (opcode) {
      case Opcodes.ACONST_NULL, Opcodes.NEWARRAY, Opcodes.ANEWARRAY, Opcodes.MULTIANEWARRAY -> {
        return Origin.NEW;
      }
      case Opcodes.AALOAD -> {
        return Origin.CONSTANT;
      }
      case Opcodes.GETSTATIC -> {
        boolean isPrimitive = file.member(code.getChar(at + 1)).descriptor().length() == 1;
        return isPrimitive ? Origin.UNKNOWN : Origin.CONSTANT;
      }
      case Opcodes.GETFIELD, Opcodes.CHECKCAST -> {
        return opcode == Opcodes.GETFIELD ? top.or(Origin.UNKNOWN) : top;
      }
      case Opcodes.INVOKEVIRTUAL,
          Opcodes.INVOKESPECIAL,
          Opcodes.INVOKESTATIC,
          Opcodes.INVOKEINTERFACE -> {
        return call(file.member(code.getChar(at + 1)), opcode);
      }
      case Opcodes.NEW -> unconstructed++;
      // The arms of a conditional end with a jump.
      case Opcodes.GOTO -> atJumpTargets.merge(at + code.getShort(at + 1), top, Origin::or);
      case Opcodes.PUTFIELD ->
          stored.merge(file.member(code.getChar(at + 1)).name(), take(), Origin::or);
      case Opcodes.ARETURN -> returned = returned.or(take());
      case Opcodes.POP -> usesConstant = false;
      default -> {
        return useLocal(code, at, opcode);
      }
    }
    return Origin.UNKNOWN;
  }

  private Origin useLocal(ByteBuffer code, int at, int opcode) {
    if (opcode == Opcodes.ASTORE || (opcode >= Opcodes.ASTORE_0 && opcode < Opcodes.IASTORE)) {
      int local = opcode == Opcodes.ASTORE ? code.get(at + 1) : opcode - Opcodes.ASTORE_0;
      // Never NEW: a parameter that one branch replaces is still the parameter in the other.
      locals.merge(local, take().or(Origin.UNKNOWN), Origin::or);
    } else if (opcode == Opcodes.ALOAD
        || (opcode >= Opcodes.ALOAD_0 && opcode < Opcodes.ALOAD_0 + 4)) {
      int local = opcode == Opcodes.ALOAD ? code.get(at + 1) : opcode - Opcodes.ALOAD_0;
      return locals.getOrDefault(local, Origin.UNKNOWN);
    }
    // An array's initializer ends with a store into it.
    return opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE ? Origin.NEW : Origin.UNKNOWN;
  }

  /** Ends an expression. */
  private Origin take() {
    usesConstant = false;
    return top;
  }

  private Origin call(ClassFile.Member method, int opcode) {
    if (method.name().equals("<init>")) {
      if (unconstructed == 0) {
        passesConstant |= usesConstant;
        usesConstant = false;
      }
      unconstructed = Math.max(0, unconstructed - 1);
      return Origin.NEW;
    } else if (!method.descriptor().matches(".*\\)[L\\[].*")) {
      return Origin.UNKNOWN;
    } else if (opcode == Opcodes.INVOKESTATIC && method.owner().startsWith("java/util/")) {
      if (!PASSES_ON.matcher(method.name()).matches()) {
        return Origin.NEW;
      } else if (method.descriptor().matches("\\([^;]*;\\).*")) {
        return top;
      }
    }
    ClassFile other =
        depth < MAX_DEPTH && !method.owner().startsWith("java/")
            ? ClassFile.read(loader, method.owner())
            : null;
    ByteBuffer code = other == null ? null : other.code.get(method.name() + method.descriptor());
    Origin result =
        other == null || code == null
            ? Origin.UNKNOWN
            : new OriginTrace(loader, other, code, depth + 1).returned;
    if (result == Origin.NEW) {
      return opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE
          ? Origin.UNKNOWN
          : result;
    }
    return usesConstant ? Origin.CONSTANT : result;
  }
}
