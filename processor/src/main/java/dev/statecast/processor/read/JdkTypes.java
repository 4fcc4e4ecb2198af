package dev.statecast.processor.read;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import dev.statecast.processor.model.Words;
import dev.statecast.processor.shape.ArrayValue;
import dev.statecast.processor.shape.BuiltInValue;
import dev.statecast.processor.shape.CollectionValue;
import dev.statecast.processor.shape.ImmutableValue;
import dev.statecast.processor.shape.OptionalValue;
import dev.statecast.processor.shape.PrimitiveValue;
import dev.statecast.processor.shape.ValueShape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The shapes of the language's and the JDK's own types. */
final class JdkTypes {
  private record Family(WireType.Kind kind, ClassName implementation) {}

  private static final Map<String, Family> COLLECTIONS = collections();
  private static final Set<String> SORTED =
      Set.of(
          "PriorityQueue", "TreeSet", "TreeMap", "ConcurrentSkipListSet", "ConcurrentSkipListMap");

  private final Mirrors mirrors;
  private final Reached reached;

  JdkTypes(Mirrors mirrors, Reached reached) {
    this.mirrors = mirrors;
    this.reached = reached;
  }

  private static Map<String, Family> collections() {
    Map<String, Family> all = new HashMap<>();
    // Each row is the class that the runtime builds replicas with, then the other types that it
    // stands in for.
    add(
        all,
        WireType.Kind.LIST,
        "ArrayList List Collection SequencedCollection",
        "LinkedList Queue Deque",
        "ArrayDeque",
        "PriorityQueue",
        "Vector",
        "Stack",
        "concurrent.CopyOnWriteArrayList",
        "concurrent.ConcurrentLinkedQueue",
        "concurrent.ConcurrentLinkedDeque");
    add(
        all,
        WireType.Kind.SET,
        "LinkedHashSet Set HashSet SequencedSet",
        "TreeSet SortedSet NavigableSet",
        "EnumSet",
        "concurrent.CopyOnWriteArraySet",
        "concurrent.ConcurrentSkipListSet");
    add(
        all,
        WireType.Kind.MAP,
        "LinkedHashMap Map HashMap SequencedMap",
        "TreeMap SortedMap NavigableMap",
        "EnumMap",
        "Hashtable",
        "IdentityHashMap",
        "concurrent.ConcurrentHashMap concurrent.ConcurrentMap",
        "concurrent.ConcurrentSkipListMap concurrent.ConcurrentNavigableMap");
    return Map.copyOf(all);
  }

  private static void add(Map<String, Family> all, WireType.Kind kind, String... rows) {
    for (String row : rows) {
      String[] names = row.split(" ", -1);
      for (String name : names) {
        all.put(
            "java.util." + name, new Family(kind, ClassName.bestGuess("java.util." + names[0])));
      }
    }
  }

  static PrimitiveValue primitive(TypeKind kind) {
    return switch (kind) {
      case BOOLEAN -> new PrimitiveValue(TypeName.BOOLEAN, WireType.Kind.BOOL);
      case BYTE -> new PrimitiveValue(TypeName.BYTE, WireType.Kind.BYTE);
      case SHORT -> new PrimitiveValue(TypeName.SHORT, WireType.Kind.SHORT);
      case CHAR -> new PrimitiveValue(TypeName.CHAR, WireType.Kind.CHAR);
      case INT -> new PrimitiveValue(TypeName.INT, WireType.Kind.INT);
      case LONG -> new PrimitiveValue(TypeName.LONG, WireType.Kind.LONG);
      case FLOAT -> new PrimitiveValue(TypeName.FLOAT, WireType.Kind.FLOAT);
      case DOUBLE -> new PrimitiveValue(TypeName.DOUBLE, WireType.Kind.DOUBLE);
      default -> throw new IllegalArgumentException(kind + " is not primitive");
    };
  }

  static ValueShape array(ValueShape element) {
    if (!element.type().isPrimitive()) {
      return new ArrayValue(element);
    }
    TypeName type = ArrayTypeName.of(element.type());
    if (element.type().equals(TypeName.BYTE)) {
      return new BuiltInValue(type, WireType.of(WireType.Kind.BYTES), "BYTES", true);
    }
    return new BuiltInValue(
        type,
        WireType.of(WireType.Kind.LIST, element.wire()),
        Words.constant(element.type() + "Array"),
        true);
  }

  /** The shape of a supported JDK class, or null for any other class. */
  @Nullable ValueShape read(DeclaredType type, Function<TypeMirror, ValueShape> part) {
    TypeName javaType = TypeName.get(type);
    if (javaType.isBoxedPrimitive()) {
      return primitive(mirrors.types().unboxedType(type).getKind()).boxed();
    }
    String name = Mirrors.name(type);
    return switch (name) {
      case "java.lang.String" -> new ImmutableValue(javaType, WireType.of(WireType.Kind.STRING));
      case "java.util.UUID" -> pair(type, "high", "low", WireType.Kind.LONG);
      case "java.time.Instant", "java.time.Duration" ->
          pair(type, "seconds", "nanos", WireType.Kind.INT);
      case "java.util.BitSet" ->
          new BuiltInValue(
              javaType,
              WireType.of(WireType.Kind.LIST, WireType.of(WireType.Kind.LONG)),
              "BIT_SET",
              true);
      case "java.util.Optional" -> new OptionalValue(javaType, arguments(type, part).get(0));
      default -> {
        Family family = COLLECTIONS.get(name);
        yield family == null
            ? null
            : new CollectionValue(javaType, family.kind(), arguments(type, part));
      }
    };
  }

  private ValueShape pair(
      DeclaredType type, String first, String second, WireType.Kind secondKind) {
    ClassName name = ClassName.get(Mirrors.element(type));
    reached.declare(
        Declaration.Kind.STRUCT,
        name.canonicalName(),
        List.of(
            new Member(first, 1, WireType.of(WireType.Kind.LONG), Attributes.NONE),
            new Member(second, 2, WireType.of(secondKind), Attributes.NONE)));
    return new BuiltInValue(
        name,
        WireType.named(WireType.Kind.STRUCT, name.canonicalName()),
        Words.constant(name.simpleName()),
        false);
  }

  private static List<ValueShape> arguments(
      DeclaredType type, Function<TypeMirror, ValueShape> part) {
    if (type.getTypeArguments().isEmpty()) {
      throw new Mistake(Problem.UNKNOWN_TYPE, type);
    }
    return type.getTypeArguments().stream().map(Bounds::upper).map(part).toList();
  }

  /** Throws if this collection sorts what is not Comparable. */
  void requireNaturalOrder(DeclaredType collection) {
    Family family = COLLECTIONS.get(Mirrors.name(collection));
    if (family != null && SORTED.contains(family.implementation().simpleName())) {
      TypeMirror key = Bounds.upper(collection.getTypeArguments().get(0));
      if (!mirrors.supertypes(key).containsKey("java.lang.Comparable")) {
        throw new Mistake(Problem.UNSORTABLE, collection, key);
      }
    }
  }
}
