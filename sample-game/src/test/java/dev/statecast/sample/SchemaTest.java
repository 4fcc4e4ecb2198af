package dev.statecast.sample;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Assets;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.WorldSchema;
import dev.statecast.sample.actors.GameSchema;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.data.DataFile;
import dev.statecast.sample.data.GameData;
import dev.statecast.sample.data.ItemKind;
import dev.statecast.sample.data.Quest;
import dev.statecast.sample.data.Spell;
import dev.statecast.sample.server.Realm;
import dev.statecast.sample.server.Saves;
import dev.statecast.testkit.RoundTrip;
import dev.statecast.testkit.SchemaChanges;
import dev.statecast.testkit.SchemaSources;
import dev.statecast.testkit.TestNetwork;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SchemaTest {
  private static final String CHARACTER = "dev.statecast.sample.actors.Character";

  private final SchemaSources sources = SchemaSources.in(Path.of("src/main/java"));
  private final Path lock = Path.of("game.lock");

  @Test
  void theSourcesMatchTheLock() {
    sources.compile(lock).changes().assertUnchanged();
  }

  @Test
  @Tag("slow")
  void showingTheMindToEveryoneWouldBreak() {
    SchemaChanges changes =
        sources.replace(CHARACTER, "SERVER_ONLY", "ALWAYS").compile(lock).changes();
    changes.assertBreaksExactly("Character.mind");
  }

  @Test
  @Tag("slow")
  void aClientThatKnowsNoStancesStillFollowsTheGame() throws ReflectiveOperationException {
    WorldSchema older =
        sources
            .replace(CHARACTER, "@ReplicatedProperty public Stance", "public Stance")
            .compile(lock)
            .schema();
    try (TestNetwork network = new TestNetwork(GameSchema.get())) {
      Realm realm = new Realm(network.server(), DataFile.builtIn(), Saves.none(), /* seed= */ 7);
      World client = network.addWorld("an old client", older, WorldOptions.defaults());
      // The older build has classes of its own, and so must read its own assets.
      Class<?> dataFile = older.getClass().getClassLoader().loadClass(DataFile.class.getName());
      Object data = dataFile.getMethod("builtIn").invoke(null);
      data.getClass().getMethod("addTo", Assets.class).invoke(data, client.assets());
      client.connect(network.address(network.server()), "Ann");
      List<String> skipped = new ArrayList<>();
      client.onWarning(skipped::add);
      for (int frame = 0; frame < 20; frame++) {
        realm.step();
        network.advance(GameState.FRAME_TIME);
        network.tick();
        realm.pause();
        network.settle();
        network.assertConverged();
      }
      assertThat(skipped)
          .contains("skipped the field Character.stance, which this schema cannot hold");
    }
  }

  @Test
  void everyClassSurvivesTheRoundTrip() {
    GameData data = DataFile.builtIn();
    RoundTrip roundTrip =
        new RoundTrip(GameSchema.get())
            .assets(ItemKind.class, data.items())
            .assets(Quest.class, data.quests())
            .assets(Spell.class, data.spells());
    for (long seed = 1; seed <= 10; seed++) {
      roundTrip.check(seed);
    }
  }
}
