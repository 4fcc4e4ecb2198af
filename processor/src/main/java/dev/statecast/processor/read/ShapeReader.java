package dev.statecast.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.check.Findings;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import dev.statecast.processor.model.Numbering;
import dev.statecast.processor.model.StructFamily;
import dev.statecast.processor.shape.ActorClassValue;
import dev.statecast.processor.shape.AdaptedValue;
import dev.statecast.processor.shape.CollectionValue;
import dev.statecast.processor.shape.EnumValue;
import dev.statecast.processor.shape.ReferenceValue;
import dev.statecast.processor.shape.ValueShape;
import java.util.ArrayList;
import java.util.List;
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
import org.jspecify.annotations.Nullable;

/** Finds the shape of a Java type, or throws the {@link Mistake} that says why it has none. */
final class ShapeReader {
  private final Mirrors mirrors;
  private final Adapters adapters;
  private final AssetClasses assets;
  private final Numbering numbering;
  private final Usage usage;
  private final Reached reached;
  private final JdkTypes jdkTypes;
  private final DataTypes dataTypes;
  private final StructReader structs;
  private final Libraries libraries;
  private final Remedies remedies;

  ShapeReader(
      Mirrors mirrors,
      TypeSupport types,
      Numbering numbering,
      ParameterNames parameterNames,
      Usage usage,
      Reached reached) {
    this.mirrors = mirrors;
    this.adapters = types.adapters;
    this.assets = types.assets;
    this.libraries = types.libraries;
    this.remedies = new Remedies(mirrors, libraries, usage.marked());
    this.numbering = numbering;
    this.usage = usage;
    this.reached = reached;
    reached.place = new Reached.Place(Mirrors.name(usage.marked()), "", "");
    this.jdkTypes = new JdkTypes(mirrors, reached);
    this.structs =
        new StructReader(
            mirrors,
            types.structs(),
            numbering,
            parameterNames,
            usage,
            reached,
            type -> read(type, 0));
    this.dataTypes =
        new DataTypes(mirrors, numbering, usage, reached, structs, type -> uninitialized(type, 0));
  }

  /** The members of an event that has this name in the schema. */
  List<Member> ofEvent(TypeElement record, String name) {
    return dataTypes.readComponents((DeclaredType) record.asType(), name, usage::type);
  }

  /** The shape of a field or a getter, or of an RPC's parameter or result. */
  ValueShape read(Element declaration, TypeMirror type) {
    reached.place =
        new Reached.Place(Mirrors.name(usage.marked()), declaration.getSimpleName().toString(), "");
    return declaration.getKind() == ElementKind.FIELD ? read(type, 0) : uninitialized(type, 0);
  }

  /** Takes back what reading a member has noted, so that its mistake is not reported twice. */
  void forgetOpenReferences(Element member) {
    reached.openReferences.removeIf(open -> member.getSimpleName().contentEquals(open.member()));
  }

  /** The shape in which a class's outer instance travels, or null if none does. */
  @Nullable ValueShape outerOf(TypeElement inner) {
    return structs.outerOf(inner);
  }

  /** The subclasses of a marked struct, and its place below its parent. */
  StructFamily familyOf(TypeElement struct, Findings findings) {
    return structs.ofMarked(struct, findings);
  }

  /** For a place with no initializer, from which a sorted collection could take a comparator. */
  private ValueShape uninitialized(TypeMirror type, int depth) {
    ValueShape shape = read(type, depth);
    if (shape instanceof CollectionValue) {
      jdkTypes.requireNaturalOrder((DeclaredType) type);
    }
    return shape;
  }

  private ValueShape read(TypeMirror type, int depth) {
    if (type.getKind().isPrimitive()) {
      return JdkTypes.primitive(type.getKind());
    }
    usage.typeOrPrivate(type);
    if (depth >= WireType.MAX_DEPTH) {
      throw new Mistake(Problem.TYPE_TOO_DEEP, WireType.MAX_DEPTH);
    }
    Function<TypeMirror, ValueShape> part = inner -> uninitialized(inner, depth + 1);
    Adapters.Match adapter = adapters.find(type);
    if (adapter != null) {
      reached.adapters.add(Mirrors.name(adapter.adapter()));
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
    List.of(type, match.adapter(), match.wire()).forEach(usage::typeOrPrivate);
    usage.named(Mirrors.element(match.adapter()));
    Mirrors.plainConstructor(Mirrors.element(match.adapter())).ifPresent(usage::require);
    if (adapters.find(match.wire()) != null || libraryAdapter(match.wire()) != null) {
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
    ValueShape asset = assets.find(type, usage);
    if (asset != null) {
      return asset;
    }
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
    }
    Adapters.Match adapter = libraryAdapter(type);
    if (adapter != null) {
      return adapted(type, adapter, part);
    } else if (libraries.hasStruct(element)) {
      return structs.reflected(type);
    } else if (libraries.adapts(element)) {
      throw new Mistake(Problem.UNKNOWN_TYPE, type);
    }
    boolean mayBeActor =
        Mirrors.is(element, Modifier.ABSTRACT)
            || element.getKind().isInterface()
            || ActorClasses.isActor(element);
    if (mayBeActor && !remedies.isReadOnlyValue(element)) {
      reached.noteOpenReference(Mirrors.name(element));
      return new ReferenceValue(TypeName.get(type));
    }
    throw new Mistake(Problem.UNSUPPORTED_TYPE, mirrors.types().erasure(type), remedies.of(type));
  }

  private Adapters.@Nullable Match libraryAdapter(TypeMirror type) {
    return type.getKind() == TypeKind.DECLARED
            && libraries.serves(Mirrors.element(type), usage.marked())
        ? libraries.adapterFor(type)
        : null;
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
    if (given != null
        && given.getKind() == TypeKind.DECLARED
        && structs.isStruct(Mirrors.element(given))) {
      return structs.classValue(type, Mirrors.element(given));
    }
    ClassName bound = ClassName.OBJECT;
    if (given != null && !TypeName.get(given).equals(bound)) {
      if (given.getKind() != TypeKind.DECLARED || !reachesActors(Mirrors.element(given))) {
        throw new Mistake(Problem.NOT_A_CLASS_OF_ACTORS, type);
      }
      bound = ClassName.get(Mirrors.element(given));
    }
    ActorClassValue value = new ActorClassValue(TypeName.get(type), bound);
    reached.declare(Declaration.Kind.ENUM, value.wire().name(), List.of());
    return value;
  }

  /** Whether actors may have the type. If only the whole schema can tell, it is noted for that. */
  private boolean reachesActors(TypeElement type) {
    if (ActorClasses.has(type)) {
      reached.uses.add(Mirrors.name(type));
    } else if (Mirrors.is(type, Modifier.FINAL)) {
      return false;
    } else if (!Mark.REFERENCE.isOn(type)) {
      reached.noteOpenReference(Mirrors.name(type));
    }
    return true;
  }
}
