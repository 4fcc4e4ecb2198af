package dev.statecast.internal.construct;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a method, which follows where the top of its stack comes from. It does not know
 * which value a call's result is part of, so any shared one in the same expression counts.
 */
final class OriginTrace {
  /**
   * The JDK's methods that return their argument, or a view of it. Its others return a new value.
   */
  private static final Pattern PASSES_ON =
      Pattern.compile("asList|asLifoQueue|newSetFromMap|(requireNonNull|synchronized|checked).*");

  /** By the names of the fields that the method sets. */
  final Map<String, Origin> stored = new HashMap<>();

  Origin returned = Origin.NEW;

  /** Whether {@code this(...)} or {@code super(...)} may be given something shared. */
  boolean passesShared;

  private final Origins origins;
  private final ClassFile file;
  private final Origin ofParameters;
  private final Map<Integer, Origin> locals = new HashMap<>(Map.of(0, Origin.OWN));
  private final Map<Integer, Origin> atJumpTargets = new HashMap<>();

  /** The field in which each local variable has been stored. */
  private final Map<Integer, ClassFile.Member> keptIn = new HashMap<>();

  private Origin top = Origin.NEW;

  /** The worst origin among the values that the current expression has read. */
  private Origin used = Origin.NEW;

  /** The local variable that the last instruction has loaded, or -1. */
  private int loaded = -1;

  /** The field that the last instruction has set, as in {@code a = b = new Value()}. */
  private ClassFile.@Nullable Member justSet;

  private int unconstructed;

  OriginTrace(Origins origins, ClassFile file, ByteBuffer code, Origin ofParameters) {
    this.origins = origins;
    this.file = file;
    this.ofParameters = ofParameters;
    for (int at = 0; at < code.limit(); at += Opcodes.length(code, at)) {
      top = top.or(atJumpTargets.getOrDefault(at, Origin.NEW));
      int opcode = code.get(at) & 0xff;
      top = step(code, at, opcode);
      used = used.or(top);
      loaded = local(code, at, Opcodes.ALOAD, Opcodes.ALOAD_0);
      justSet = opcode == Opcodes.PUTFIELD ? file.member(code, at) : null;
    }
  }

  /** Returns the origin of the top of the stack after an instruction. A primitive counts as new. */
  private Origin step(ByteBuffer code, int at, int opcode) {
    switch (opcode) {
      case Opcodes.AALOAD -> {
        return Origin.SHARED;
      }
      case Opcodes.CHECKCAST, Opcodes.DUP, Opcodes.DUP_X1 -> {
        return top;
      }
      case Opcodes.GETSTATIC, Opcodes.GETFIELD -> {
        ClassFile.Member field = file.member(code, at);
        if (field.descriptor().length() == 1) {
          return Origin.NEW;
        }
        return opcode == Opcodes.GETSTATIC ? Origin.SHARED : partOf(top).or(origins.ofField(field));
      }
      case Opcodes.INVOKEVIRTUAL,
          Opcodes.INVOKESPECIAL,
          Opcodes.INVOKESTATIC,
          Opcodes.INVOKEINTERFACE -> {
        return call(file.member(code, at), opcode);
      }
      case Opcodes.INVOKEDYNAMIC -> {
        return Origin.UNKNOWN;
      }
      case Opcodes.NEW -> unconstructed++;
      // The arms of a conditional end with a jump.
      case Opcodes.GOTO -> atJumpTargets.merge(at + code.getShort(at + 1), top, Origin::or);
      case Opcodes.PUTFIELD -> store(file.member(code, at));
      case Opcodes.ARETURN -> returned = returned.or(take());
      case Opcodes.POP -> take();
      default -> {
        return useLocal(code, at);
      }
    }
    return Origin.NEW;
  }

  private void store(ClassFile.Member field) {
    ClassFile.Member holder = justSet != null ? justSet : keptIn.get(loaded);
    Origin value = take();
    boolean isInAnother = holder != null && !holder.name().equals(field.name());
    stored.merge(
        field.name(),
        holder != null && isInAnother ? value.or(origins.ofField(holder)) : value,
        Origin::or);
    if (loaded > 0) {
      keptIn.putIfAbsent(loaded, field);
    }
  }

  private Origin useLocal(ByteBuffer code, int at) {
    int written = local(code, at, Opcodes.ASTORE, Opcodes.ASTORE_0);
    int read = local(code, at, Opcodes.ALOAD, Opcodes.ALOAD_0);
    if (written >= 0) {
      // A parameter that one branch replaces is still the parameter in the other.
      locals.merge(written, take(), Origin::or);
    }
    return read < 0 ? Origin.NEW : locals.computeIfAbsent(read, parameter -> ofParameters);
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
    used = Origin.NEW;
    return top;
  }

  /** The caller keeps what it has passed, so a part of an argument is shared. */
  private static Origin partOf(Origin whole) {
    return whole == Origin.PARAMETER ? Origin.SHARED : whole;
  }

  private Origin call(ClassFile.Member method, int opcode) {
    if (method.name().equals("<init>")) {
      if (unconstructed == 0) {
        passesShared |= used == Origin.SHARED;
        take();
      }
      unconstructed = Math.max(0, unconstructed - 1);
      return Origin.NEW;
    } else if (!method.descriptor().matches(".*\\)[L\\[].*") || method.name().equals("clone")) {
      return Origin.NEW;
    } else if (opcode == Opcodes.INVOKESTATIC && method.owner().startsWith("java/util/")) {
      if (!PASSES_ON.matcher(method.name()).matches()) {
        return Origin.NEW;
      }
      boolean hasOneArgument = method.descriptor().matches("\\([^;]*;\\).*");
      return hasOneArgument ? top : used;
    }
    Origin result = origins.ofResult(method, opcode == Opcodes.INVOKEVIRTUAL);
    return result == Origin.NEW ? result : result.or(partOf(used));
  }
}
