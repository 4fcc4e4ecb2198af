package dev.statecast.tests.saves;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.tests.saves.Saves.load;
import static dev.statecast.tests.saves.Saves.newWorld;
import static dev.statecast.tests.saves.Saves.print;
import static dev.statecast.tests.saves.Saves.save;
import static dev.statecast.tests.saves.Saves.saveAll;
import static dev.statecast.tests.saves.Saves.spawn;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.LoadResult;
import dev.statecast.SaveException;
import dev.statecast.World;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Peers keep the values of an actor's first send across a save. */
class SavedFirstValuesTest {
  @Replicated
  static class SavedGambler {
    @ReplicatedProperty(condition = Condition.INITIAL_OR_OWNER)
    String hand = "dealt";

    @ReplicatedProperty(condition = Condition.INITIAL_ONLY, precision = 0.5)
    double seat = -1.4;

    @ReplicatedProperty(condition = Condition.INITIAL_OR_OWNER)
    final Map<SavedGambler, Integer> debts = new LinkedHashMap<>();

    @ReplicatedProperty(condition = Condition.INITIAL_OR_OWNER, component = true)
    final List<SavedItem> cards = new ArrayList<>(List.of(SavedItem.named("open")));
  }

  @Replicated
  static class SavedDealer {
    private List<SavedChip> chips = new ArrayList<>();

    @ReplicatedProperty(condition = Condition.INITIAL_OR_OWNER)
    List<SavedChip> getChips() {
      return chips;
    }

    void setChips(List<SavedChip> value) {
      chips = value;
      value.forEach(chip -> chip.dealer = this);
    }
  }

  @Replicated
  static class SavedChip {
    SavedDealer dealer;
  }

  private static final String OLD_CLASSES =
      """
      enum Mood { CALM, SLY, TILTED }
      @ReplicatedStruct static class Pot { int chips; }
      @Replicated static class Player {
        @ReplicatedProperty(condition = Condition.INITIAL_OR_OWNER) String hand = "dealt", bet = "low";
        @ReplicatedProperty(condition = Condition.INITIAL_ONLY) Mood mood = Mood.TILTED;
        @ReplicatedProperty(condition = Condition.INITIAL_ONLY) Pot pot = new Pot();
      }
      public static void start(World world) {
        Player player = new Player();
        player.pot.chips = 1;
        world.spawn(player);
        world.tick();
        player.hand = "aces";
        player.bet = "high";
        player.mood = Mood.SLY;
        player.pot.chips = 99;
      }
      """;

  private final World world = newWorld();
  private final SavedGambler gambler = spawn(world, new SavedGambler());

  @ParameterizedTest
  @ValueSource(strings = {"all", "one", "channel", "printed", "json", "twice"})
  void aStrangerSeesNoMoreThanBefore(String way) throws IOException {
    gambler.debts.put(gambler, 1);
    world.tick();
    gambler.hand = "aces";
    gambler.seat = 7;
    gambler.debts.put(gambler, 500);
    gambler.cards.add(SavedItem.named("sleeved"));

    try (TestNetwork network = new TestNetwork(GameSchema.get(), 2)) {
      World server = network.server();
      SavedGambler loaded = reload(way, server).root(SavedGambler.class);
      network.settle();
      server.setOwner(loaded, network.connectionTo(network.client(0)));
      network.settle();

      assertThat(describe(server)).isEqualTo("aces 7.0 500 [open, sleeved]");
      assertThat(describe(network.client(0))).isEqualTo("aces -1.5 500 [open, sleeved]");
      assertThat(describe(network.client(1))).isEqualTo("dealt -1.5 1 [open]");
      network.assertConverged();
    }
  }

  @Test
  void onlyThoseThatDifferAreSaved() throws IOException {
    gambler.hand = "unsent";
    assertThat(print(saveAll(world))).doesNotContain("firstValues");
    world.tick();
    assertThat(print(saveAll(world))).doesNotContain("firstValues");

    gambler.hand = "aces";

    assertThat(print(saveAll(world)).replaceAll("\\s", ""))
        .contains("\"firstValues\":{\"hand\":\"unsent\"},");
  }

