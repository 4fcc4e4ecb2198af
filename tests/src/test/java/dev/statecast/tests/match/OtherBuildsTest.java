package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.WorldSchema;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.Recording;
import dev.statecast.testkit.CompiledSchema;
import dev.statecast.testkit.SchemaSources;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A recording of format version 1 plays on every JVM, and only with its own schema. */
class OtherBuildsTest {
  /** The recording was made with this very game. */
  private static final String GAME =
      """
      package game;

      import dev.statecast.annotations.*;
      import dev.statecast.prediction.*;
      import java.util.*;

      public class Game {
        record Move(int dx, boolean drops) {}
        record Note(long step, String text) {}
        enum Mood { CALM, WILD }

        @Replicated static class Coin {
          @ReplicatedProperty double worth;
          @ReplicatedProperty Hero by;
        }

        @Replicated static class Hero {
          @ReplicatedProperty float x;
          @ReplicatedProperty Mood mood = Mood.CALM;
          @ReplicatedProperty Note note;
          @ReplicatedProperty byte[] marks = new byte[2];
          @ReplicatedProperty Map<String, Float> bests = new TreeMap<>();
          @ReplicatedProperty(component = true) final List<Coin> coins = new ArrayList<>();

          @Predicted void move(Move in, Step step) {
            x += in.dx() * step.random().nextFloat();
            marks[step.random().nextInt(2)]++;
            if (in.drops()) {
              Coin coin = new Coin();
              coin.by = this;
              coin.worth = step.random().nextGaussian();
              coins.add(coin);
              mood = Mood.values()[coins.size() % 2];
              note = new Note(step.number(), "dropped");
              bests.put("with " + coins.size(), x);
            } else if (coins.size() > 2) {
              coins.remove(0);
            }
          }
        }

        public static void addRules(Match match) {
          match.input(Move.class, () -> new Move((int) match.step() / 20 % 3 - 1, match.step() % 17 == 0));
          match.onJoin((step, player) -> {
            Hero hero = new Hero();
            step.spawn(hero);
            match.steer(hero, player);
          });
        }
      }
      """;

  private static final WorldSchema SCHEMA = SchemaSources.of("game.Game", GAME).compile().schema();

  private static Match addRules(Match match) throws ReflectiveOperationException {
    SCHEMA
        .getClass()
        .getClassLoader()
        .loadClass("game.Game")
        .getMethod("addRules", Match.class)
        .invoke(null, match);
    return match;
  }

  private static Recording version1() throws IOException {
    try (InputStream in =
        OtherBuildsTest.class.getResourceAsStream("/recordings/version-1.match")) {
      return Recording.load(in);
    }
  }

  @Test
  void version1PlaysToItsLastChecksum() throws Exception {
    try (World world = new World(SCHEMA)) {
      Match match = addRules(Match.play(world, version1()));
      match.fastForward(Long.MAX_VALUE);
      world.tick();

      assertThat(match.state()).isEqualTo(Match.State.FINISHED);
      assertThat(match.players()).containsExactly(0, 2);
      assertThat(match.checksum(600)).isEqualTo(673633821);
    }
  }

  @Test
  void aRecordingOfAnotherSchemaIsRefused() throws IOException {
    Recording recording = version1();
    try (World world = new World(GameSchema.get())) {
      assertThat(assertThrows(IllegalArgumentException.class, () -> Match.play(world, recording)))
          .hasMessageThat()
          .contains("made with another schema");
    }
  }

  @Test
  void aGuestWithAnotherSchemaIsRefused(@TempDir Path folder) throws IOException {
    Path lock = Files.writeString(folder.resolve("game.lock"), "statecast-lock 1");
    CompiledSchema older = SchemaSources.of("game.Game", GAME).compile(lock);
    Files.writeString(lock, older.updatedLock());
    String more = GAME.replace("double worth;", "double worth, weight;");
    try (TestNetwork network =
        new TestNetwork(SchemaSources.of("game.Game", more).compile(lock).schema())) {
      Match.host(network.server(), Party.TWO);
      World world = network.addWorld("the guest", older.schema(), WorldOptions.defaults());
      Match guest = Match.join(world, network.link(world, network.server()));
      network.settle();

      assertThat(guest.stopReason()).contains("a match needs the same build on every peer");
    }
  }
}
