package dev.statecast.processor.read;

import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.check.Findings;
import dev.statecast.processor.model.JavaFacts;
import dev.statecast.processor.model.Summary;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Walks each member's wire type beside its Java type. It reads only what class files have too, so
 * an incremental build finds the same as a clean one.
 */
public final class JavaFactsReader {
  private record Use(Declaration declaration, DeclaredType type) {}

  private final Mirrors mirrors;
  private final Libraries libraries;
  private final ParameterNames parameterNames;
  private final Description description;
  private final Function<String, List<Integer>> topClassesWithin;
  private final Element anchor;
  private final JavaFacts facts = new JavaFacts(new HashSet<>(), new HashMap<>(), new HashMap<>());
  private final Map<String, List<Integer>> topClasses = new HashMap<>();

  /** By a declaration's name, those of the module that has generated its code. */
  private final Map<String, Adapters> adapters = new HashMap<>();

  private final Set<String> seen = new HashSet<>();
  private final Deque<Use> open = new ArrayDeque<>();

  /** {@code topClassesWithin} is given the qualified name of a class or an interface. */
  public JavaFactsReader(
      Mirrors mirrors,
      ParameterNames parameterNames,
      Description description,
      Function<String, List<Integer>> topClassesWithin,
      Element anchor) {
    this.mirrors = mirrors;
    this.libraries = new Libraries(mirrors);
    this.parameterNames = parameterNames;
    this.description = description;
    this.topClassesWithin = topClassesWithin;
    this.anchor = anchor;
  }

  /** {@code all} are the schema's classes, events and structs. */
  public JavaFacts read(List<Summary> all) {
    all.forEach(this::noteAdapters);
    for (Summary summary : all.stream().filter(each -> !each.isStruct()).toList()) {
      TypeElement type = Objects.requireNonNull(mirrors.find(summary.source().canonicalName()));
      open.add(new Use(summary.declaration(), (DeclaredType) type.asType()));
      summary.rpcs().forEach(rpc -> readRpc(rpc, type, summary.methodOf(rpc)));
    }
    while (!open.isEmpty()) {
      readMembers(open.remove());
    }
    return facts;
  }

  private void noteAdapters(Summary summary) {
    Adapters used = new Adapters(mirrors);
    // Another module's may be for a class that this one's class path lacks.
    Findings ignored = new Findings();
    summary.adapters().stream()
        .map(mirrors::find)
        .filter(Objects::nonNull)
        .forEach(adapter -> ignored.attempt(adapter, () -> used.add(adapter.asType())));
    summary.description().declarations().forEach(each -> adapters.putIfAbsent(each.name(), used));
  }

  private void readRpc(Declaration rpc, TypeElement owner, String name) {
    for (ExecutableElement method : RpcReader.markedIn(owner)) {
      if (!method.getSimpleName().contentEquals(name)) {
        continue;
      }
      List<String> names = parameterNames.of(method);
      for (Member member : rpc.members()) {
        int index = RpcReader.parameterOf(method, member.name());
        walk(rpc, member, index < 0 ? method.getReturnType() : typeOfParameter(method, index));
        if (index >= 0 && names != null) {
          facts.parameters().put(JavaFacts.key(rpc, member), names.get(index));
        }
      }
    }
  }

  private static TypeMirror typeOfParameter(ExecutableElement method, int index) {
    return method.getParameters().get(index).asType();
  }

  private void readMembers(Use use) {
    if (Mirrors.is(Mirrors.element(use.type), Modifier.ABSTRACT)) {
      facts.abstractTypes().add(use.declaration.name());
    }
    for (Member member : use.declaration.members()) {
      // A union's cases, and a struct's subclasses among them, are classes and not members.
      boolean isCase =
          use.declaration.kind() == Declaration.Kind.UNION || member.name().equals(Member.SUBCLASS);
      walk(use.declaration, member, isCase ? use.type : typeOf(use, member.name()));
    }
  }

  private @Nullable TypeMirror typeOf(Use use, String name) {
    TypeElement element = Mirrors.element(use.type);
    if (name.equals(Member.OUTER)) {
      return Objects.requireNonNull(element.getEnclosingElement()).asType();
    }
    boolean isActor = use.declaration.kind() == Declaration.Kind.CLASS;
    Element member =
        (isActor ? property(element, name) : field(element, name)).findFirst().orElse(null);
    if (member == null) {
      return null;
    }
    TypeMirror bounded = isActor ? Bounds.replaceIn(mirrors, element, member) : null;
    TypeMirror type = bounded != null ? bounded : mirrors.asMemberOf(use.type, member);
    return type instanceof ExecutableType getter ? getter.getReturnType() : type;
  }

