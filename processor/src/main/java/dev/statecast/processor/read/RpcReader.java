package dev.statecast.processor.read;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Member;
import dev.statecast.processor.check.Findings;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import dev.statecast.processor.model.Numbering;
import dev.statecast.processor.model.Rpc;
import dev.statecast.processor.shape.Api;
import dev.statecast.processor.shape.ValueShape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Reads and checks the RPCs and the predicted methods that one marked class declares. */
public final class RpcReader {
  /** Keeps the initializer of the stubs' class within the limit of a class file. */
  private static final int MAX_RPCS = 500;

  private final Mirrors mirrors;
  private final Numbering numbering;
  private final ParameterNames parameterNames;
  private final Usage usage;
  private final ShapeReader shapes;
  private final Findings findings;
  private final TypeElement owner;

  RpcReader(
      Mirrors mirrors,
      Numbering numbering,
      ParameterNames parameterNames,
      Usage usage,
      ShapeReader shapes,
      Findings findings,
      TypeElement owner) {
    this.mirrors = mirrors;
    this.numbering = numbering;
    this.parameterNames = parameterNames;
    this.usage = usage;
    this.shapes = shapes;
    this.findings = findings;
    this.owner = owner;
  }

  /** In the order of their names. */
  List<Rpc> read() {
    List<ExecutableElement> methods = new ArrayList<>(markedIn(owner));
    methods.sort(Comparator.comparing(method -> method.getSimpleName().toString()));
    if (methods.size() > MAX_RPCS) {
      findings.add(owner, Problem.TOO_MANY_RPCS, owner, methods.size(), MAX_RPCS);
    }
    Map<String, ExecutableElement> byName = new HashMap<>();
    List<Rpc> rpcs = new ArrayList<>();
    for (ExecutableElement method : methods) {
      ExecutableElement namesake = byName.putIfAbsent(method.getSimpleName().toString(), method);
      if (namesake == null) {
        findings.attempt(method, () -> rpcs.add(read(method)));
      } else if (isPredicted(method) || isPredicted(namesake)) {
        findings.add(method, Problem.OVERLOADED_PREDICTED, owner, method.getSimpleName());
      } else {
        findings.add(method, Problem.OVERLOADED_RPC, owner, method.getSimpleName());
      }
    }
    return List.copyOf(rpcs);
  }

  /** For each member such as {@code Hero$pay.arg1}, its parameter's name if the compiler has it. */
  public static Map<String, String> parameterNames(TypeElement owner) {
    Map<String, String> names = new HashMap<>();
    for (ExecutableElement method : markedIn(owner)) {
      List<? extends VariableElement> parameters = method.getParameters();
      int skipped = takesCaller(method) ? 1 : 0;
      for (int i = skipped; i < skipped + sent(method).size(); i++) {
        String name = parameters.get(i).getSimpleName().toString();
        // Compilers make up arg0, arg1 and so on for a class file without names.
        if (!name.equals("arg" + i)) {
          names.put(nameOf(owner, method) + "." + argument(i - skipped), name);
        }
      }
    }
    return names;
  }

  /**
   * The index of the parameter that a member such as {@code arg1} stands for; -1 for the result.
   */
  static int parameterOf(ExecutableElement method, String member) {
    for (int i = 0; i < sent(method).size(); i++) {
      if (argument(i).equals(member)) {
        return i + (takesCaller(method) ? 1 : 0);
      }
    }
    return -1;
  }

  private static String nameOf(TypeElement owner, ExecutableElement method) {
    return GeneratedClasses.stem(owner) + "$" + method.getSimpleName();
  }

  private static String argument(int index) {
    return "arg" + (index + 1);
  }

  private static boolean takesCaller(ExecutableElement method) {
    return !isPredicted(method)
        && !method.getParameters().isEmpty()
        && isConnection(method.getParameters().get(0).asType());
  }

  /** The parameters that travel: all but an RPC's caller and a predicted method's step. */
  private static List<? extends VariableElement> sent(ExecutableElement method) {
    List<? extends VariableElement> all = method.getParameters();
    return isPredicted(method)
        ? all.subList(0, Math.max(0, all.size() - 1))
        : all.subList(takesCaller(method) ? 1 : 0, all.size());
  }

