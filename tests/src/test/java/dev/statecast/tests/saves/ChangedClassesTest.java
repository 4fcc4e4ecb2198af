package dev.statecast.tests.saves;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.tests.saves.Saves.load;
import static dev.statecast.tests.saves.Saves.saveAll;

import dev.statecast.LoadResult;
import dev.statecast.World;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One release saves and another loads. Each actor shows its values through its own toString. */
class ChangedClassesTest {
  private static final String FIRST =
      """
      enum Mood { CALM, ANGRY, BORED }
      record Stack(String kind, short count, int weight) {}
      @ReplicatedStruct static class Stats { int luck; }
      sealed interface Order {}
      record Walk(int steps) implements Order {}
      record Sleep(int hours) implements Order {}
      @Replicated static class Actor { @ReplicatedProperty float x; }
      @Replicated static class Hero extends Actor {
        @ReplicatedProperty int hp, gold, mana, level;
        @ReplicatedProperty String cache;
        @ReplicatedProperty Mood mood, lastMood;
        @ReplicatedProperty List<Stack> bag;
        @ReplicatedProperty Map<Mood, Integer> days;
        @ReplicatedProperty Stats stats = new Stats();
        @ReplicatedProperty List<Order> orders;
        @ReplicatedProperty Actor pet;
        @ReplicatedProperty Ghost ghost;
        public String toString() { return hp + " " + gold + " " + mood + " " + bag; }
      }
      @Replicated static class Wolf extends Actor { @ReplicatedProperty int teeth; }
      @Replicated static class Ghost {}
      public static void start(World world) {
        Hero hero = new Hero();
        hero.x = 1.5f; hero.hp = 42; hero.gold = -7; hero.mana = 3; hero.level = 9;
        hero.cache = "stale";
        hero.mood = Mood.ANGRY; hero.lastMood = Mood.BORED;
        hero.bag = List.of(new Stack("ore", (short) 2, 5), new Stack("gem", (short) 1, 1));
        hero.days = new TreeMap<>(Map.of(Mood.CALM, 4, Mood.BORED, 6));
        hero.stats.luck = 8;
        hero.orders = List.of(new Walk(3), new Sleep(8));
        hero.pet = new Wolf(); hero.pet.x = 2.5f;
        hero.ghost = new Ghost();
        List.of(hero, hero.pet, hero.ghost).forEach(world::spawn);
        world.setParent(hero.ghost, hero);
        world.setParent(hero.pet, hero.ghost);
      }
      """;

  /** Every kind of safe change at once. Without a lock, nearly every number moves. */
  private static final String SECOND =
      """
      enum Temper { AFRAID, @Formerly("ANGRY") FURIOUS, CALM }
      record Pile(long count, @Formerly("kind") String type, boolean bound) {}
      @ReplicatedStruct static class Stats { int charm = 11; int luck; }
      sealed interface Order {}
      record Attack(int power) implements Order {}
      @Formerly("Walk") record Move(int steps) implements Order {}
      @Replicated static class Acorn {}
      @Replicated static class Actor {
        @ReplicatedProperty int age = 20;
        @ReplicatedProperty float x;
        public String toString() { return "Actor at " + x; }
      }
      @Replicated(formerly = "Hero") static class Champion extends Actor {
        @ReplicatedProperty Actor pet;
        @ReplicatedProperty(formerly = "hp") int health;
        @ReplicatedProperty(condition = Condition.OWNER_ONLY) long gold;
        @ReplicatedProperty Integer level;
        @ReplicatedProperty(save = false) String cache = "fresh";
        @ReplicatedProperty Temper mood, lastMood = Temper.AFRAID;
        @ReplicatedProperty List<Pile> bag;
        @ReplicatedProperty Map<Temper, Long> days;
        @ReplicatedProperty Stats stats;
        @ReplicatedProperty List<Order> orders;
        @ReplicatedProperty Acorn ghost;
        public String toString() {
          return Arrays.asList(x, age, health, gold, level, cache, mood, lastMood, bag, days,
              stats.charm, stats.luck, orders, pet, ghost).toString();
        }
      }
      public static void start(World world) {
        Champion champion = new Champion();
        champion.health = 5; champion.gold = 6; champion.mood = Temper.FURIOUS;
        champion.bag = List.of(new Pile(1L << 40, "sand", true));
        world.spawn(champion);
      }
      """;

