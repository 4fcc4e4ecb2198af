package dev.statecast.internal.construct;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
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

  /** The local variables that have been stored in a field. */
  private final Set<Integer> inFields = new HashSet<>();

  private final @Nullable ClassLoader loader;
  private final ClassFile file;
  private final int depth;
  private Origin top = Origin.UNKNOWN;
  private Origin returned = Origin.NEW;
  private int unconstructed;

  /**
   * Whether the current expression has read something shared, and whether it has read a parameter.
   */
  private boolean usesShared;

  private boolean usesParameter;

  /** The local variable that the last instruction has loaded, or -1. */
  private int loaded = -1;

  /** Whether the top of the stack is in one of the owner's fields already. */
  private boolean isInField;

  /** Whether {@code this(...)} or {@code super(...)} may be given a constant. */
  private boolean passesShared;

  private OriginTrace(@Nullable ClassLoader loader, ClassFile file, ByteBuffer code, int depth) {
    this.loader = loader;
    this.file = file;
    this.depth = depth;
    for (int at = 0; at < code.limit(); at += Opcodes.length(code, at)) {
      top = top.or(atJumpTargets.getOrDefault(at, Origin.NEW));
      int opcode = code.get(at) & 0xff;
      top = step(code, at, opcode);
      isInField = opcode == Opcodes.PUTFIELD || (opcode == Opcodes.GETFIELD && loaded == 0);
      loaded = local(code, at, Opcodes.ALOAD, Opcodes.ALOAD_0);
      usesParameter |= depth == 0 && loaded > 0 && !locals.containsKey(loaded);
      usesShared |= top == Origin.SHARED;
    }
  }

  /**
   * What a final field starts as, in the objects of a class that declares or inherits it; null
   * where class files cannot be read.
   */
  static @Nullable Origin of(Class<?> type, Class<?> declarer, String field) {
    Origin origin = Origin.NEW;
    boolean passesShared = false;
    for (Class<?> level = type; level != declarer.getSuperclass(); level = level.getSuperclass()) {
      ClassFile file = ClassFile.read(level.getClassLoader(), level.getName().replace('.', '/'));
      if (file == null) {
        return null;
      }
      for (Map.Entry<String, ByteBuffer> method : file.code.entrySet()) {
        if (method.getKey().startsWith("<init>")) {
          OriginTrace trace = new OriginTrace(level.getClassLoader(), file, method.getValue(), 0);
          passesShared |= trace.passesShared;
          origin =
              level == declarer ? origin.or(trace.stored.getOrDefault(field, Origin.NEW)) : origin;
        }
      }
    }
    return origin == Origin.UNKNOWN && passesShared ? Origin.SHARED : origin;
  }

  /** Returns the origin of the top of the stack after an instruction. */
  private Origin step(ByteBuffer code, int at, int opcode) {
    switch (opcode) {
      case Opcodes.ACONST_NULL, Opcodes.NEWARRAY, Opcodes.ANEWARRAY, Opcodes.MULTIANEWARRAY -> {
        return Origin.NEW;
      }
      case Opcodes.AALOAD -> {
        return Origin.SHARED;
      }
      case Opcodes.GETSTATIC -> {
        boolean isPrimitive = file.member(code.getChar(at + 1)).descriptor().length() == 1;
        return isPrimitive ? Origin.UNKNOWN : Origin.SHARED;
      }
      case Opcodes.GETFIELD -> {
        return usesParameter ? Origin.SHARED : top.or(Origin.UNKNOWN);
      }
      case Opcodes.CHECKCAST -> {
        return top;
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
      case Opcodes.PUTFIELD -> {
        Origin value = take();
        stored.merge(
            file.member(code.getChar(at + 1)).name(),
            isInField || inFields.contains(loaded) ? Origin.SHARED : value,
            Origin::or);
        if (loaded > 0) {
          inFields.add(loaded);
        }
      }
      case Opcodes.ARETURN -> returned = returned.or(take());
      case Opcodes.POP -> take();
      default -> {
        return useLocal(code, at, opcode);
      }
    }
    return Origin.UNKNOWN;
  }

  private Origin useLocal(ByteBuffer code, int at, int opcode) {
    int written = local(code, at, Opcodes.ASTORE, Opcodes.ASTORE_0);
    if (written >= 0) {
      // Never NEW: a parameter that one branch replaces is still the parameter in the other.
      locals.merge(written, take().or(Origin.UNKNOWN), Origin::or);
    } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
      // An array's initializer ends with a store into it.
      return Origin.NEW;
    }
    return locals.getOrDefault(local(code, at, Opcodes.ALOAD, Opcodes.ALOAD_0), Origin.UNKNOWN);
  }

  /** The variable of an instruction that has a long form and four short ones; -1 for another. */
  private static int local(ByteBuffer code, int at, int longForm, int firstShortForm) {
    int opcode = code.get(at) & 0xff;
    if (opcode == longForm) {
      return code.get(at + 1) & 0xff;
    }
    return opcode >= firstShortForm && opcode < firstShortForm + 4 ? opcode - firstShortForm : -1;
  }

  /** Ends an expression. */
  private Origin take() {
    usesShared = false;
    usesParameter = false;
    return top;
  }

  private Origin call(ClassFile.Member method, int opcode) {
    if (method.name().equals("<init>")) {
      if (unconstructed == 0) {
        passesShared |= usesShared;
        take();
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
    return usesShared || usesParameter ? Origin.SHARED : result;
  }
}