  /** A namesake that does not travel may hide one of the {@code inheritedFields}. */
  private static Stream<? extends Element> property(TypeElement actor, String name) {
    if (Mark.REPLICATED.strings(actor, PropertyReader.INHERITED_FIELDS).contains(name)) {
      return fieldsNamed(name, Mirrors.lineage(actor).stream().skip(1));
    }
    return Stream.concat(
        ElementFilter.methodsIn(actor.getEnclosedElements()).stream()
            .filter(each -> Mark.PROPERTY.isOn(each) && PropertyReader.nameOf(each).equals(name)),
        fieldsNamed(name, Stream.of(actor)));
  }

  /** A record from a class file may show its accessors and not its fields. */
  private static Stream<? extends Element> field(TypeElement struct, String name) {
    return Stream.concat(
        fieldsNamed(name, Mirrors.lineage(struct).stream())
            .filter(each -> !Mirrors.is(each, Modifier.TRANSIENT)),
        struct.getRecordComponents().stream()
            .filter(each -> each.getSimpleName().contentEquals(name))
            .map(each -> each.getAccessor()));
  }

  private static Stream<VariableElement> fieldsNamed(String name, Stream<TypeElement> classes) {
    return classes
        .flatMap(each -> ElementFilter.fieldsIn(each.getEnclosedElements()).stream())
        .filter(each -> !Mirrors.is(each, Modifier.STATIC))
        .filter(each -> each.getSimpleName().contentEquals(name));
  }

  private void walk(Declaration owner, Member member, @Nullable TypeMirror type) {
    List<List<Integer>> targets = new ArrayList<>();
    walk(member.requireType(), type, Objects.requireNonNull(adapters.get(owner.name())), targets);
    facts.targets().put(JavaFacts.key(owner, member), targets);
  }

  private void walk(
      WireType wire, @Nullable TypeMirror declared, Adapters own, List<List<Integer>> targets) {
    TypeMirror type = declared == null ? null : adapted(Bounds.upper(declared), own);
    if (wire.kind() == WireType.Kind.ACTOR) {
      TypeMirror bound = type == null ? null : mirrors.types().erasure(type);
      targets.add(
          bound != null && bound.getKind() == TypeKind.DECLARED
              ? topClasses.computeIfAbsent(Mirrors.name((DeclaredType) bound), topClassesWithin)
              : List.of());
    } else if (wire.kind() == WireType.Kind.STRUCT || wire.kind() == WireType.Kind.UNION) {
      reach(description.require(wire), type);
    }
    List<? extends TypeMirror> arguments = argumentsOf(type);
    for (int i = 0; i < wire.arguments().size(); i++) {
      boolean fits = arguments.size() == wire.arguments().size();
      walk(wire.arguments().get(i), fits ? arguments.get(i) : null, own, targets);
    }
  }

  /** {@code type} is the declaration's Java type, or one above or below it. */
  private void reach(Declaration declaration, @Nullable TypeMirror type) {
    TypeElement element = mirrors.find(Member.classOf(declaration.name()));
    if (element == null || !seen.add(declaration.name())) {
      return;
    }
    DeclaredType exact = null;
    if (type != null && type.getKind() == TypeKind.DECLARED) {
      DeclaredType asBase =
          mirrors.supertypes(element.asType()).get(Mirrors.name((DeclaredType) type));
      exact =
          asBase == null
              ? mirrors.supertypes(type).get(Mirrors.name(element))
              : below(element, asBase, type);
    }
    open.add(new Use(declaration, exact != null ? exact : (DeclaredType) element.asType()));
  }

  /** A subclass's variable that its parent's arguments do not fix stands for its bound. */
  private @Nullable DeclaredType below(TypeElement subclass, DeclaredType asBase, TypeMirror base) {
    Map<Element, TypeMirror> bindings = new HashMap<>();
    if (!mirrors.unify(asBase, base, bindings)) {
      return null;
    }
    TypeMirror[] arguments =
        subclass.getTypeParameters().stream()
            .map(
                each ->
                    bindings.containsKey(each)
                        ? bindings.get(each)
                        : Bounds.argument(mirrors.types(), each))
            .toArray(TypeMirror[]::new);
    return mirrors.types().getDeclaredType(subclass, arguments);
  }

  private TypeMirror adapted(TypeMirror type, Adapters own) {
    Adapters.Match match = own.find(type);
    if (match == null
        && type.getKind() == TypeKind.DECLARED
        && libraries.serves(Mirrors.element(type), anchor)) {
      match = libraries.adapterFor(type);
    }
    return match == null ? type : match.wire();
  }

  /** None for a type whose adapter is not on the class path. */
  private static List<? extends TypeMirror> argumentsOf(@Nullable TypeMirror type) {
    if (type != null && type.getKind() == TypeKind.ARRAY) {
      return List.of(((ArrayType) type).getComponentType());
    }
    boolean isJdks =
        type != null
            && type.getKind() == TypeKind.DECLARED
            && Mirrors.name((DeclaredType) type).startsWith("java.");
    return isJdks ? ((DeclaredType) Objects.requireNonNull(type)).getTypeArguments() : List.of();
  }
}
