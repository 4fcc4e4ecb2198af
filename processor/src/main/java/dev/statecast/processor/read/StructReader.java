package dev.statecast.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.check.Findings;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import dev.statecast.processor.code.Code;
import dev.statecast.processor.model.Numbering;
import dev.statecast.processor.model.StructFamily;
import dev.statecast.processor.shape.Api;
import dev.statecast.processor.shape.OuterValue;
import dev.statecast.processor.shape.ReferenceValue;
import dev.statecast.processor.shape.ReflectedValue;
import dev.statecast.processor.shape.StructClassValue;
import dev.statecast.processor.shape.StructPart;
import dev.statecast.processor.shape.StructValue;
import dev.statecast.processor.shape.SubclassValue;
import dev.statecast.processor.shape.ValueShape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Reads the subclasses of structs, and the struct classes that have no generated file. A struct
 * with subclasses has one more member, a union with a case for each direct subclass, and that case
 * has only what the subclass adds. So whoever lacks a subclass still understands its parent.
 */
final class StructReader {
  /** A class in a family, as the root's type arguments and its own bounds make it. */
  private record Level(TypeElement element, DeclaredType type, String name) {}

  /** The subclasses of one root, by the nearest class above them that is in the family. */
  private record Family(
      Map<TypeElement, List<Level>> below, BiConsumer<Element, Runnable> attempt) {}

  private final Mirrors mirrors;
  private final StructClasses classes;
  private final Numbering numbering;
  private final ParameterNames parameterNames;
  private final Usage usage;
  private final Reached reached;
  private final Function<TypeMirror, ValueShape> fieldShapes;

  /** Also those that are being read, for the ones that contain themselves. */
  private final Map<String, ReflectedValue> values = new HashMap<>();

  StructReader(
      Mirrors mirrors,
      StructClasses classes,
      Numbering numbering,
      ParameterNames parameterNames,
      Usage usage,
      Reached reached,
      Function<TypeMirror, ValueShape> fieldShapes) {
    this.mirrors = mirrors;
    this.classes = classes;
    this.numbering = numbering;
    this.parameterNames = parameterNames;
    this.usage = usage;
    this.reached = reached;
    this.fieldShapes = fieldShapes;
  }

  /** Whether the class itself is marked or listed. */
  boolean isNamed(TypeElement type) {
    return Mark.STRUCT.isOn(type) || classes.isListed(type);
  }

  boolean isStruct(TypeElement type) {
    return classes.isListed(type) || StructClasses.nearestMarked(type) != null;
  }

  /** The shape of a declared type that {@link #isStruct}. */
  ValueShape read(DeclaredType type) {
    TypeElement element = Mirrors.element(type);
    TypeElement marked = StructClasses.nearestMarked(element);
    if (marked == null || Mirrors.isGeneric(element)) {
      return reflected(type);
    } else if (marked.equals(element)) {
      reached.uses.add(Mirrors.name(element));
      return new StructValue(ClassName.get(element), usage.generatedFor(element));
    } else if (!classes.below(marked).contains(element)) {
      return reflected(type);
    }
    DeclaredType above = Objects.requireNonNull(mirrors.supertypes(type).get(Mirrors.name(marked)));
    // Generated code need not be able to name a superclass.
    return usage.tryNamed(marked)
        ? new SubclassValue(TypeName.get(type), read(above))
        : reflected(type);
  }

  /** A struct class that has no file, or that needs one description for each use. */
  ValueShape reflected(DeclaredType type) {
    if (type.getEnclosingType().getKind() == TypeKind.DECLARED) {
      usage.type(type.getEnclosingType());
    }
    Level root = new Level(Mirrors.element(type), type, DataTypes.nameOf(type));
    ReflectedValue value = values.get(root.name());
    if (value == null) {
      value = new ReflectedValue(TypeName.get(type), root.name());
      values.put(root.name(), value);
      try {
        Family family = familyOf(root, (element, step) -> step.run());
        value.define(
            part(root, null, root.name(), subclasses(root, family), family),
            hasVisiblePrimitives(root.element()));
      } catch (Mistake mistake) {
        values.remove(root.name());
        throw mistake;
      }
    }
    return value;
  }