  private Rpc read(ExecutableElement method) {
    checkSignature(method);
    String stem = GeneratedClasses.stem(owner);
    String name = nameOf(owner, method);
    Attributes attributes = attributes(method, stem);

    boolean takesCaller = takesCaller(method);
    // Class files lack the names of parameters, so the members go by position.
    Map<String, ValueShape> values = new LinkedHashMap<>();
    for (VariableElement parameter : sent(method)) {
      values.put(argument(values.size()), shapeOf(method, parameter.asType()));
    }
    if (hasResult(method)) {
      values.put(Member.RESULT, shapeOf(method, method.getReturnType()));
    }

    List<Member> members = new ArrayList<>();
    Map<String, Integer> numbers = numbering.number(name, values.keySet());
    values.forEach(
        (member, shape) ->
            members.add(
                new Member(
                    member,
                    Objects.requireNonNull(numbers.get(member)),
                    shape.wire(),
                    Attributes.NONE)));
    Declaration declaration = new Declaration(Declaration.Kind.RPC, name, 0, attributes, members);
    List<String> byIndex = declaration.members().stream().map(Member::name).toList();
    List<Rpc.Value> arguments = new ArrayList<>();
    List<String> declared = parameterNames.of(method);
    values.forEach(
        (member, shape) -> {
          int position = arguments.size() + (takesCaller ? 1 : 0);
          String shown =
              declared == null || member.equals(Member.RESULT) ? member : declared.get(position);
          arguments.add(new Rpc.Value(shown, byIndex.indexOf(member), shape));
        });
    Rpc.Value result = hasResult(method) ? arguments.remove(arguments.size() - 1) : null;
    return new Rpc(
        declaration,
        usage.call(method, List.of(owner)),
        takesCaller,
        method.isVarArgs(),
        List.copyOf(arguments),
        result);
  }

  private void checkSignature(ExecutableElement method) {
    if (isPredicted(method)) {
      new PredictedSignature(mirrors, owner, method).check();
    } else if (Mirrors.is(method, Modifier.STATIC)) {
      findings.add(method, Problem.STATIC_RPC, method);
    }
    List<TypeElement> lineage = Mirrors.lineage(owner);
    for (TypeElement ancestor : lineage.subList(1, lineage.size())) {
      for (ExecutableElement above : markedIn(ancestor)) {
        if (!mirrors.elements().overrides(method, above, owner)) {
          continue;
        } else if (isPredicted(method) != isPredicted(above)) {
          throw new Mistake(Problem.PREDICTED_RPC, method);
        }
        Problem repeated = isPredicted(method) ? Problem.REPEATED_PREDICTED : Problem.REPEATED_RPC;
        throw new Mistake(repeated, method, ancestor);
      }
    }
    if (!method.getTypeParameters().isEmpty()) {
      throw new Mistake(Problem.GENERIC_RPC, method);
    }
  }

  private Attributes attributes(ExecutableElement method, String stem) {
    String to =
        isPredicted(method) ? Attributes.STEP : Mark.RPC.constant(method, "value", "AUTHORITY");
    Attributes attributes = Attributes.NONE.with(Attributes.CLASS, stem).with(Attributes.TO, to);
    if (hasResult(method) && to.equals("OBSERVERS")) {
      findings.add(
          method,
          Problem.RPC_RESULT,
          method,
          "it may have any number of observers",
          "send it To.OWNER");
    }
    if (!Mark.RPC.value(method, "reliable", Boolean.class, true)) {
      attributes = attributes.with(Attributes.RELIABLE, "false");
      if (hasResult(method)) {
        findings.add(
            method,
            Problem.RPC_RESULT,
            method,
            "the call may be dropped",
            "remove reliable = false");
      }
    }
    if (Mark.RPC.value(method, "anyone", Boolean.class, false)) {
      attributes = attributes.with(Attributes.ANYONE, "true");
      if (!to.equals("AUTHORITY")) {
        findings.add(method, Problem.RPC_ANYONE, method, to);
      }
    }
    return attributes.withFormerNames(
        FormerNames.of(method, Mark.RPC, Mark.PREDICTED).stream()
            .map(former -> stem + "$" + former)
            .toList());
  }

  private ValueShape shapeOf(ExecutableElement method, TypeMirror type) {
    if (isPredicted(method)) {
      return new PredictedSignature(mirrors, owner, method).input(type, shapes);
    } else if (isConnection(type)) {
      throw new Mistake(Problem.MISPLACED_CONNECTION, method);
    }
    return shapes.read(method, type);
  }

  static List<ExecutableElement> markedIn(TypeElement type) {
    return ElementFilter.methodsIn(type.getEnclosedElements()).stream()
        .filter(Mark::isNumberedMethod)
        .toList();
  }

  private static boolean isPredicted(ExecutableElement method) {
    return Mark.PREDICTED.isOn(method);
  }

  private static boolean hasResult(ExecutableElement method) {
    return method.getReturnType().getKind() != TypeKind.VOID;
  }

  private static boolean isConnection(TypeMirror type) {
    return type.getKind() == TypeKind.DECLARED
        && Mirrors.name((DeclaredType) type).equals(Api.CONNECTION.canonicalName());
  }
}
