package dev.statecast.tests.saves;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.tests.saves.Saves.assertFamily;
import static dev.statecast.tests.saves.Saves.newWorld;
import static dev.statecast.tests.saves.Saves.print;
import static dev.statecast.tests.saves.Saves.save;
import static dev.statecast.tests.saves.Saves.spawn;
import static dev.statecast.tests.saves.Saves.spawnFamily;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.LoadResult;
import dev.statecast.SaveException;
import dev.statecast.World;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest {
  private final World world = newWorld();

  @Test
  void anActorPrintsAsItsSaveDoesAndReadsBack() throws IOException {
    SavedHero hero = spawnFamily(world);

    String json = world.toJson(hero);

    assertThat(json).isEqualTo(print(save(world, hero)));
    assertFamily(world, world.loadJson(json));
    assertFamily(world, world.loadJson("\uFEFF" + json.replace("\n", " \r\n")));
  }

  @Test
  void aStatePrintsWhatIsPresent() {
    SavedHeroState state = new SavedHeroState();
    state.setHealth(5);
    state.setName("A\"da");

    assertThat(state.toString()).isEqualTo("{\"health\": 5, \"name\": \"A\\\"da\"}");
  }

  @Test
  void aReferenceOutOfTheTextShowsItsNetIdAndLoadsAsNull() throws IOException {
    SavedHero hero = spawn(world, new SavedHero());
    hero.friend = spawn(world, new SavedHero());
    hero.grudges.put(hero.friend, 1);
    hero.grudges.put(spawn(world, new SavedHero()), 2);

    String json = world.toJson(hero);
    LoadResult loaded = world.loadJson(json);

    assertThat(json).contains("\"friend\": {\"netId\": " + world.netId(hero.friend) + "}");
    assertThat(loaded.root(SavedHero.class).friend).isNull();
    assertThat(loaded.root(SavedHero.class).grudges).isEmpty();
    assertThat(loaded.skipped())
        .containsExactly(
            "a reference in SavedHero.friend: its target was not loaded",
            "a reference in SavedHero.grudges: its target was not loaded (2 times)");
  }

  @Test
  void writtenByHandItMayComeInAnyOrderAndLeaveThingsOut() throws IOException {
    SavedHero hero =
        world
            .loadJson(
                """
                {"actors": [
                  {"parent": 90, "id": 5, "class": "SavedItem"},
                  {"properties": {"bag": [5], "name": "\\u00c5sa"}, "class": "SavedHero", "id": 9e1}
                ]}
                """)
            .root(SavedHero.class);

    assertThat(hero.name).isEqualTo("Åsa");
    assertThat(hero.health).isEqualTo(100);
    assertThat(hero.bag).hasSize(1);
    assertThat(world.children(hero)).isEqualTo(hero.bag);
  }

  @Test
  void childrenKeepTheOrderOfTheTextAndHalfAnEmojiIsReplaced() throws IOException {
    LoadResult loaded =
        world.loadJson(
            """
            {"actors": [
              {"parent": 3, "class": "SavedItem"},
              {"parent": 1, "class": "SavedItem", "properties": {"name": "first \\ud83d"}},
              {"parent": 1, "id": 3, "class": "SavedItem", "properties": {"name": "second"}},
              {"id": 1, "class": "SavedHero"}
            ]}
            """);

    List<Object> children = world.children(loaded.root(SavedHero.class));
    assertThat(children.stream().map(item -> ((SavedItem) item).name).toList())
        .containsExactly("first \uFFFD", "second")
        .inOrder();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "wohle": 1                    | line 2, column 10, actors[0].properties.wohle: there is no saved property "wohle"
          "tiny": 128                   | expected a whole number from -128 to 127, not 128
          "whole": 1.5                  | expected a whole number
          "large": 1e999999999          | expected a whole number
          "whole": "1"                  | expected a number, not the string "1"
          "whole": null                 | expected a number, not null
          "whole": 01                   | "01" is not a JSON number
          "real": 1e39                  | too large for a float
          "real": NaN                   | NaN go in double quotes
          "whole": 1, "whole": 2        | "whole" is given twice
          "whole": 1,                   | no comma before }
          "whole": 1 // one             | a comment, which JSON does not have
          'whole': 1                    | expected a key in double quotes
          "text": "C:\\games"           | no JSON escape
          "bytes": "?"                  | Base64
          "element": "EARTH"            | the choices are [AIR, FIRE, WATER]
          "known": ["AIR", "AIR"]       | an earlier entry has the same key
          "chests": [["a"]]             | expected a pair
          "order": {}                   | expected exactly one case
          "holder": 2                   | no actor here has this id
          "stack": {"count": -1}        | a count cannot be negative
          """)
  void aMistakeInAPropertyIsNamed(String properties, String message) {
    assertThat(
            refusal(
                "{\"actors\": [{\"class\": \"SavedValues\", \"properties\": {\n"
                    + properties
                    + "}}]}"))
        .contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"class": "Dragon"}                           | there is no class "Dragon"
          {"id": 1}                                     | "class" is missing
          {"class": "SavedItem", "props": {}}           | this key is not known
          {"id": 1, "parent": 1, "class": "SavedItem"}  | its own ancestor
          {"id": 1}, {"id": 1}                          | another actor has this id
          {"class": "SavedItem", "hidden": true}        | expected a string
          {"class": "SavedItem", "hidden": "ALWAYS"}    | expected "OWNER_ONLY" or "SERVER_ONLY"
          {"class": "SavedItem", "channels": [""]}      | a name has from 1 to 256 characters
          {"class": "SavedItem", "cell": {"grid": "x"}} | has no grid of this name
          {"class": "SavedItem", "identity": "AAAA"}    | identity: the message is cut short
          {"id": 1, "class": "SavedItem"}, {"class": "SavedItem", "parent": 1, "channels": []} | where its parent is
          """)
  void aMistakeInAnActorIsNamed(String actors, String message) {
    assertThat(refusal("{\"actors\": [" + actors + "]}")).contains(message);
  }

  @Test
  void aChannelMustBeListedIfAnyIs() throws IOException {
    String actors = "\"actors\": [{\"class\": \"SavedItem\", \"channels\": [\"mg\"]}]}";

    assertThat(refusal("{\"channels\": [{\"name\": \"gm\"}], " + actors))
        .contains("has no channel of this name");
    assertThat(world.loadJson("{" + actors).actors()).isEqualTo(world.channel("mg").actors());
  }

  @Test
  void everyCutAndEndlessNestingAreRefused() {
    World source = newWorld();
    String json = source.toJson(spawnFamily(source)).strip();

    for (int length = 0; length < json.length(); length++) {
      assertThat(refusal(json.substring(0, length))).startsWith("line ");
    }
    assertThat(refusal("[".repeat(100_000))).contains("nest deeper");
  }

  private String refusal(String json) {
    SaveException refusal = assertThrows(SaveException.class, () -> world.loadJson(json));
    assertThat(world.all(Object.class)).isEmpty();
    return refusal.getMessage();
  }
}
