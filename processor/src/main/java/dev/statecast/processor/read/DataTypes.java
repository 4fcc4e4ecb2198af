package dev.statecast.processor.read;

import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Member;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import dev.statecast.processor.model.Numbering;
import dev.statecast.processor.model.RecordType;
import dev.statecast.processor.shape.RecordValue;
import dev.statecast.processor.shape.UnionValue;
import dev.statecast.processor.shape.ValueShape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** The shapes of the game's records, struct classes and sealed types. */
final class DataTypes {
  private final Mirrors mirrors;
  private final Numbering numbering;
  private final Usage usage;
  private final Reached reached;
  private final StructReader structs;
  private final Function<TypeMirror, ValueShape> shapes;

  /** The records that are being read, for those that contain themselves. */
  private final Set<String> open = new HashSet<>();

  DataTypes(
      Mirrors mirrors,
      Numbering numbering,
      Usage usage,
      Reached reached,
      StructReader structs,
      Function<TypeMirror, ValueShape> shapes) {
    this.mirrors = mirrors;
    this.numbering = numbering;
    this.usage = usage;
    this.reached = reached;
    this.structs = structs;
    this.shapes = shapes;
  }

  /** The type's shape, or null if it is none of these. */
  @Nullable ValueShape read(DeclaredType type) {
    TypeElement element = Mirrors.element(type);
    if (element.getKind() == ElementKind.RECORD) {
      return record(type);
    } else if (!structs.isNamed(element) && isUnion(element)) {
      return leaves(element).anyMatch(this::isData) ? union(type) : null;
    }
    return structs.isStruct(element) ? structs.read(type) : null;
  }

  private boolean isData(TypeElement type) {
    return type.getKind() == ElementKind.RECORD || structs.isStruct(type);
  }

  private static boolean isUnion(TypeElement type) {
    return Mirrors.is(type, Modifier.SEALED)
        && (type.getKind().isInterface() || Mirrors.is(type, Modifier.ABSTRACT))
        && type.getKind() != ElementKind.ENUM;
  }

  private static Stream<TypeElement> leaves(TypeElement type) {
    if (!isUnion(type)) {
      return Stream.of(type);
    }
    type.getPermittedSubclasses().forEach(Mirrors::requireResolved);
    return type.getPermittedSubclasses().stream().map(Mirrors::element).flatMap(DataTypes::leaves);
  }

  /** {@code Pair<A, B>} gives {@code Pair(A;B)}: a description has its own use for the others. */
  static String nameOf(DeclaredType type) {
    if (type.getTypeArguments().size() < Mirrors.element(type).getTypeParameters().size()
        || type.getTypeArguments().stream()
            .anyMatch(argument -> argument.getKind() == TypeKind.WILDCARD)) {
      throw new Mistake(Problem.UNKNOWN_TYPE, type);
    }
    return TypeName.get(type)
        .toString()
        .replace(", ", ";")
        .replace('<', '(')
        .replace('>', ')')
        .replace(' ', '-');
  }

  private ValueShape record(DeclaredType type) {
    String name = nameOf(type);
    if (!reached.records.containsKey(name) && open.add(name)) {
      try {
        reached.declare(
            Declaration.Kind.STRUCT, name, readComponents(type, name, usage::typeOrPrivate));
      } finally {
        open.remove(name);
      }
    }
    return new RecordValue(TypeName.get(type), name);
  }

