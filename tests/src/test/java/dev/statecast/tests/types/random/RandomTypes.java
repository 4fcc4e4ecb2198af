package dev.statecast.tests.types.random;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Spells out random replicable types, and declares the records, structs and unions they need. */
final class RandomTypes {
  /** A type, and the initializer with which a field of it may be final, if there is one. */
  record Spelled(String type, String initializer) {}

  private static final List<String> PRIMITIVES =
      List.of("boolean", "byte", "short", "char", "int", "long", "float", "double");
  private static final List<String> SORTABLE =
      List.of(
          "Boolean",
          "Byte",
          "Short",
          "Character",
          "Integer",
          "Long",
          "Float",
          "Double",
          "String",
          "UUID",
          "Instant",
          "Duration",
          "Mood");

  /** Each declared type, then the class that a final field of it starts with. */
  private static final List<String> SEQUENCES =
      List.of(
          "List ArrayList",
          "ArrayList ArrayList",
          "Collection ArrayList",
          "LinkedList LinkedList",
          "Deque LinkedList",
          "Queue LinkedList",
          "ArrayDeque ArrayDeque",
          "Vector Vector",
          "Stack Stack",
          "CopyOnWriteArrayList CopyOnWriteArrayList",
          "ConcurrentLinkedQueue ConcurrentLinkedQueue",
          "Bag Bag");

  private static final List<String> SETS =
      List.of(
          "Set LinkedHashSet",
          "HashSet HashSet",
          "LinkedHashSet LinkedHashSet",
          "CopyOnWriteArraySet CopyOnWriteArraySet");
  private static final List<String> SORTED_SETS =
      List.of(
          "TreeSet TreeSet", "NavigableSet TreeSet", "ConcurrentSkipListSet ConcurrentSkipListSet");
  private static final List<String> MAPS =
      List.of(
          "Map LinkedHashMap",
          "HashMap HashMap",
          "LinkedHashMap LinkedHashMap",
          "ConcurrentHashMap ConcurrentHashMap",
          "Hashtable Hashtable");
  private static final List<String> SORTED_MAPS =
      List.of(
          "TreeMap TreeMap", "SortedMap TreeMap", "ConcurrentSkipListMap ConcurrentSkipListMap");

  final List<String> declarations = new ArrayList<>();
  private final Random random;
  private final List<String> references;
  private int named;

  RandomTypes(Random random, List<String> references) {
    this.random = random;
    this.references = references;
  }

  /** The type of a field or of a record's component. */
  Spelled member(int depth) {
    return random.nextInt(6) == 0 ? plain(pick(PRIMITIVES)) : object(depth);
  }

  /** A field with a random visibility, final where it may be half of the time. */
  String field(Spelled spelled, String name) {
    String declared = spelled.type() + " " + name;
    String visibility = pick(List.of("private ", "", "protected ", "public "));
    if (spelled.initializer() == null || random.nextInt(4) == 0) {
      return visibility + declared + ";";
    }
    String modifier = random.nextBoolean() ? "final " : "";
    return visibility + modifier + declared + " = " + spelled.initializer() + ";";
  }

  private Spelled object(int depth) {
    if (depth == 0) {
      return leaf();
    }
    return switch (random.nextInt(16)) {
      case 0, 1, 2 -> generic(SEQUENCES, inner(depth));
      case 3 -> generic(SETS, key(depth - 1));
      case 4, 5 -> generic(MAPS, key(depth - 1) + ", " + inner(depth));
      case 6 ->
          random.nextBoolean()
              ? generic(SORTED_SETS, sortable())
              : generic(SORTED_MAPS, sortable() + ", " + inner(depth));
      case 7 -> new Spelled("EnumMap<Mood, " + inner(depth) + ">", "new EnumMap<>(Mood.class)");
      case 8 -> array(inner(depth));
      case 9 -> plain("Optional<" + inner(depth) + ">");
      case 10 -> plain(record(depth, ""));
      case 11 -> struct(depth, "");
      case 12 -> union(depth);
      case 13 -> plain("Pair<" + inner(depth) + ", " + inner(depth) + ">");
      default -> leaf();
    };
  }

  private String inner(int depth) {
    return object(depth - 1).type();
  }

  private Spelled leaf() {
    return switch (random.nextInt(10)) {
      case 0, 1 -> plain(pick(references));
      case 2, 3 -> array(pick(PRIMITIVES));
      case 4 -> new Spelled("BitSet", "new BitSet()");
      case 5 -> new Spelled("EnumSet<Mood>", "EnumSet.of(Mood.CALM)");
      case 6 -> new Spelled("Point", "new Point()");
      default -> plain(pick(SORTABLE));
    };
  }

  /** A type whose values are equal by content, and so can be keys. */
  private String key(int depth) {
    return switch (random.nextInt(depth == 0 ? 4 : 7)) {
      case 0 -> pick(references);
      case 1 -> "Badge";
      case 4 -> "Pair<" + key(depth - 1) + ", " + key(depth - 1) + ">";
      case 5 -> "List<" + key(depth - 1) + ">";
      case 6 -> "Optional<" + key(depth - 1) + ">";
      default -> pick(SORTABLE);
    };
  }

  private String sortable() {
    return random.nextBoolean() ? "Badge" : pick(SORTABLE);
  }

  private Spelled generic(List<String> family, String arguments) {
    String[] names = pick(family).split(" ", -1);
    return new Spelled(names[0] + "<" + arguments + ">", "new " + names[1] + "<>()");
  }

  private static Spelled array(String element) {
    boolean creatable = !element.contains("<") && !element.contains("[");
    return new Spelled(element + "[]", creatable ? "new " + element + "[3]" : null);
  }

  private String record(int depth, String supertype) {
    String name = "Record" + named++;
    String components =
        IntStream.range(0, random.nextInt(4))
            .mapToObj(i -> member(depth - 1).type() + " c" + i)
            .collect(Collectors.joining(", "));
    declarations.add("public record %s(%s) %s {}".formatted(name, components, supertype));
    return name;
  }

  private Spelled struct(int depth, String supertype) {
    String name = "Struct" + named++;
    StringBuilder fields = new StringBuilder();
    for (int i = random.nextInt(3); i >= 0; i--) {
      fields.append("  ").append(field(member(depth - 1), "f" + i)).append('\n');
    }
    if (random.nextInt(3) == 0) {
      fields.append(random.nextBoolean() ? name : "List<" + name + ">").append(" next;\n");
    }
    declarations.add(
        "@ReplicatedStruct public final class %s %s {\n%s}".formatted(name, supertype, fields));
    return new Spelled(name, "new " + name + "()");
  }

  private Spelled union(int depth) {
    String name = "Union" + named++;
    String supertype = "implements " + name;
    List<String> cases = new ArrayList<>();
    for (int i = random.nextInt(3); i >= 0; i--) {
      cases.add(
          random.nextInt(4) == 0 ? struct(depth, supertype).type() : record(depth, supertype));
    }
    declarations.add(
        "public sealed interface %s permits %s {}".formatted(name, String.join(", ", cases)));
    return plain(name);
  }

  private static Spelled plain(String type) {
    return new Spelled(type, null);
  }

  private String pick(List<String> options) {
    return options.get(random.nextInt(options.size()));
  }
}
