package dev.statecast.tests.saves;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.tests.saves.Saves.load;

import dev.statecast.LoadResult;
import dev.statecast.World;
import org.junit.jupiter.api.Test;

/** Saves of a game whose values become assets. */
class ChangedAssetsTest {
  private static final String GAME =
      """
      record Kind(String name, int price) {}
      record Tint(int red) {}
      @Replicated static class Hero {
        @ReplicatedProperty Kind held, none;
        @ReplicatedProperty Map<Kind, List<Kind>> recipes = new HashMap<>();
        @ReplicatedProperty Tint tint;
        @ReplicatedProperty String liked;
        public String toString() { return held + " " + none + " " + recipes + " " + liked; }
      }
      """;

  @Test
  void aRecordLoadsAsTheAssetOfItsNameAndAStringAsThatOfItsText() throws Exception {
    Release copies =
        new Release(
            GAME
                + """
                public static void start(World world) {
                  Hero hero = new Hero();
                  hero.held = new Kind("axe", 1);
                  hero.recipes.put(hero.held, List.of(new Kind("ore", 1)));
                  hero.tint = new Tint(1);
                  hero.liked = "ore";
                  world.spawn(hero);
                }""",
            null);
    Release assets =
        new Release(
            GAME.replace("String liked", "Kind liked")
                + """
                @Schema(assets = {Kind.class, Tint.class}) static class Settings {}
                public static void start(World world) {
                  world.assets()
                      .add(Kind.class, Map.of("axe", new Kind("axe", 7), "ore", new Kind("ore", 8)))
                      .add(Tint.class, Map.of());
                }""",
            null);
    World world = assets.newWorld();
    assets.loadClass("game.Game").getMethod("start", World.class).invoke(null, world);

    LoadResult loaded = load(world, copies.save());

    String axe = "Kind[name=axe, price=7]";
    String ore = "Kind[name=ore, price=8]";
    assertThat(loaded.roots().get(0).toString())
        .isEqualTo(axe + " null {" + axe + "=[" + ore + "]} " + ore);
    assertThat(loaded.skipped())
        .containsExactly("Hero.tint: it is now an asset, and had no string called id or name");
  }
}