  private static final String CHAMPION =
      "[1.5, 20, 42, -7, 9, fresh, FURIOUS, AFRAID,"
          + " [Pile[count=2, type=ore, bound=false], Pile[count=1, type=gem, bound=false]],"
          + " {CALM=4}, 11, 8, [Move[steps=3], null], Actor at 2.5, null]";

  @TempDir Path folder;

  @ParameterizedTest(name = "with a lock: {0}")
  @ValueSource(booleans = {false, true})
  void aSaveOpensAfterSafeChangesAndReportsWhatHasNoPlace(boolean locked) throws Exception {
    Path lock = locked ? folder.resolve("statecast.lock") : null;
    Release first = new Release(FIRST, lock);
    Release second = new Release(SECOND, lock);
    World world = second.newWorld();
    List<String> warnings = new ArrayList<>();
    world.onWarning(warnings::add);

    LoadResult loaded = load(world, first.save());
    world.tick();

    Object champion = loaded.root(Object.class);
    assertThat(champion.toString()).isEqualTo(CHAMPION);
    assertThat(world.children(champion).toString()).isEqualTo("[Actor at 2.5]");
    assertThat(loaded.skipped())
        .containsExactly(
            "Hero.mana: Champion has no such saved property",
            "Hero.cache: Champion has no such saved property",
            "constant BORED in Champion.lastMood: its enum lacks it",
            "constant BORED in Champion.days: its enum lacks it",
            "game.Game.Stack.weight: game.Game.Pile lacks it (2 times)",
            "game.Game.Order.Sleep: game.Game.Order lacks it",
            "class Wolf: it is unknown, and loaded as Actor",
            "Wolf.teeth: Actor has no such saved property",
            "class Ghost: it is unknown, and its actor is left out",
            "a reference in Champion.ghost: its target was not loaded");
    assertThat(warnings).hasSize(loaded.skipped().size());

    LoadResult rolledBack = load(first.newWorld(), second.save());
    assertThat(rolledBack.root(Object.class).toString())
        .isEqualTo("5 6 ANGRY [Stack[kind=sand, count=0, weight=0]]");
    assertThat(rolledBack.skipped())
        .contains("a number in game.Game.Stack.count that short cannot hold");

    if (locked) {
      String forgetful = SECOND.replaceAll("@Formerly\\(.*?\\)|\\(formerly.*?\\)", "");
      assertThat(load(new Release(forgetful, lock).newWorld(), first.save()).roots().toString())
          .isEqualTo("[" + CHAMPION + "]");
    }
  }

  @Test
  void otherChangesKeepWhatFitsAndReportTheRest() throws Exception {
    Release first =
        new Release(
            """
            @Replicated static class Actor { @ReplicatedProperty int size = 1; }
            @Replicated static class Hero extends Actor {
              @ReplicatedProperty int size = 2, speed = 3, rank = 4, hp = 5, moved = 6;
              @ReplicatedProperty double weight = 0.1;
              @ReplicatedProperty Integer age;
            }
            public static void start(World world) { world.spawn(new Hero()); }
            """,
            null);
    Release second =
        new Release(
            """
            @Replicated static class Actor { @ReplicatedProperty int size, moved; }
            @Replicated static class Hero extends Actor {
              @ReplicatedProperty int size, hp = -1, age = -1;
              @ReplicatedProperty(formerly = "hp") int health;
              @ReplicatedProperty float speed, weight = -1;
              @ReplicatedProperty String rank = "none";
              public String toString() {
                return List.of(super.size, size, speed, rank, health, hp, moved, weight, age).toString();
              }
            }
            """,
            null);
    World world = second.newWorld();

    LoadResult loaded = load(world, first.save());

    String expected = "[1, 2, 3.0, none, 5, -1, 6, -1.0, -1]";
    assertThat(loaded.root(Object.class).toString()).isEqualTo(expected);
    assertThat(loaded.skipped())
        .containsExactly(
            "Hero.rank: it was int and is now string",
            "a number in Hero.weight that float cannot hold",
            "null in Hero.age: it is now int");
    assertThat(load(world, saveAll(world)).root(Object.class).toString()).isEqualTo(expected);
    assertThat(
            world.loadJson(world.toJson(loaded.root(Object.class))).root(Object.class).toString())
        .isEqualTo(expected);
  }
}
