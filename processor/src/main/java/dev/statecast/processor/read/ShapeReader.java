package dev.statecast.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import dev.statecast.processor.model.Numbering;
import dev.statecast.processor.shape.AdaptedValue;
import dev.statecast.processor.shape.ClassValue;
import dev.statecast.processor.shape.EnumValue;
import dev.statecast.processor.shape.ReferenceValue;
import dev.statecast.processor.shape.ValueShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;

/** Finds the shape of a Java type, or throws the {@link Mistake} that says why it has none. */
final class ShapeReader {
  private final Mirrors mirrors;
  private final Adapters adapters;
  private final Numbering numbering;
  private final Usage usage;
  private final Reached reached;
  private final JdkTypes jdkTypes;
  private final DataTypes dataTypes;
  private String member = "";

  ShapeReader(
      Mirrors mirrors, Adapters adapters, Numbering numbering, Usage usage, Reached reached) {
    this.mirrors = mirrors;
    this.adapters = adapters;
    this.numbering = numbering;
    this.usage = usage;
    this.reached = reached;
    this.jdkTypes = new JdkTypes(mirrors, reached);
    this.dataTypes = new DataTypes(mirrors, numbering, usage, reached, type -> read(type, 0));
  }

  /** The members of an event that has this name in the schema. */
  List<Member> ofEvent(TypeElement record, String name) {
    return dataTypes.readComponents((DeclaredType) record.asType(), name);
  }

  /** The shape of a field or a getter, or of an RPC's parameter or result. */
  ValueShape read(Element declaration, TypeMirror type) {
    member = declaration.getSimpleName().toString();
    return read(type, 0);
  }

  private ValueShape read(TypeMirror type, int depth) {
    if (type.getKind().isPrimitive()) {
      return JdkTypes.primitive(type.getKind());
    }
    usage.type(type);
    if (depth >= WireType.MAX_DEPTH) {
      throw new Mistake(Problem.TYPE_TOO_DEEP, WireType.MAX_DEPTH);
    }
    Function<TypeMirror, ValueShape> part = inner -> read(inner, depth + 1);
    Adapters.Match adapter = adapters.find(type);
    if (adapter != null) {
      return adapted(type, adapter, part);
    }
    return switch (type.getKind()) {
      case ARRAY -> JdkTypes.array(part.apply(((ArrayType) type).getComponentType()));
      case DECLARED -> declared((DeclaredType) type, part);
      default -> throw new Mistake(Problem.UNKNOWN_TYPE, type);
    };
  }

  private ValueShape adapted(
      TypeMirror type, Adapters.Match match, Function<TypeMirror, ValueShape> part) {
    usage.type(match.adapter());
    Mirrors.plainConstructor(Mirrors.element(match.adapter())).ifPresent(usage::require);
    if (adapters.find(match.wire()) != null) {
      throw new Mistake(Problem.ADAPTER_CHAIN, match.adapter(), match.wire());
    }
    try {
      return new AdaptedValue(
          TypeName.get(type), TypeName.get(match.adapter()), part.apply(match.wire()));
    } catch (Mistake mistake) {
      throw mistake.within(Mirrors.name(match.adapter()));
    }
  }

  private ValueShape declared(DeclaredType type, Function<TypeMirror, ValueShape> part) {
    TypeElement element = Mirrors.element(type);
    ValueShape jdk = jdkTypes.read(type, part);
    if (jdk != null) {
      return jdk;
    } else if (Mirrors.name(element).equals("java.lang.Class")) {
      return classValue(type);
    } else if (element.getKind() == ElementKind.ENUM) {
      return enumeration(element);
    } else if (ActorClasses.has(element)) {
      reached.uses.add(Mirrors.name(element));
      return new ReferenceValue(TypeName.get(type));
    } else if (Mark.REFERENCE.isOn(element)) {
      return new ReferenceValue(TypeName.get(type));
    }
    ValueShape data = dataTypes.read(type);
    if (data != null) {
      return data;
    } else if (Mirrors.is(element, Modifier.ABSTRACT)
        || element.getKind().isInterface()
        || Mirrors.lineage(element).stream().anyMatch(Mark.REPLICATED::isOn)) {
      reached.openReferences.putIfAbsent(Mirrors.name(element), member);
      return new ReferenceValue(TypeName.get(type));
    }
    throw new Mistake(Problem.UNSUPPORTED_TYPE, mirrors.types().erasure(type), remedy(type));
  }

  private String remedy(DeclaredType unsupported) {
    Set<String> supertypes = mirrors.supertypes(unsupported).keySet();
    if (supertypes.contains("java.util.Collection") || supertypes.contains("java.util.Map")) {
      return "Declare it as a final List, Set, Queue or Map, which keeps its class on a replica";
    } else if (Mirrors.name(unsupported).startsWith("java.")) {
      return "Use another type";
    }
    return Mirrors.element(unsupported).getTypeParameters().isEmpty()
        ? "Mark it @Replicated if it is an actor or @ReplicatedStruct if it is a value"
        : "Mark it @Replicated if it is an actor, use a generic record if it is a value";
  }

  private ValueShape enumeration(TypeElement type) {
    String name = Mirrors.name(type);
    if (!reached.declarations.containsKey(name)) {
      List<String> constants =
          type.getEnclosedElements().stream()
              .filter(each -> each.getKind() == ElementKind.ENUM_CONSTANT)
              .map(each -> each.getSimpleName().toString())
              .toList();
      List<Member> members = new ArrayList<>();
      numbering
          .number(name, constants)
          .forEach(
              (constant, number) ->
                  members.add(
                      new Member(constant, number, null, FormerNames.ofMember(type, constant))));
      reached.declare(Declaration.Kind.ENUM, name, members);
    }
    return new EnumValue(ClassName.get(type));
  }

  /** A raw {@code Class} and a {@code Class<?>} may hold any class of the schema. */
  private ValueShape classValue(DeclaredType type) {
    TypeMirror given = type.getTypeArguments().isEmpty() ? null : type.getTypeArguments().get(0);
    if (given != null && given.getKind() == TypeKind.WILDCARD) {
      if (((WildcardType) given).getSuperBound() != null) {
        throw new Mistake(Problem.NOT_A_CLASS_OF_ACTORS, type);
      }
      given = ((WildcardType) given).getExtendsBound();
    }
    ClassName bound = ClassName.OBJECT;
    if (given != null && !TypeName.get(given).equals(bound)) {
      if (given.getKind() != TypeKind.DECLARED || !reachesActors(Mirrors.element(given))) {
        throw new Mistake(Problem.NOT_A_CLASS_OF_ACTORS, type);
      }
      bound = ClassName.get(Mirrors.element(given));
    }
    ClassValue value = new ClassValue(TypeName.get(type), bound);
    reached.declare(Declaration.Kind.ENUM, value.wire().name(), List.of());
    return value;
  }

  /** Whether actors may have the type. If only the whole schema can tell, it is noted for that. */
  private boolean reachesActors(TypeElement type) {
    if (ActorClasses.has(type)) {
      reached.uses.add(Mirrors.name(type));
    } else if (Mirrors.is(type, Modifier.FINAL)
        || Mirrors.lineage(type).stream().anyMatch(Mark.STRUCT::isOn)) {
      return false;
    } else if (!Mark.REFERENCE.isOn(type)) {
      reached.openReferences.putIfAbsent(Mirrors.name(type), member);
    }
    return true;
  }
}
