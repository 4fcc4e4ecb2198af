package dev.statecast.processor;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each supported declaration compiles cleanly, and its generated code copies the value. */
class TypesTest {
  private static final List<String> SUPPORT =
      List.of(
          "enum Mode { IDLE, BUSY {} }",
          "record Pair<A, B>(A first, B second) {}",
          "record Tree(byte size, List<Tree> children) {}",
          "sealed interface Result<T> { record Ok<T>(T value) implements Result<T> {} sealed interface Bad<T> extends Result<T> {} record Failed<T>(Result<T> cause) implements Bad<T> {} record Text() implements Result<String> {} }",
          "package lib; class Root<T> { private T secret; long count; public void fill(T t) { secret = t; count = 4; } public String toString() { return secret + \" \" + count; } }",
          "package lib; public class Base<T> extends Root<T> { protected final List<T> list = new ArrayList<>(); protected void told() {} }",
          "@ReplicatedStruct class Stats extends lib.Base<String> { Link link; transient Thread skipped; private Stats() {} static Stats of(String s) { Stats v = new Stats(); v.fill(s); v.list.add(s); v.link = new Link(); return v; } public String toString() { return super.toString() + list + link; } }",
          "@ReplicatedStruct class Link { Stats back; Optional<Link> next = Optional.empty(); public String toString() { return back + \" \" + next; } }",
          "final class Bag<E> { final List<E> items = new ArrayList<>(); Bag<E> with(E e) { items.add(e); return this; } public String toString() { return items.toString(); } }",
          "class BagAdapter<E> implements Adapter<Bag<E>, List<E>> { public List<E> toWire(Bag<E> v, List<E> r) { return v.items; } public Bag<E> fromWire(List<E> w, Bag<E> r) { Bag<E> b = r == null ? new Bag<>() : r; b.items.clear(); b.items.addAll(w); return b; } }",
          "class DateAdapter implements Adapter<Date, Long> { public Long toWire(Date v, Long r) { return v.getTime(); } public Date fromWire(Long w, Date r) { return new Date(w); } }",
          "@Schema(adapters = {BagAdapter.class, DateAdapter.class}) class Root {}");

  /** A declared type, its wire type, and a value. */
  private static final String TYPES =
      """
      boolean | bool | true
      byte | byte | (byte) -2
      short | short | (short) -3
      char | char | 'c'
      long | long | 1L << 40
      float | float | -0f
      double | double | Double.NaN
      Character | char? | 'd'
      Double | double? | 2.5
      String | string | "text"
      byte[] | bytes | new byte[] {1}
      int[][] | list<list<int>> | new int[][] {{1}, null}
      String[] | list<string> | new String[] {"a", "b"}
      Mode | enum:game.Mode | Mode.BUSY
      UUID | struct:java.util.UUID | new UUID(1, 2)
      java.time.Instant | struct:java.time.Instant | java.time.Instant.ofEpochSecond(3, 4)
      java.time.Duration | struct:java.time.Duration | java.time.Duration.ofMillis(1500)
      BitSet | list<long> | BitSet.valueOf(new long[] {5})
      Optional<Integer> | optional<int?> | Optional.of(6)
      Collection<Mode> | list<enum:game.Mode> | List.of(Mode.IDLE)
      Deque<String> | list<string> | new ArrayDeque<>(List.of("a"))
      HashSet<Long> | set<long?> | new HashSet<>(Set.of(7L))
      SortedSet<String> | set<string> | new TreeSet<>(Set.of("b", "a"))
      EnumSet<Mode> | set<enum:game.Mode> | EnumSet.of(Mode.BUSY)
      EnumMap<Mode, List<String>> | map<enum:game.Mode,list<string>> | new EnumMap<>(Map.of(Mode.IDLE, List.of("a")))
      java.util.concurrent.ConcurrentMap<String, Short> | map<string,short?> | new java.util.concurrent.ConcurrentHashMap<>(Map.of("a", (short) 1))
      Pair<String, List<Mode>> | struct:game.Pair(java.lang.String;java.util.List(game.Mode)) | new Pair<>("a", List.of(Mode.IDLE))
      List<? extends Tree> | list<struct:game.Tree> | List.of(new Tree((byte) 1, null))
      Optional<? extends Set<? extends Mode>> | optional<set<enum:game.Mode>> | Optional.of(Set.of(Mode.IDLE))
      TreeMap<? extends String, ? extends int[]> | map<string,list<int>> | new TreeMap<String, int[]>()
      EnumMap<? extends Mode, EnumSet<? extends Mode>> | map<enum:game.Mode,set<enum:game.Mode>> | new EnumMap<Mode, EnumSet<? extends Mode>>(Map.of(Mode.IDLE, EnumSet.of(Mode.BUSY)))
      Tree | struct:game.Tree | new Tree((byte) 1, List.of(new Tree((byte) 2, null)))
      Result<Long> | union:game.Result(java.lang.Long) | new Result.Failed<>(new Result.Ok<>(8L))
      Stats | struct:game.Stats | Stats.of("a")
      Bag<Bag<Date>> | list<list<long?>> | new Bag<Bag<Date>>().with(new Bag<Date>().with(new Date(9)))
      """;

  private static final String COPY =
      """
      public static List<String> run() throws Exception {
        Hero original = new Hero();
        original.fill();
        HeroReplicator replicator = HeroReplicator.get();
        HeroState sent = new HeroState(), received = new HeroState();
        replicator.fill(original, sent, NONE);
        received.mergeFrom(sent.toByteArray());
        Hero copy = new Hero();
        replicator.apply(received, copy, NONE);
        return List.of(original.toString(), copy.toString(), new Hero().toString());
      }
      static final dev.statecast.References NONE = new dev.statecast.References() {
        public int netId(Object actor) { return 0; }
        public <T> T find(int netId, Class<T> type) { return null; }
      };
      """;

