package dev.statecast.tests.saves;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.tests.saves.Saves.load;

import dev.statecast.LoadResult;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Saves and peers of a game whose structs gain, lose and rearrange subclasses. */
class ChangedStructFamiliesTest {
  private static final String HERO =
      """
      @Replicated static class Hero {
        @ReplicatedProperty List<Item> bag = new ArrayList<>();
        public String toString() { return bag.toString(); }
      }
      public static void start(World world) { Hero hero = new Hero(); hero.bag.addAll(loot()); world.spawn(hero); }
      public static void swap(World world) { Collections.reverse(world.all(Hero.class).get(0).bag); }
      @ReplicatedStruct static class Item {
        int count;
        Item of(int n) { count = n; return this; }
        public String toString() { return getClass().getSimpleName() + count; }
      }
      """;

  private static final String PLAIN =
      HERO + "static List<Item> loot() { return List.of(new Item().of(1)); }";

  private static final String SWORDS =
      HERO
          + """
      static class Sword extends Item { int damage; public String toString() { return super.toString() + "/" + damage; } }
      static class Rope extends Item {}
      static List<Item> loot() { Sword s = new Sword(); s.damage = 9; return List.of(s.of(2), new Rope().of(3)); }
      """;

  private static final String WEAPONS =
      HERO
          + """
      static abstract class Weapon extends Item { int damage; public String toString() { return super.toString() + "/" + damage; } }
      @Formerly("Sword") static class Blade extends Weapon {}
      static List<Item> loot() { return List.of(); }
      """;

  @TempDir Path folder;

  @Test
  void aSaveFindsEachClassAndFieldWhereItIsNow() throws Exception {
    Release swords = new Release(SWORDS, null);
    LoadResult first = load(swords.newWorld(), new Release(PLAIN, null).save());
    LoadResult second = load(new Release(WEAPONS, null).newWorld(), swords.save());

    assertThat(first.roots().toString()).isEqualTo("[[Item1]]");
    assertThat(first.skipped()).isEmpty();
    assertThat(second.roots().toString()).isEqualTo("[[Blade2/9, Item3]]");
    assertThat(second.skipped())
        .containsExactly("class game.Game.Rope: it is unknown, and loaded as game.Game.Item");
  }

  @Test
  void aPeerThatLacksASubclassGetsItsParent() throws Exception {
    Path lock = folder.resolve("game.lock");
    Release plain = new Release(PLAIN, lock);
    Release swords = new Release(SWORDS, lock);
    Release ropeless =
        new Release(
            SWORDS.replace("Rope()", "Item()").replace("static class Rope extends Item {}", ""),
            lock);
    try (TestNetwork network = new TestNetwork(swords.schema(), 0)) {
      World oldest = network.addClient(plain.schema(), WorldOptions.defaults());
      World other = network.addClient(ropeless.schema(), WorldOptions.defaults());
      List.of(oldest, other).forEach(client -> client.onWarning(warning -> {}));
      Class<?> game = swords.loadClass("game.Game");
      game.getMethod("start", World.class).invoke(null, network.server());
      network.settle();
      game.getMethod("swap", World.class).invoke(null, network.server());
      network.settle();

      assertThat(oldest.all(Object.class).toString()).isEqualTo("[[Item3, Item2]]");
      assertThat(other.all(Object.class).toString()).isEqualTo("[[Item3, Sword2/9]]");
    }
  }
}
