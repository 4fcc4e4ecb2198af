package dev.statecast.tests.docs;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Desync;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.MatchOptions;
import dev.statecast.prediction.Recording;
import dev.statecast.prediction.Step;
import dev.statecast.testkit.SyncTest;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.core.Ticking;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The code of docs/guides/matches.md. */
class MatchesPageTest {
  record Stick(int run, boolean punch) {}

  @Replicated
  static class Boxer {
    @ReplicatedProperty float x;
    @ReplicatedProperty int health = 100;

    @Predicted
    void box(Stick input, Step step) {
      x += Integer.signum(input.run()) * 4 * step.seconds();
      for (Boxer other : step.world().all(Boxer.class)) {
        if (input.punch() && other != this && Math.abs(other.x - x) < 1) {
          other.health -= 5 + step.random().nextInt(6);
          step.once(Sounds::thud);
        }
      }
    }
  }

  static final class Sounds {
    static int thuds;
    static int bells;

    private Sounds() {}

    static void thud() {
      thuds++;
    }

    static void bell() {
      bells++;
    }
  }

  static void addRules(Match match, Supplier<Stick> pad) {
    match.input(Stick.class, pad);
    match.onJoin(
        (step, player) -> {
          Boxer boxer = new Boxer();
          boxer.x = 3 * player;
          step.spawn(boxer);
          match.steer(boxer, player);
        });
  }

  static void addEnding(Match match) {
    match.onStep(
        step -> {
          if (step.world().all(Boxer.class).stream().anyMatch(boxer -> boxer.health <= 0)) {
            step.whenConfirmed(Sounds::bell);
            match.finish();
          }
        });
  }

  @Test
  void twoBoxersFightToTheEndAndTheFightIsPlayedBack(@TempDir Path folder) throws IOException {
    Supplier<Stick> pad = () -> new Stick(1, true);
    Path file = folder.resolve("fight.match");
    // Sockets take real time. A faster clock would turn a short pause into the match's timeout.
    try (World first = new World(GameSchema.get());
        World second = new World(GameSchema.get());
        World viewer = new World(GameSchema.get())) {
      String address = first.listen("tcp://127.0.0.1:0");
      Match host = Match.host(first, MatchOptions.of(60)); // steps a second
      addRules(host, pad);

      pad = () -> null;
      Match guest = Match.join(second, second.connect(address));
      addRules(guest, pad);

      List<Desync> log = new ArrayList<>();
      guest.onDesync(desync -> log.add(desync));
      Recording recording = guest.record();
      List.of(host, guest).forEach(MatchesPageTest::addEnding);
      Ticking.until(
          () -> {
            assertThat(host.stopReason()).isNull();
            assertThat(guest.stopReason()).isNull();
            return host.state() == Match.State.FINISHED && guest.state() == Match.State.FINISHED;
          },
          first,
          second);
      recording.save(file);

      Match playback = Match.play(viewer, Recording.load(file));
      addRules(playback, pad);
      playback.fastForward(Long.MAX_VALUE);
      viewer.tick();

      assertThat(log).isEmpty();
      assertThat(Sounds.bells).isEqualTo(2);
      assertThat(Sounds.thuds).isAtLeast(30);
      assertThat(playback.checksum(host.step())).isEqualTo(host.checksum(host.step()));
      assertThat(viewer.all(Boxer.class).get(1).health).isAtMost(0);
    }
  }

  @Test
  void aMeshInLockStep() {
    try (TestNetwork network = new TestNetwork(GameSchema.get())) {
      MatchOptions options = MatchOptions.of(20).withPlayers(2, 8).withMaxRollback(0);
      Match.host(network.server(), options);
      World second = network.addWorld("second", GameSchema.get(), WorldOptions.defaults());
      World third = network.addWorld("third", GameSchema.get(), WorldOptions.defaults());
      String hostAddress = network.address(network.server());
      String secondAddress = network.address(second);
      Match other = Match.join(second, second.connect(hostAddress));

      Match match = Match.join(third, third.connect(hostAddress));
      third.connect(secondAddress); // each pair once

      for (int frame = 0; frame < 120; frame++) {
        network.advance(Duration.ofMillis(16));
        network.tick();
      }
      assertThat(match.connectionTo(other.localPlayer())).isNotNull();
      assertThat(match.players()).hasSize(3);
    }
  }

  @Test
  void theSyncTest() {
    try (TestNetwork network = new TestNetwork(GameSchema.get())) {
      Match alone = Match.host(network.server(), MatchOptions.of(60).withPlayers(1));
      addRules(alone, () -> new Stick(1, true));
      SyncTest sync = SyncTest.of(alone);
      for (int frame = 0; frame < 60; frame++) {
        network.advance(Duration.ofMillis(16));
        network.tick();
      }
      sync.assertInSync();
    }
  }
}
