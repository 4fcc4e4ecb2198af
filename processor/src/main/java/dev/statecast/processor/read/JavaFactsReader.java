package dev.statecast.processor.read;

import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.model.JavaFacts;
import dev.statecast.processor.model.SchemaModel;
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
  private final TypeSupport types;
  private final ParameterNames parameterNames;
  private final Description description;
  private final Function<String, List<Integer>> topClassesWithin;
  private final Element anchor;
  private final JavaFacts facts = new JavaFacts(new HashSet<>(), new HashMap<>(), new HashMap<>());
  private final Map<String, List<Integer>> topClasses = new HashMap<>();
  private final Set<String> seen = new HashSet<>();
  private final Deque<Use> open = new ArrayDeque<>();

  /** {@code topClassesWithin} is given the qualified name of a class or an interface. */
  public JavaFactsReader(
      Mirrors mirrors,
      TypeSupport types,
      ParameterNames parameterNames,
      Description description,
      Function<String, List<Integer>> topClassesWithin,
      Element anchor) {
    this.mirrors = mirrors;
    this.types = types;
    this.parameterNames = parameterNames;
    this.description = description;
    this.topClassesWithin = topClassesWithin;
    this.anchor = anchor;
  }

  public JavaFacts read(SchemaModel schema) {
    for (Summary summary :
        Stream.concat(schema.classes().values().stream(), schema.events().values().stream())
            .toList()) {
      TypeElement type = Objects.requireNonNull(mirrors.find(summary.source().canonicalName()));
      open.add(new Use(summary.declaration(), (DeclaredType) type.asType()));
      summary.rpcs().forEach(rpc -> readRpc(rpc, type, summary.methodOf(rpc)));
    }
    while (!open.isEmpty()) {
      readMembers(open.remove());
    }
    return facts;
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
      walk(use.declaration, member, isCase ? use.type : typeOf(use.type, member.name()));
    }
  }

  /** The type of the marked field or getter of this name, or else of the nearest such field. */
  private @Nullable TypeMirror typeOf(DeclaredType owner, String name) {
    TypeElement element = Mirrors.element(owner);
    if (name.equals(Member.OUTER)) {
      return Objects.requireNonNull(element.getEnclosingElement()).asType();
    }
    Stream<? extends Element> getters =
        ElementFilter.methodsIn(element.getEnclosedElements()).stream()
            .filter(each -> Mark.PROPERTY.isOn(each) && PropertyReader.nameOf(each).equals(name));
    Stream<? extends Element> fields =
        Mirrors.lineage(element).stream()
            .flatMap(each -> ElementFilter.fieldsIn(each.getEnclosedElements()).stream())
            .filter(each -> !Mirrors.is(each, Modifier.STATIC))
            .filter(each -> each.getSimpleName().contentEquals(name));
    // A record from a class file may show its accessors and not its fields.
    Stream<? extends Element> accessors =
        element.getRecordComponents().stream()
            .filter(each -> each.getSimpleName().contentEquals(name))
            .map(each -> each.getAccessor());
    return Stream.of(getters, fields, accessors)
        .flatMap(each -> each)
        .findFirst()
        .map(member -> mirrors.types().asMemberOf(owner, member))
        .map(type -> type instanceof ExecutableType getter ? getter.getReturnType() : type)
        .orElse(null);
  }

  private void walk(Declaration owner, Member member, @Nullable TypeMirror type) {
    List<List<Integer>> targets = new ArrayList<>();
    walk(member.requireType(), type, targets);
    facts.targets().put(JavaFacts.key(owner, member), targets);
  }

  private void walk(WireType wire, @Nullable TypeMirror declared, List<List<Integer>> targets) {
    TypeMirror type = declared == null ? null : adapted(Bounds.upper(declared));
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
      walk(wire.arguments().get(i), fits ? arguments.get(i) : null, targets);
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
              : mirrors.instantiate(element, asBase, type);
    }
    open.add(new Use(declaration, exact != null ? exact : (DeclaredType) element.asType()));
  }

  private TypeMirror adapted(TypeMirror type) {
    Adapters.Match match = types.adapters.find(type);
    if (match == null
        && type.getKind() == TypeKind.DECLARED
        && types.libraries.serves(Mirrors.element(type), anchor)) {
      match = types.libraries.adapterFor(type);
    }
    return match == null ? type : match.wire();
  }

  /** None for a type that another module's adapter has made a collection of. */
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