  @TempDir Path folder;

  private Project build(String mode, String hero) throws IOException {
    List<String> sources = new ArrayList<>(SUPPORT);
    sources.add(hero);
    return new Project(folder)
        .option("-Astatecast.privateAccess=" + mode)
        .build(sources.toArray(String[]::new));
  }

  private static void assertCopies(Project project) throws Exception {
    List<?> texts = (List<?>) project.call("game.Hero", "run");
    assertThat(texts.get(1)).isEqualTo(texts.get(0));
    assertThat(texts.get(2)).isNotEqualTo(texts.get(0));
  }

  @ParameterizedTest
  @CsvSource({"public, handle", "private, handle", "private, field"})
  void everyTypeIsCopied(String visibility, String mode) throws Exception {
    List<String[]> rows = TYPES.lines().map(row -> row.split(" \\| ", -1)).toList();
    StringBuilder fields = new StringBuilder();
    StringBuilder fill = new StringBuilder();
    StringJoiner all = new StringJoiner(", ");
    for (int i = 0; i < rows.size(); i++) {
      fields.append(
          "@ReplicatedProperty(onChange = \"on%3$d\") %1$s %2$s p%3$d; %1$s void on%3$d(%2$s previous) {}\n"
              .formatted(visibility, rows.get(i)[0], i));
      fill.append("p%d = %s;\n".formatted(i, rows.get(i)[2]));
      all.add("p" + i);
    }
    Project project =
        build(
            mode,
            "@Replicated public class Hero { %s Hero() {} %s void fill() { %s } public String toString() { return Arrays.deepToString(new Object[] {%s}); } %s }"
                .formatted(visibility, fields, fill, all, COPY));
    assertCopies(project);
    for (int i = 0; i < rows.size(); i++) {
      assertThat(project.description("game.GameSchema"))
          .containsMatch("Hero\\.p" + i + " = \\d+ " + Pattern.quote(rows.get(i)[1]) + "\n");
    }
    assertThat(String.join("", project.outputs().values()).contains("java.lang.invoke"))
        .isEqualTo(mode.equals("handle"));
    Protoc.assertAgrees(project, "game");
  }

  @ParameterizedTest
  @ValueSource(strings = {"handle", "field"})
  void finalFieldsAndAccessorsAreCopied(String mode) throws Exception {
    assertCopies(
        build(
            mode,
            """
            @Replicated public class Hero extends lib.Base<String> {
              @ReplicatedProperty(onChange = "told") private final int[] slots = new int[2];
              @ReplicatedProperty final Stats stats = Stats.of("a");
              @ReplicatedProperty final Bag<String> bag = new Bag<>();
              @Deprecated @ReplicatedProperty int old;
              private int level;
              private boolean alive;
              private String[] tags;
              @ReplicatedProperty public int level() { return level; }
              public Hero level(int level) { this.level = level; return this; }
              @ReplicatedProperty boolean isAlive() throws java.io.IOException { return alive; }
              void setAlive(boolean alive) throws Exception { this.alive = alive; }
              @ReplicatedProperty private String[] getTags() { return tags; }
              private void setTags(String... tags) { this.tags = tags; }
              Hero() throws Exception {}
              void fill() { slots[1] = 1; stats.fill("b"); bag.with("c"); old = 2; level = 3; alive = true; tags = new String[] {"d", "e"}; }
              public String toString() { return Arrays.deepToString(new Object[] {slots, stats, bag, old, level, alive, tags}); }
            """
                + COPY
                + "}"));
  }

  @Test
  void referencesOfEveryKind() throws Exception {
    Project project =
        new Project(folder)
            .build(
                "interface Target {}",
                "@ReplicatedReference interface Mount {}",
                "sealed interface Holder permits Box {}",
                "abstract class Between<T> extends Unit {}",
                "@Replicated abstract class Unit implements Target {}",
                "@Replicated(needsFactory = true) class Pooled { Pooled(int a) {} }",
                """
                @Replicated final class Box<T extends Comparable<T>> extends Between<T> implements Holder {
                  @ReplicatedProperty Target a;
                  @ReplicatedProperty Mount b;
                  @ReplicatedProperty Holder c;
                  @ReplicatedProperty Between<String> d;
                  @ReplicatedProperty private Box<?> e;
                  @SuppressWarnings("rawtypes") @ReplicatedProperty Box f;
                  @ReplicatedProperty Map<String, Box<String>[]> g;
                }""");
    assertThat(project.description("game.GameSchema"))
        .contains(
            "class Box = 1 extends=Between\nBox.a = 1 actor\nBox.b = 2 actor\nBox.c = 3 actor\nBox.d = 4 actor\nBox.e = 5 actor\nBox.f = 6 actor\nBox.g = 7 map<string,list<actor>>\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"handle", "field"})
  void aTypeVariableIsDescribedAsItsActorBound(String mode) throws Exception {
    Project project =
        build(
            mode,
            "@Replicated public class Hero<H extends Hero<H>> {"
                + " @ReplicatedProperty(onChange = \"on\") public H ally;"
                + " @ReplicatedProperty Map<String, H[]> teams; public void on(H previous) {}"
                + " public static String run() { return GameSchema.get().description(); } }");
    String description = (String) project.call("game.Hero", "run");
    assertThat(description).contains("Hero.ally = 1 actor");
    assertThat(description).contains("Hero.teams = 2 map<string,list<actor>>");
  }
}
