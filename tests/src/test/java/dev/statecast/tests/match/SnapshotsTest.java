package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Desync;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.Step;
import dev.statecast.tests.match.Party.Gamer;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A peer that comes late has all that the others have. */
class SnapshotsTest {
  record Spot(float x) {}

  record March(Spot to) {}

  @Replicated
  static class Moor {
    @ReplicatedProperty byte[] tiles;
  }

  @Replicated
  static class Marcher {
    @ReplicatedProperty int steps;

    @Predicted
    void march(March input, Step step) {
      steps += 1 + (int) input.to().x();
    }
  }

  @Replicated
  static class Valve {
    int most = 10;
    private int flow;

    @ReplicatedProperty
    int getFlow() {
      return flow;
    }

    void setFlow(int flow) {
      this.flow = Math.min(flow, most);
    }
  }

  @Test
  void aLargeWorldArrivesWhileTheOthersPlay() {
    try (Party party = new Party(Party.TWO.withPlayers(2, 3), 100)) {
      Random random = new Random(1);
      for (int i = 0; i < 8; i++) {
        Moor terrain = new Moor();
        terrain.tiles = new byte[1 << 20];
        random.nextBytes(terrain.tiles);
        party.host.world.spawn(terrain);
      }
      party.start(1).mash(1);
      Gamer late = party.join();
      long from = party.host.match.step();
      int frames = party.playUntil(() -> late.match.players().size() == 3);

      assertThat((double) (party.host.match.step() - from)).isWithin(20).of(frames);
      assertThat(late.world.all(Moor.class).get(7).tiles)
          .isEqualTo(party.host.world.all(Moor.class).get(7).tiles);
      party.play(60);
      party.assertEqual();
    }
  }

  /**
   * The idle input gets structs of zeros once a method has refused a null, and that is state too.
   */
  @Test
  void theIdleInputIsTheSameAfterRollbacksAndForALatePeer() {
    try (Party party = new Party(Party.TWO, 150)) {
      party.start(1).mash(1).play(60);
      for (Gamer each : party.gamers) {
        each.match.onStep(
            step -> {
              if (step.number() == 150) {
                step.spawn(new Marcher());
              }
            });
      }
      party.get(1).buttons = () -> new Buttons(0, false, (int) party.get(1).match.step(), 0);
      party.play(200);
      party.watch();
      party.play(120);

      assertThat(party.host.world.all(Marcher.class).get(0).steps)
          .isEqualTo(party.host.match.step() - 151);
      party.assertEqual();
    }
  }

  @Test
  void aValueThatASetterChangesIsNamedAtOnce() {
    try (Party party = new Party(Party.TWO, 50)) {
      Valve valve = new Valve();
      valve.most = 20;
      valve.setFlow(15);
      int netId = party.host.world.spawn(valve);
      Gamer guest = party.join();
      party.play(60);

      assertThat(guest.desyncs)
          .containsExactly(
              new Desync(0, Match.NO_PLAYER, netId, "Valve", "Valve.flow", "10", "15"));
      assertThat(guest.match.state()).isEqualTo(Match.State.STOPPED);
      assertThat(party.host.match.state()).isEqualTo(Match.State.WAITING);
    }
  }
}