  @Test
  void loadedActorsAreGivenToNoOtherObjectsSetter() throws IOException {
    SavedDealer dealer = spawn(world, new SavedDealer());
    for (int i = 0; i < 2; i++) {
      SavedChip chip = spawn(world, new SavedChip());
      world.setParent(chip, dealer);
      dealer.getChips().add(chip);
      world.tick();
    }

    try (TestNetwork network = new TestNetwork(GameSchema.get(), 1)) {
      SavedDealer loaded = network.server().loadJson(world.toJson(dealer)).root(SavedDealer.class);
      network.settle();

      assertThat(loaded.getChips().stream().map(chip -> chip.dealer))
          .containsExactly(loaded, loaded);
      assertThat(network.client(0).all(SavedDealer.class).get(0).getChips()).hasSize(1);
    }
  }

  @Test
  void jsonRefusesOneForAnotherProperty() {
    String json = "{\"actors\": [{\"class\": \"SavedItem\", \"firstValues\": {\"name\": \"x\"}}]}";

    assertThat(assertThrows(SaveException.class, () -> world.loadJson(json)))
        .hasMessageThat()
        .contains("only an INITIAL_ONLY or INITIAL_OR_OWNER property");
  }

  @Test
  void theyFollowChangedClasses() throws Exception {
    Release later =
        new Release(
            """
            enum Mood { CALM, SLY }
            @ReplicatedStruct static class Pot { long chips; String coin = "gold"; }
            @Replicated static class Player {
              @ReplicatedProperty(formerly = "hand") String cards;
              @ReplicatedProperty String bet;
              @ReplicatedProperty(condition = Condition.INITIAL_ONLY) Mood mood = Mood.CALM;
              @ReplicatedProperty(condition = Condition.INITIAL_ONLY) Pot pot = new Pot();
              public String toString() { return cards + " " + bet + " " + mood + " " + pot.chips + " " + pot.coin; }
            }
            """,
            null);
    try (TestNetwork network = new TestNetwork(later.schema(), 1)) {
      LoadResult loaded = load(network.server(), new Release(OLD_CLASSES, null).save());
      network.settle();

      assertThat(loaded.actors().toString()).isEqualTo("[dealt high SLY 99 gold]");
      assertThat(network.client(0).all(Object.class).toString())
          .isEqualTo("[dealt high CALM 1 gold]");
      assertThat(loaded.skipped().toString()).contains("Player.hand: it was secret");
    }
  }

  @Test
  void aFileIsKeptIfALoadWouldSkipOne(@TempDir Path folder) throws Exception {
    Path file = Files.write(folder.resolve("table"), new Release(OLD_CLASSES, null).save());
    String classes = OLD_CLASSES.replace(", TILTED", "").replace("Mood.TILTED", "Mood.CALM");

    new Release(classes, null).newWorld().saveAll(file);

    assertThat(Files.exists(folder.resolve("table.kept-1"))).isTrue();
  }

  private LoadResult reload(String way, World into) throws IOException {
    return switch (way) {
      case "all" -> load(into, saveAll(world));
      case "one" -> load(into, save(world, gambler));
      case "channel" -> into.load(new ByteArrayInputStream(saveAll(world)), into.global());
      case "printed" -> into.loadJson(print(saveAll(world)));
      case "json" -> into.loadJson(world.toJson(gambler));
      default -> {
        World between = newWorld();
        load(between, saveAll(world));
        yield load(into, saveAll(between));
      }
    };
  }

  private static String describe(World world) {
    SavedGambler seen = world.all(SavedGambler.class).get(0);
    assertThat(world.all(SavedItem.class)).containsExactlyElementsIn(seen.cards);
    List<String> cards = seen.cards.stream().map(card -> card.name).toList();
    return seen.hand + " " + seen.seat + " " + seen.debts.get(seen) + " " + cards;
  }
}