  /** Whether the class has only primitive fields, and generated code may read each by name. */
  private boolean hasVisiblePrimitives(TypeElement type) {
    List<VariableElement> fields = fieldsOf(type, null);
    List<TypeElement> lineage = Mirrors.lineage(type);
    return fields.stream()
            .allMatch(
                field ->
                    field.asType().getKind().isPrimitive()
                        && !Usage.isHidden(field, lineage)
                        && usage.member(field, lineage))
        && usage.tryNamed(type);
  }

  /** The shape in which a class's outer instance travels, or null if none does. */
  @Nullable ValueShape outerOf(TypeElement inner) {
    TypeElement outer = Constructors.outerOf(inner);
    if (outer != null && ActorClasses.isActor(outer)) {
      return new ReferenceValue(ClassName.OBJECT);
    } else if (outer == null
        || !isStruct(outer)
        || Mirrors.isGeneric(outer)
        || ActorClasses.isBare(inner)) {
      return null;
    }
    TypeElement marked = StructClasses.nearestMarked(outer);
    ValueShape family;
    if (marked != null && !marked.equals(outer) && !classes.below(marked).contains(outer)) {
      // Nothing else asks that its fields can travel.
      return null;
    } else if (marked != null && !Mirrors.isGeneric(marked)) {
      family = read((DeclaredType) marked.asType());
    } else if (usage.tryNamed(outer)) {
      family = reflected((DeclaredType) outer.asType());
    } else {
      return null;
    }
    return new OuterValue(startOf(outer, /* isRoot= */ false), family);
  }

  /** The shape of a {@code Class} whose bound is a struct: an enum of it and its subclasses. */
  ValueShape classValue(DeclaredType type, TypeElement bound) {
    List<TypeElement> family = new ArrayList<>(classes.below(bound));
    family.add(bound);
    String name = Mirrors.name(bound) + "+class";
    Map<String, TypeElement> named = CaseNames.of(family, each -> each, numbering.locked(name));
    List<Member> constants = new ArrayList<>();
    SortedMap<Integer, Code> byNumber = new TreeMap<>();
    numbering
        .number(name, named.keySet())
        .forEach(
            (constant, number) -> {
              TypeElement each = Objects.requireNonNull(named.get(constant));
              Attributes source =
                  Attributes.NONE.with(Attributes.SOURCE, ClassName.get(each).reflectionName());
              constants.add(new Member(constant, number, null, FormerNames.add(source, each)));
              byNumber.put(number, startOf(each, /* isRoot= */ false));
            });
    reached.declare(Declaration.Kind.ENUM, name, constants);
    List<Code> classList =
        IntStream.rangeClosed(1, byNumber.lastKey())
            .mapToObj(number -> byNumber.getOrDefault(number, Code.of("null")))
            .toList();
    return new StructClassValue(TypeName.get(type), name, classList);
  }

  /** What a marked struct's generated class says of its family. */
  StructFamily ofMarked(TypeElement marked, Findings findings) {
    List<String> descendants = classes.below(marked).stream().map(Mirrors::name).toList();
    if (Mirrors.isGeneric(marked)) {
      return new StructFamily(List.of(), null, true, descendants);
    }
    Level root = new Level(marked, (DeclaredType) marked.asType(), Mirrors.name(marked));
    Family family = familyOf(root, findings::attempt);
    List<StructPart> subclasses = subclasses(root, family);
    TypeElement parent = parentOfGenerated(marked);
    // The class's own fields are blamed where it is read as a whole.
    return new StructFamily(
        subclasses,
        parent == null || !findings.isClean()
            ? null
            : part(root, parent, partName(root, parent), subclasses, family),
        false,
        descendants);
  }

  /** The type by which the struct of this name holds what a subclass adds; null if it has none. */
  static @Nullable WireType unionOf(String struct, List<StructPart> subclasses) {
    return subclasses.isEmpty() ? null : WireType.named(WireType.Kind.UNION, unionName(struct));
  }

  private static String unionName(String struct) {
    return struct + Member.SUBCLASSES_SUFFIX;
  }

