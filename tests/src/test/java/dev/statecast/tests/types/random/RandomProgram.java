package dev.statecast.tests.types.random;

import dev.statecast.annotations.Condition;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The sources of a random game: a few class hierarchies with properties of random types. */
final class RandomProgram {
  static final String PACKAGE = "randomgame";

  private static final List<String> FIXED =
      List.of(
          "public enum Mood { CALM, ANGRY, BORED { }, ZANY }",
          "public interface Target {}",
          "public record Pair<A, B>(A first, B second) {}",
          "public final class Point { public float x; public String label; }",
          "public final class Bag<E> { public final List<E> items = new ArrayList<>(); }",
          "public record PointWire(float x, String label) {}",
          """
          public final class PointAdapter implements Adapter<Point, PointWire> {
            public PointWire toWire(Point value, PointWire reuse) {
              return new PointWire(value.x, value.label);
            }
            public Point fromWire(PointWire wire, Point reuse) {
              Point point = reuse != null ? reuse : new Point();
              point.x = wire.x();
              point.label = wire.label();
              return point;
            }
          }""",
          """
          public final class BagAdapter<E> implements Adapter<Bag<E>, List<E>> {
            public List<E> toWire(Bag<E> value, List<E> reuse) {
              return value.items;
            }
            public Bag<E> fromWire(List<E> wire, Bag<E> reuse) {
              Bag<E> bag = reuse != null ? reuse : new Bag<>();
              bag.items.clear();
              bag.items.addAll(wire);
              return bag;
            }
          }""",
          """
          @Schema(adapters = {PointAdapter.class, BagAdapter.class})
          public final class Changes {
            /** The actor, the property's name and its previous value. */
            public static java.util.function.Consumer<Object[]> listener;
          }""",
          """
          @Replicated public class Badge extends Root<String> implements Comparable<Badge> {
            @ReplicatedProperty public int rank;
            @Override public int hashCode() { return rank; }
            @Override public int compareTo(Badge other) { return Integer.compare(rank, other.rank); }
          }""",
          "@Replicated public abstract class Root<T> { T unreplicated; }");

  /** Top-level declarations, without a package or imports. */
  final List<String> declarations = new ArrayList<>(FIXED);

  /** The actor classes are {@code Actor0}, {@code Actor1} and so on. */
  int classes;

  private final Random random;
  private final RandomTypes types;
  private final List<String> propertyTypes = new ArrayList<>();

  private RandomProgram(long seed) {
    random = new Random(seed);
    types =
        new RandomTypes(
            random, List.of("Root<?>", "Target", "Actor0", "Actor1", "Actor2", "Badge"));
  }

  /** Six classes of up to ten properties, whose types nest up to three deep. */
  static RandomProgram ordinary(long seed) {
    RandomProgram program = new RandomProgram(seed);
    for (int i = 0; i < 6; i++) {
      program.addClass(program.random.nextInt(i + 1) - 1, 1 + program.random.nextInt(10), 3);
    }
    program.declarations.addAll(program.types.declarations);
    return program;
  }

  /**
   * An ordinary program with three more classes: {@code Veiled} has properties of every condition,
   * only its owner sees a {@code Diary}, and the event {@code Echo} holds each property's type.
   */
  static RandomProgram withConditionsAndEcho(long seed) {
    RandomProgram program = ordinary(seed);
    List<String> declarations = program.declarations;
    declarations.removeAll(program.types.declarations);
    StringBuilder body = new StringBuilder();
    for (Condition condition : Condition.values()) {
      List<String> held = List.of("long", "Root<?>", program.types.member(2).type());
      for (int i = 0; i < held.size(); i++) {
        body.append(
            "@ReplicatedProperty(condition = Condition.%s) %s %s_%d;\n"
                .formatted(condition, held.get(i), condition, i));
      }
    }
    body.append("@ReplicatedProperty(precision = 0.3) List<Point> rounded;\n");
    declarations.add("@Replicated public class Veiled extends Actor1 {\n" + body + "}");
    declarations.add(
        "@Replicated(condition = Condition.OWNER_ONLY) public class Diary extends Root<String> {"
            + " @ReplicatedProperty Map<String, Veiled> pages; }");
    declarations.add(
        IntStream.range(0, program.propertyTypes.size())
            .mapToObj(i -> program.propertyTypes.get(i) + " e" + i)
            .collect(Collectors.joining(", ", "@ReplicatedEvent public record Echo(", ") {}")));
    declarations.addAll(program.types.declarations);
    return program;
  }

  /** One line of twelve classes, of which the first has 300 properties. */
  static RandomProgram wideAndDeep(long seed) {
    RandomProgram program = new RandomProgram(seed);
    for (int i = 0; i < 12; i++) {
      program.addClass(i - 1, i == 0 ? 300 : 2, 0);
    }
    program.declarations.addAll(program.types.declarations);
    return program;
  }

  private void addClass(int parent, int properties, int maxNesting) {
    int index = classes++;
    StringBuilder body = new StringBuilder();
    for (int i = 0; i < properties; i++) {
      body.append(
          property("p" + index + "n" + i, maxNesting == 0 ? 0 : 1 + random.nextInt(maxNesting)));
    }
    declarations.add(actorClass(index, parent, body.toString()));
  }

  private static String actorClass(int index, int parent, String body) {
    return "@Replicated public class Actor%d extends %s %s {\n%s}"
        .formatted(
            index,
            parent < 0 ? "Root<String>" : "Actor" + parent,
            index % 3 == 1 ? "implements Target" : "",
            body);
  }

  /** The name tells the checks what the annotation says, which is not kept at run time. */
  private String property(String stem, int nesting) {
    RandomTypes.Spelled spelled = types.member(nesting);
    String type = spelled.type();
    propertyTypes.add(type);
    boolean secret = random.nextInt(4) == 0;
    boolean watched = random.nextInt(3) == 0;
    String name = stem + (secret ? "Secret" : "") + (watched ? "Watched" : "");
    String mark =
        "@ReplicatedProperty(condition = Condition.%s%s)"
            .formatted(
                secret ? "OWNER_ONLY" : "ALWAYS", watched ? ", onChange = \"on" + name + "\"" : "");
    String visibility = random.nextBoolean() ? "private" : "public";
    String source =
        random.nextInt(5) > 0
            ? mark + " " + types.field(spelled, name) + "\n"
            : """
              private %1$s %2$s;
              %3$s %4$s %1$s %2$s() { return %2$s; }
              %4$s void %2$s(%1$s value) { %2$s = value; }
              """
                .formatted(type, name, mark, visibility);
    String onChange =
        """
        %3$s void on%2$s(%1$s previous) {
          Changes.listener.accept(new Object[] {this, "%2$s", previous});
        }
        """;
    return watched ? source + onChange.formatted(type, name, visibility) : source;
  }
}