  /** The members of a record, which is noted under this name. {@code use} checks each type. */
  List<Member> readComponents(DeclaredType type, String name, Consumer<TypeMirror> use) {
    TypeElement element = Mirrors.element(type);
    Map<String, RecordType.Component> components = new LinkedHashMap<>();
    ElementFilter.constructorsIn(element.getEnclosedElements()).forEach(usage::member);
    for (RecordComponentElement component : element.getRecordComponents()) {
      String componentName = component.getSimpleName().toString();
      ExecutableElement accessor = accessor(element, componentName);
      usage.member(accessor);
      try {
        Mirrors.requireResolved(accessor.getReturnType());
        TypeMirror componentType =
            ((ExecutableType) mirrors.types().asMemberOf(type, accessor)).getReturnType();
        use.accept(componentType);
        components.put(
            componentName, new RecordType.Component(componentName, shapes.apply(componentType)));
      } catch (Mistake mistake) {
        throw mistake.within(element.getSimpleName() + "." + componentName);
      }
    }
    SortedMap<Integer, RecordType.Component> numbered = numbering.arrange(name, components);
    List<Member> members = new ArrayList<>();
    numbered.forEach(
        (number, each) ->
            members.add(
                new Member(
                    each.name(),
                    number,
                    each.shape().wire(),
                    FormerNames.ofMember(element, each.name()))));

    reached.records.put(
        name,
        new RecordType(
            TypeName.get(type), List.copyOf(numbered.values()), List.copyOf(components.keySet())));
    return members;
  }

  // RecordComponentElement.getAccessor is null or stale in some compilers and rounds.
  private static ExecutableElement accessor(TypeElement record, String name) {
    return ElementFilter.methodsIn(record.getEnclosedElements()).stream()
        .filter(
            method ->
                method.getSimpleName().contentEquals(name) && method.getParameters().isEmpty())
        .findFirst()
        .orElseThrow();
  }

  private ValueShape union(DeclaredType type) {
    String name = nameOf(type);
    List<TypeElement> leaves = leaves(Mirrors.element(type)).distinct().toList();
    Map<String, Long> namesakes =
        leaves.stream()
            .collect(
                Collectors.groupingBy(
                    leaf -> leaf.getSimpleName().toString(), Collectors.counting()));
    Map<String, Map.Entry<String, ValueShape>> cases = new TreeMap<>();
    Map<String, Attributes> renames = new HashMap<>();
    for (TypeElement leaf : leaves) {
      DeclaredType caseType = caseType(type, leaf);
      if (caseType != null) {
        String simpleName = leaf.getSimpleName().toString();
        String caseName =
            namesakes.getOrDefault(simpleName, 0L) > 1
                ? Mirrors.name(leaf).replace('.', '/')
                : simpleName;
        usage.typeOrPrivate(caseType);
        renames.put(caseName, FormerNames.add(Attributes.NONE, leaf));
        cases.put(caseName, Map.entry(caseName, Objects.requireNonNull(read(caseType))));
      }
    }
    if (cases.isEmpty()) {
      throw new Mistake(Problem.UNSUPPORTED_TYPE, type, "Give it a case that fits");
    }
    SortedMap<Integer, Map.Entry<String, ValueShape>> numbered = numbering.arrange(name, cases);
    List<Member> members = new ArrayList<>();
    numbered.forEach(
        (number, each) ->
            members.add(
                new Member(
                    each.getKey(),
                    number,
                    each.getValue().wire(),
                    Objects.requireNonNull(renames.get(each.getKey())))));
    reached.declare(Declaration.Kind.UNION, name, members);
    return new UnionValue(
        TypeName.get(type), name, numbered.values().stream().map(Map.Entry::getValue).toList());
  }

  /** The case with the union's type arguments, or null if those rule it out. */
  private @Nullable DeclaredType caseType(DeclaredType union, TypeElement leaf) {
    if (!isData(leaf)) {
      throw new Mistake(Problem.UNION_CASE, union, leaf);
    }
    TypeMirror asUnion =
        Objects.requireNonNull(mirrors.supertypes(leaf.asType()).get(Mirrors.name(union)));
    DeclaredType caseType = mirrors.instantiate(leaf, asUnion, union);
    if (caseType == null && !leaf.getTypeParameters().isEmpty()) {
      throw new Mistake(Problem.UNKNOWN_TYPE, leaf.asType());
    }
    return caseType;
  }
}