  /** A class's part also has the fields of the superclasses that its family passes over. */
  private static String partName(Level level, TypeElement parent) {
    boolean isDirect = Mirrors.lineage(level.element()).indexOf(parent) == 1;
    return level.name()
        + Member.FIELDS_SUFFIX
        + (isDirect ? "" : "-below-" + parent.getSimpleName());
  }

  /** The class below which a marked struct's own generated class describes it, or null. */
  private @Nullable TypeElement parentOfGenerated(TypeElement type) {
    List<TypeElement> lineage = Mirrors.lineage(type);
    if (!Mark.STRUCT.isOn(type) || lineage.stream().anyMatch(Mirrors::isGeneric)) {
      return null;
    }
    return lineage.stream()
        .skip(1)
        .filter(
            above ->
                StructClasses.nearestMarked(above) != null && !StructClasses.travelsAsParent(above))
        .findFirst()
        .filter(classes::isOwn)
        .orElse(null);
  }

  private Family familyOf(Level root, BiConsumer<Element, Runnable> attempt) {
    Map<TypeElement, Level> members = new LinkedHashMap<>();
    for (TypeElement subclass : classes.below(root.element())) {
      Level level = levelOf(subclass, root);
      if (level != null) {
        members.put(subclass, level);
      }
    }
    Map<TypeElement, List<Level>> below = new HashMap<>();
    members.forEach(
        (subclass, level) -> {
          TypeElement parent =
              Mirrors.lineage(subclass).stream()
                  .skip(1)
                  .filter(members::containsKey)
                  .findFirst()
                  .orElse(root.element());
          below.computeIfAbsent(parent, key -> new ArrayList<>()).add(level);
        });
    return new Family(below, attempt);
  }

  /** Null if the root's type arguments rule it out, or do not say what its fields hold. */
  private @Nullable Level levelOf(TypeElement subclass, Level root) {
    Map<Element, TypeMirror> bindings = new HashMap<>();
    TypeMirror asRoot =
        Objects.requireNonNull(
            mirrors.supertypes(subclass.asType()).get(Mirrors.name(root.element())));
    if (!mirrors.unify(asRoot, root.type(), bindings)) {
      return null;
    } else if (subclass.getTypeParameters().isEmpty()) {
      return new Level(subclass, (DeclaredType) subclass.asType(), Mirrors.name(subclass));
    }
    DeclaredType named =
        withArguments(subclass, each -> bindings.getOrDefault(each, each.asType()));
    DeclaredType bounded =
        withArguments(
            subclass, each -> bindings.getOrDefault(each, Bounds.argument(mirrors.types(), each)));
    boolean isKnown =
        fieldsOf(subclass, root.element()).stream()
            .noneMatch(field -> Bounds.hasVariable(mirrors.asMemberOf(bounded, field)));
    return isKnown ? new Level(subclass, bounded, DataTypes.nameOf(named)) : null;
  }

  private DeclaredType withArguments(
      TypeElement generic, Function<TypeParameterElement, TypeMirror> argument) {
    return mirrors
        .types()
        .getDeclaredType(
            generic, generic.getTypeParameters().stream().map(argument).toArray(TypeMirror[]::new));
  }

  /** Declares the union of a class's direct subclasses, and returns them in its order. */
  private List<StructPart> subclasses(Level parent, Family family) {
    List<Level> direct = family.below().getOrDefault(parent.element(), List.of());
    if (direct.isEmpty()) {
      return List.of();
    }
    String union = unionName(parent.name());
    List<Member> cases = new ArrayList<>();
    List<StructPart> parts = new ArrayList<>();
    Map<String, Level> named = CaseNames.of(direct, Level::element, numbering.locked(union));
    Map<Integer, String> byNumber = new TreeMap<>();
    numbering.number(union, named.keySet()).forEach((name, number) -> byNumber.put(number, name));
    byNumber.forEach(
        (number, caseName) -> {
          Level level = Objects.requireNonNull(named.get(caseName));
          String name = partName(level, parent.element());
          cases.add(
              new Member(
                  caseName,
                  number,
                  WireType.named(WireType.Kind.STRUCT, name),
                  FormerNames.add(Attributes.NONE, level.element())));
          if (parent.element().equals(parentOfGenerated(level.element()))) {
            reached.uses.add(Mirrors.name(level.element()));
            parts.add(new StructPart.Generated(usage.generatedFor(level.element())));
          } else {
            parts.add(part(level, parent.element(), name, subclasses(level, family), family));
          }
        });
    reached.declare(Declaration.Kind.UNION, union, cases);
    return parts;
  }

