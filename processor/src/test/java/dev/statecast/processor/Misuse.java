package dev.statecast.processor;

import dev.statecast.processor.check.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Sources with one mistake, on the line that ends in {@code //!}.
 *
 * @param says a part of the message
 */
record Misuse(Problem problem, String says, List<String> sources) {
  private static final String VECTOR = "class Vector2 {}";
  private static final String STEP = "dev.statecast.prediction.Step step";

  private static Misuse of(Problem problem, String says, String... sources) {
    return new Misuse(problem, says, List.of(sources));
  }

  /** A faulty member of a class that is otherwise sound. */
  private static Misuse member(Problem problem, String says, String member, String... others) {
    List<String> sources = new ArrayList<>(List.of(others));
    sources.add("@Replicated class Hero<T> {\n" + member + " //!\n}");
    return new Misuse(problem, says, sources);
  }

  private static Misuse field(Problem problem, String says, String field, String... others) {
    return member(problem, says, "@ReplicatedProperty " + field + ";", others);
  }

  private static String adapter(String name, String from, String to) {
    return "class %1$s implements Adapter<%2$s, %3$s> { public %3$s toWire(%2$s v, %3$s r) { return r; } public %2$s fromWire(%3$s w, %2$s r) { return r; } }"
        .formatted(name, from, to);
  }

  private static String schema(String arguments) {
    return "package game; @Schema(" + arguments + ") final class Root {}";
  }

  static List<Misuse> ofClasses() {
    String tooWide =
        IntStream.range(0, 1001).mapToObj(i -> "p" + i).collect(Collectors.joining(", "));
    return List.of(
        of(
            Problem.INVALID_FORMER_NAME,
            "game.Knight",
            "@Replicated(formerly = \"game.Knight\") class Hero {} //!"),
        of(
            Problem.HIDDEN_PACKAGE,
            "The class dev hides",
            "@Replicated class Table { @ReplicatedProperty int x; } //!",
            "class dev {}"),
        of(
            Problem.HIDDEN_PACKAGE,
            "The class java hides",
            "@Replicated class Override { @ReplicatedProperty int x; } //!",
            "class java {}"),
        of(
            Problem.HIDDEN_PACKAGE,
            "The class ui hides",
            "@Replicated class Hero { @ReplicatedProperty Mode a; @ReplicatedProperty game.a.ui b; @ReplicatedProperty ui.Mode c; } //!",
            "enum Mode { A }",
            "package game.a; public enum ui { A }",
            "package ui; public enum Mode { A }"),
        of(Problem.NOT_A_CLASS, "game.Hero", "@Replicated interface Hero {} //!"),
        of(Problem.NOT_A_CLASS, "game.Item", "@ReplicatedStruct record Item() {} //!"),
        of(
            Problem.PRIVATE_CLASS,
            "Remove private from Middle",
            "class Outer { private static class Middle {\n@ReplicatedStruct static class Pair<T> { T first; } //!\n}}"),
        of(
            Problem.ACTOR_AND_STRUCT,
            "game.Stats",
            "@Replicated class Hero {}",
            "@ReplicatedStruct class Stats extends Hero {} //!"),
        of(Problem.INVALID_STRUCT, "List a class", schema("structs = Runnable.class") + " //!"),
        of(
            Problem.INVALID_STRUCT,
            "is not public, and the module java.base does not open java.util",
            "@Schema(structs = Date.class) class Settings {}",
            "@Replicated class Hero { @ReplicatedProperty Date born; } //!"),
        of(
            Problem.INVALID_NAME,
            "\"my hero\"",
            "@Replicated(name = \"my hero\") class Hero {} //!"),
        of(Problem.INVALID_NAME, "\"1\"", schema("name = \"1\"") + " //!"),
        of(
            Problem.DUPLICATE_NAME,
            "game.b.Hero and game.a.Hero",
            "package game.a; @Replicated(name = \"Pawn\") class Hero {}",
            "package game.b; @Replicated(name = \"Pawn\") class Hero {} //!"),
        member(Problem.NOT_A_CLASS_OF_ACTORS, "String", "@ReplicatedProperty Class<String> kind;"),
        member(
            Problem.NOT_A_CLASS_OF_ACTORS,
            "super",
            "@ReplicatedProperty Class<? super Hero> kind;"),
        member(
            Problem.NO_ACTOR_FITS,
            "Runnable",
            "@ReplicatedProperty Class<? extends Runnable> kind;"),
        of(Problem.NO_PARENT, "game.Hero", "@ReplicatedAsParent class Hero {} //!"),
        of(
            Problem.NO_PARENT,
            "game.Mage",
            "@Replicated class Hero {}",
            "@Replicated @ReplicatedAsParent class Mage extends Hero {} //!"),
        of(
            Problem.PROPERTY_OUTSIDE_CLASS,
            "travels as its parent",
            "@Replicated class Hero {}",
            "@ReplicatedAsParent class Bot extends Hero {\n@ReplicatedProperty int x; //!\n}"),
        of(
            Problem.DUPLICATE_NAME,
            "a value type",
            "package default; enum Mode {}",
            "package default; @Replicated(name = \"Mode\") class Hero { @ReplicatedProperty Mode m; } //!"),
        of(Problem.NET_ID_RANGE, "524288", "@Replicated(netId = 524288) class Hero {} //!"),
        of(Problem.NET_ID_RANGE, "-1", "@Replicated(netId = -1) class Hero {} //!"),
        of(
            Problem.NET_ID_INHERITED,
            "from game.Base",
            "@Replicated(netId = 1) class Base {}",
            "@Replicated(netId = 2) class Hero extends Base {} //!"),
        of(
            Problem.DUPLICATE_NET_ID,
            "game.B and game.A",
            "@Replicated(netId = 1) class A {}",
            "@Replicated(netId = 1) class B {} //!"),
        of(
            Problem.TOO_MANY_PROPERTIES,
            "1001",
            "@Replicated class Hero { //!\n@ReplicatedProperty int " + tooWide + "; }"),
        of(Problem.UNRESOLVED_TYPE, "Missing", "@Replicated class Hero extends Missing {} //!"),
        of(Problem.DUPLICATE_SCHEMA, "Keep one", "@Schema class A {}", "@Schema class B {} //!"),
        of(Problem.INVALID_ASSET, "int[]", schema("assets = int[].class") + " //!"),
        of(
            Problem.INVALID_ASSET,
            "has or inherits",
            schema("assets = Kind.class") + " //!",
            "class Kind extends Item {}",
            "@ReplicatedStruct class Item {}"),
        of(Problem.INVALID_INCLUDE, "java.lang.String", schema("include = String.class") + " //!"),
        of(
            Problem.DEFAULT_PACKAGE,
            "Hero",
            schema(""),
            "package default; @Replicated class Hero { @ReplicatedProperty int x; } //!"));
  }

  static List<Misuse> ofProperties() {
    return List.of(
        of(
            Problem.PROPERTY_OUTSIDE_CLASS,
            "game.Hero",
            "class Hero {\n@ReplicatedProperty int x; //!\n}"),
        of(
            Problem.PROPERTY_OUTSIDE_CLASS,
            "game.Item",
            "record Item(@ReplicatedProperty int x) {} //!"),
        member(Problem.PRECISION_RANGE, "-0.5", "@ReplicatedProperty(precision = -0.5) float x;"),
        member(
            Problem.PRECISION_RANGE, "NaN", "@ReplicatedProperty(precision = Double.NaN) float x;"),
        member(Problem.NOTHING_TO_ROUND, "int", "@ReplicatedProperty(precision = 0.1) int x;"),
        member(
            Problem.NOTHING_TO_ROUND,
            "keys",
            "@ReplicatedProperty(precision = 0.1) Map<Spot, Integer> visits;",
            "record Spot(float x) {}"),
        member(
            Problem.NOT_A_COMPONENT,
            "java.util.List<game.Stats> holds no actor",
            "@ReplicatedProperty(component = true) List<Stats> parts;",
            "@ReplicatedStruct class Stats { Stats next; }"),
        of(
            Problem.NO_INHERITED_FIELD,
            "Did you mean \"width\"?",
            "class Sprite { private int width; }",
            "@Replicated(inheritedFields = \"widht\") class Hero extends Sprite {} //!"),
        field(Problem.STATIC_PROPERTY, "count", "static int count"),
        of(
            Problem.DUPLICATE_PROPERTY,
            "called x",
            "class Base { int x; }",
            "@ReplicatedStruct class Stats extends Base { //!\nint x; }"),
        member(Problem.NOT_A_GETTER, "setX(int)", "@ReplicatedProperty void setX(int x) {}"),
        member(
            Problem.NO_SETTER,
            "Add setX(int)",
            "@ReplicatedProperty int getX() { return 0; } void setX(String x) {}"),
        member(
            Problem.NO_ON_CHANGE,
            "Did you mean \"healthChanged\"?",
            "@ReplicatedProperty(onChange = \"helthChange\") int x; void healthChanged() {}"),
        member(
            Problem.NO_ON_CHANGE,
            "Add void moved(int previous).",
            "@ReplicatedProperty(onChange = \"moved\") int x; void healthChanged() {}"),
        member(
            Problem.ON_CHANGE_SIGNATURE,
            "one of type long",
            "@ReplicatedProperty(onChange = \"moved\") long x; void moved(int x) {}"),
        member(
            Problem.ON_CHANGE_SIGNATURE,
            "without static",
            "@ReplicatedProperty(onChange = \"moved\") long x; static void moved() {}"));
  }

  static List<Misuse> ofCalls() {
    String toOwner = "@Rpc(To.OWNER) ";
    String tooMany =
        IntStream.range(0, 501)
            .mapToObj(i -> toOwner + "void m" + i + "() {}")
            .collect(Collectors.joining());
    return List.of(
        of(Problem.NOT_AN_EVENT, "game.Chat", "@ReplicatedEvent class Chat {} //!"),
        of(
            Problem.NOT_AN_EVENT,
            "no type parameters",
            "@ReplicatedEvent record Chat<T>(T text) {} //!"),
        of(Problem.NOT_A_CLASS, "game.Chat", "@Replicated @ReplicatedEvent record Chat() {} //!"),
        of(
            Problem.PRIVATE_CLASS,
            "Remove private from Chat",
            "class Outer {\n@ReplicatedEvent private record Chat(Chat next) {} //!\n}"),
        of(Problem.INVALID_NAME, "a.b", "@ReplicatedEvent(name = \"a.b\") record Chat() {} //!"),
        of(
            Problem.INVALID_FORMER_NAME,
            "a b",
            "@ReplicatedEvent(formerly = \"a b\") record Chat() {} //!"),
        of(
            Problem.UNSUPPORTED_TYPE,
            "through Chat.sent",
            "@ReplicatedEvent record Chat(Date sent) {} //!"),
        of(
            Problem.NO_ACTOR_FITS,
            "java.lang.Runnable",
            "@ReplicatedEvent record Chat(Runnable task) implements Runnable { public void run() {} } //!"),
        of(
            Problem.DUPLICATE_NAME,
            "@ReplicatedEvent(name",
            "package game.a; @Replicated(name = \"Chat\") class Room {}",
            "package game.b; @ReplicatedEvent(name = \"Chat\") record Said() {} //!"),
        of(
            Problem.DUPLICATE_NAME,
            "a value type",
            "package default; @ReplicatedEvent record Chat(Chat quoted) {} //!"),
        of(
            Problem.DUPLICATE_NAME,
            "called A$b$c",
            "@Replicated class A { " + toOwner + "void b$c() {} }",
            "@Replicated class A$b { " + toOwner + "void c() {} } //!"),
        of(
            Problem.RPC_OUTSIDE_CLASS,
            "game.Hero",
            "interface Hero {\n" + toOwner + "void wave(); //!\n}"),
        of(
            Problem.RPC_OUTSIDE_CLASS,
            "game.Stats",
            "@ReplicatedStruct class Stats {\n" + toOwner + "void wave() {} //!\n}"),
        member(Problem.STATIC_RPC, "wave()", toOwner + "static void wave() {}"),
        member(Problem.GENERIC_RPC, "give(U)", toOwner + "<U> void give(U gift) {}"),
        member(
            Problem.OVERLOADED_RPC,
            "called wave",
            toOwner + "void wave() {}\n" + toOwner + "void wave(int times) {}"),
        of(
            Problem.REPEATED_RPC,
            "an RPC of game.Base",
            "@Replicated class Base { " + toOwner + "void wave() {} }",
            "class Middle extends Base { void wave() {} }",
            "@Replicated class Hero extends Middle {\n" + toOwner + "void wave() {} //!\n}"),
        member(Problem.RPC_RESULT, "observers", "@Rpc(To.OBSERVERS) int ask() { return 0; }"),
        member(
            Problem.RPC_RESULT,
            "remove reliable = false",
            "@Rpc(value = To.OWNER, reliable = false) int ask() { return 0; }"),
        member(
            Problem.RPC_ANYONE, "To.OWNER", "@Rpc(value = To.OWNER, anyone = true) void wave() {}"),
        member(
            Problem.MISPLACED_CONNECTION,
            "first parameter",
            toOwner + "void wave(int times, dev.statecast.Connection from) {}"),
        member(Problem.UNSUPPORTED_TYPE, "java.lang.Object", toOwner + "void give(Object gift) {}"),
        member(Problem.UNSUPPORTED_TYPE, "java.util.Date", toOwner + "Date ask() { return null; }"),
        member(Problem.UNKNOWN_TYPE, "T does not", toOwner + "void give(T gift) {}"),
        member(Problem.NO_ACTOR_FITS, "java.lang.Runnable", toOwner + "void run(Runnable task) {}"),
        member(
            Problem.INVALID_FORMER_NAME,
            "Hero.nod",
            "@Rpc(value = To.OWNER, formerly = \"Hero.nod\") void wave() {}"),
        of(Problem.TOO_MANY_RPCS, "501", "@Replicated class Hero { //!\n" + tooMany + "}"));
  }

  private static Misuse input(Problem problem, String says, String type, String... others) {
    return member(problem, says, "@Predicted void move(" + type + " in, " + STEP + ") {}", others);
  }

  static List<Misuse> ofPredicted() {
    String plain = "void fall(" + STEP + ") {}";
    String fall = "@Predicted " + plain;
    String rpc = "@Rpc(To.OWNER) ";
    return List.of(
        of(Problem.PREDICTED_OUTSIDE_CLASS, "game.Hero", "class Hero {\n" + fall + " //!\n}"),
        of(
            Problem.PREDICTED_OUTSIDE_CLASS,
            "game.Stats",
            "@ReplicatedStruct class Stats {\n" + fall + " //!\n}"),
        member(Problem.STATIC_PREDICTED, "onStep", "static " + fall),
        member(
            Problem.PREDICTED_RESULT,
            "Return void",
            "@Predicted int fall(" + STEP + ") { return 0; }"),
        member(Problem.GENERIC_RPC, "move(U,", "@Predicted <U> void move(U in, " + STEP + ") {}"),
        member(
            Problem.OVERLOADED_PREDICTED,
            "called fall",
            fall + "\n@Predicted void fall(Move in, " + STEP + ") {}",
            "record Move() {}"),
        member(Problem.OVERLOADED_PREDICTED, "two marked", fall + "\n" + rpc + "void fall() {}"),
        member(Problem.PREDICTED_RPC, "Keep @Rpc", rpc + fall),
        of(
            Problem.PREDICTED_RPC,
            "an override needs neither",
            "@Replicated class Base { " + fall + " }",
            "class Hero extends Base {\n" + rpc + plain + " //!\n}"),
        of(
            Problem.REPEATED_PREDICTED,
            "a predicted method of game.Base",
            "@Replicated class Base { " + fall + " }",
            "class Middle extends Base { " + plain + " }",
            "@Replicated class Hero extends Middle {\n" + fall + " //!\n}"),
        member(Problem.NO_STEP, "fall()", "@Predicted void fall() {}"),
        member(Problem.NO_STEP, "last", "@Predicted void move(" + STEP + ", int x) {}"),
        input(Problem.TOO_MANY_INPUTS, "Put them in a record", "float x, float"),
        input(Problem.INVALID_INPUT, "float is a primitive", "float"),
        input(Problem.INVALID_INPUT, "is an array", "Move[]", "record Move() {}"),
        input(Problem.INVALID_INPUT, "T is generic", "T"),
        input(Problem.INVALID_INPUT, "Box<java.lang.String>", "Box<String>", "record Box<V>() {}"),
        input(Problem.INVALID_INPUT, "List<java.lang.String> is generic", "List<String>"),
        input(Problem.INVALID_INPUT, "is an actor", "Pet", "@Replicated class Pet {}"),
        input(Problem.INVALID_INPUT, "Connection cannot travel", "dev.statecast.Connection"),
        input(Problem.INVALID_INPUT, "String is none of these", "String"),
        input(Problem.INVALID_INPUT, "Seal it", "Order", "interface Order {}"),
        input(
            Problem.INVALID_INPUT,
            "through an adapter",
            "Vector2",
            VECTOR,
            adapter("A", "Vector2", "String"),
            schema("adapters = A.class")),
        input(Problem.UNSUPPORTED_TYPE, "game.Vector2", "Vector2", VECTOR),
        input(Problem.UNSUPPORTED_TYPE, "Move.any", "Move", "record Move(Object any) {}"),
        input(Problem.UNRESOLVED_TYPE, "Missing", "Missing"));
  }

  static List<Misuse> ofTypes() {
    return List.of(
        field(Problem.UNSUPPORTED_TYPE, "java.lang.Object", "Object any"),
        field(Problem.UNSUPPORTED_TYPE, "Use another type", "Date born"),
        field(Problem.UNSUPPORTED_TYPE, "Declare it as a final", "WeakHashMap<Long, Long> turns"),
        field(Problem.UNSUPPORTED_TYPE, "Mark it @Replicated", "Vector2 place", VECTOR),
        of(
            Problem.UNKNOWN_TYPE,
            "N does not",
            "@Replicated class Hero<N extends Number> { @ReplicatedProperty N n; } //!"),
        field(
            Problem.UNSUPPORTED_TYPE,
            "through Item.made",
            "List<Item> items",
            "record Item(Date made) {}"),
        field(Problem.UNKNOWN_TYPE, "T does not", "List<T> items"),
        field(Problem.UNKNOWN_TYPE, "? super", "List<? super Hero<?>> items"),
        field(Problem.UNKNOWN_TYPE, "java.util.Map does not", "Map items"),
        of(
            Problem.INACCESSIBLE_TYPE,
            "game.Chat.Mode",
            "@ReplicatedEvent record Chat(Mode mode) { private record Mode() {} } //!"),
        field(
            Problem.INACCESSIBLE_TYPE,
            "through Item.part",
            "lib.Item item",
            "package lib; public record Item(Part part) {}",
            "package lib; record Part() {}"),
        field(
            Problem.TYPE_TOO_DEEP,
            "32",
            "Chain<String> chain",
            "record Chain<E>(Chain<List<E>> next) {}"),
        field(
            Problem.TYPE_TOO_DEEP,
            "32",
            "Vector2 v",
            VECTOR,
            adapter("A", "Vector2", "List<Vector2>"),
            schema("adapters = A.class")),
        field(
            Problem.UNSORTABLE,
            "game.Item is not Comparable",
            "List<TreeSet<Item>> items",
            "record Item() {}"),
        field(
            Problem.UNION_CASE,
            "game.Goal.B",
            "Goal goal",
            "sealed interface Goal { record A() implements Goal {} final class B implements Goal {} }"),
        field(
            Problem.NO_ACTOR_FITS,
            "@ReplicatedReference",
            "List<Target> targets",
            "interface Target {}"),
        field(Problem.UNRESOLVED_TYPE, "Missing", "List<Missing> items"),
        of(
            Problem.INVALID_ADAPTER,
            "Implement Adapter",
            schema("adapters = String.class") + " //!"),
        of(
            Problem.INVALID_ADAPTER,
            "constructor",
            VECTOR,
            "abstract " + adapter("A", "Vector2", "String"),
            schema("adapters = A.class") + " //!"),
        field(
            Problem.DUPLICATE_ADAPTER,
            "game.A and game.B",
            "Vector2 v",
            VECTOR,
            adapter("A", "Vector2", "String"),
            adapter("B", "Vector2", "Long"),
            schema("adapters = {A.class, B.class}")),
        field(
            Problem.ADAPTER_CHAIN,
            "java.util.Date",
            "Vector2 v",
            VECTOR,
            adapter("A", "Vector2", "Date"),
            adapter("B", "Date", "Long"),
            schema("adapters = {A.class, B.class}")));
  }
}