  /**
   * Declares the struct of the fields that a class adds to its parent, or of all if that is null.
   */
  private StructPart.Reflected part(
      Level level,
      @Nullable TypeElement parent,
      String name,
      List<StructPart> subclasses,
      Family family) {
    TypeElement type = level.element();
    if (ActorClasses.isActor(type)) {
      throw new Mistake(Problem.ACTOR_AND_STRUCT, type);
    }
    String obstacle =
        StructClasses.nearestMarked(type) != null
            ? null
            : Reflectability.obstacle(mirrors, type, usage.marked());
    if (obstacle != null) {
      throw new Mistake(
          Problem.INVALID_STRUCT,
          type,
          obstacle + " Give it an adapter in @Schema(adapters = ...) instead.");
    }
    Map<String, StructPart.Field> fields = new TreeMap<>();
    for (VariableElement field : fieldsOf(type, parent)) {
      family.attempt().accept(field, () -> addField(level, field, fields));
    }
    ValueShape outer = outerOf(type);
    if (outer != null) {
      fields.put(Member.OUTER, new StructPart.Field(Member.OUTER, outer, true, Attributes.NONE));
    }
    NumberedMembers<StructPart.Field> numbered =
        NumberedMembers.of(
            numbering, name, fields, StructPart.Field::member, unionOf(level.name(), subclasses));
    reached.declare(Declaration.Kind.STRUCT, name, numbered.members());
    return new StructPart.Reflected(
        startOf(type, parent == null),
        numbered.items(),
        Constructors.of(mirrors, parameterNames, type),
        subclasses);
  }

  private void addField(Level level, VariableElement field, Map<String, StructPart.Field> fields) {
    String name = field.getSimpleName().toString();
    TypeElement type = level.element();
    String culprit = type.getSimpleName() + "." + name;
    String advice = isNamed(type) || !isStruct(type) ? "" : Remedies.ofSubclassField(type, name);
    Reached.Place around = reached.place;
    // A class from a jar has no line to point at.
    reached.place =
        new Reached.Place(
            classes.isOwn(type) ? Mirrors.name(type) : around.owner(),
            classes.isOwn(type) ? name : around.member(),
            (Mistake.route(culprit) + " " + advice).strip());
    try {
      Mirrors.requireResolved(field.asType());
      ValueShape shape = fieldShapes.apply(mirrors.asMemberOf(level.type(), field));
      StructPart.Field read =
          new StructPart.Field(
              name,
              shape,
              Mirrors.is(field, Modifier.FINAL),
              FormerNames.add(Attributes.NONE, field));
      if (fields.put(name, read) != null) {
        throw new Mistake(Problem.DUPLICATE_PROPERTY, level.element(), name);
      }
    } catch (Mistake mistake) {
      throw mistake.within(culprit).and(advice);
    } finally {
      reached.place = around;
    }
  }

  private Code startOf(TypeElement type, boolean isRoot) {
    if (isRoot && Mark.STRUCT.isOn(type) && Mirrors.isGeneric(type)) {
      return Code.of("$T.describe()", usage.generatedFor(type));
    } else if (usage.tryNamed(type)) {
      return Code.of("$T.of($T.class)", Api.STRUCT_CLASS, ClassName.get(type));
    }
    String name = mirrors.elements().getBinaryName(type).toString();
    return Code.of("$T.of($T.class, $S)", Api.STRUCT_CLASS, ClassName.get(usage.marked()), name);
  }

  private static List<VariableElement> fieldsOf(TypeElement type, @Nullable TypeElement parent) {
    return Mirrors.lineage(type).stream()
        .takeWhile(level -> !level.equals(parent))
        .flatMap(level -> ElementFilter.fieldsIn(level.getEnclosedElements()).stream())
        .filter(
            field -> !Mirrors.is(field, Modifier.STATIC) && !Mirrors.is(field, Modifier.TRANSIENT))
        .sorted(Comparator.comparing(field -> field.getSimpleName().toString()))
        .toList();
  }
}
