package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.WorldOptions;
import dev.statecast.prediction.Match;
import dev.statecast.tests.match.Party.Gamer;
import dev.statecast.tests.random.Seeds;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** All peers see a player join or leave in the same step. */
class ComingAndGoingTest {
  @Test
  void aMatchWaitsForItsPlayersAndStartsWithTheHostsActors() {
    try (Party party = new Party(Party.THREE, 100)) {
      Duelist dummy = new Duelist();
      dummy.x = 0.123f;
      int netId = party.host.world.spawn(dummy);
      Gamer early = party.join();
      party.play(3000);
      assertThat(early.match.state()).isEqualTo(Match.State.WAITING);
      assertThat(early.world.find(netId, Duelist.class).x).isEqualTo(0.123f);

      party.start(1).mash(1).play(300);

      party.gamers.forEach(
          each -> assertThat(each.comings).containsExactly("+0@1", "+1@1", "+2@1").inOrder());
      assertThat(party.gamers.stream().map(each -> each.match.localPlayer()).toList())
          .containsExactly(0, 1, 2)
          .inOrder();
      party.assertEqual();
    }
  }

  @Seeds(6)
  void aLatePlayerJoinsFromASnapshot(long seed) {
    try (Party party =
        new Party(Party.TWO.withPlayers(2, 3), Party.lag(150).withLoss(0.05).withSeed(seed))) {
      party.network.setDatagrams(true);
      party.start(1).mash(seed).play(300);
      long from = party.host.match.step();
      Gamer late = party.join();
      late.mash(seed);
      party.play(600);

      assertThat(late.comings).hasSize(1);
      party.gamers.forEach(
          each -> assertThat(each.comings).containsAtLeastElementsIn(late.comings));
      assertThat(party.host.duelist(2).tally).isNotEmpty();
      assertThat(party.host.match.step() - from).isAtLeast(580);
      party.assertEqual();
    }
  }

  @Test
  void aPlayerThatLeavesSeesItInTheSameStepAsTheOthers() {
    try (Party party = new Party(Party.THREE, 150)) {
      party.start(2).mash(1).play(200);
      Gamer leaver = party.get(1);
      leaver.match.leave();
      party.play(120);

      assertThat(leaver.match.stopReason()).isEqualTo("this world has left the match");
      assertThat(leaver.comings.get(3)).isEqualTo("-1@" + leaver.match.step());
      party.gamers.forEach(each -> assertThat(each.comings).isEqualTo(leaver.comings));
      assertThat(party.host.duelist(1)).isNull();
      Party.assertSameStates(party.host, leaver);

      Gamer next = party.join();
      party.play(300);
      assertThat(next.match.localPlayer()).isEqualTo(1);
      Party.assertEqual(party.host, party.get(2), next);
    }
  }

  @Test
  void aLeaversActorStaysIfTheGameTakesItAway() {
    try (Party party = new Party(Party.THREE, 50)) {
      party
          .start(2)
          .gamers
          .forEach(
              each ->
                  each.match.onLeave(
                      (step, player) -> each.match.steer(each.duelist(player), Match.NO_PLAYER)));
      party.get(1).world.close();
      party.play(120);

      assertThat(party.get(2).world.all(Duelist.class)).hasSize(3);
      assertThat(party.get(2).match.players()).containsExactly(0, 2);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aSilentPlayerTimesOut(boolean isMesh) {
    try (Party party = new Party(Party.THREE, 150)) {
      party.isMesh = isMesh;
      party.start(2).mash(1).play(200);
      // In a mesh the third player goes on hearing from it.
      party.network.cutSilently(party.host.world, party.get(2).world);
      int frames = party.playUntil(() -> party.host.match.players().size() == 2);
      party.play(900);

      assertThat((double) frames).isWithin(45).of(5 * 60 + 45);
      assertThat(party.get(1).comings).isEqualTo(party.host.comings);
      assertThat(party.get(2).match.state()).isEqualTo(Match.State.STOPPED);
      Party.assertEqual(party.host, party.get(1));
    }
  }

  @Test
  void aHostThatPausesBlamesNobody() {
    try (Party party = new Party(Party.THREE, 100)) {
      party.start(2).mash(1).play(100);
      party.network.advance(Duration.ofSeconds(20));
      party.play(300);

      party.assertEqual();
      assertThat(party.host.match.players()).hasSize(3);
    }
  }

  @Test
  void nobodyWaitsForASpectatorAndOneThatStallsIsDropped() {
    try (Party party = new Party(Party.TWO, 100)) {
      Gamer spectator = party.start(1).mash(1).watch();
      party.play(300);
      party.assertEqual();
      assertThat(spectator.match.replayedSteps()).isEqualTo(0);
      assertThat(spectator.match.localPlayer()).isEqualTo(Match.NO_PLAYER);

      long from = party.host.match.step();
      spectator.isPaused = true;
      party.play(20 * 60);
      spectator.isPaused = false;
      party.play(300);
      party.assertEqual();

      party.network.stall(spectator.world);
      party.play(32 * 60);
      assertThat(party.host.match.step() - from).isEqualTo(57 * 60);
      assertThat(party.host.world.connections()).hasSize(1);
    }
  }

  @Test
  void aDedicatedHostIsNoPlayer() {
    try (Party party = new Party(Party.TWO.withDedicatedHost(), 100)) {
      party.start(2).mash(1).play(300);

      assertThat(party.gamers.stream().map(each -> each.match.localPlayer()).toList())
          .containsExactly(Match.NO_PLAYER, 0, 1)
          .inOrder();
      assertThat(party.host.match.connectionTo(1))
          .isSameInstanceAs(party.network.connectionTo(party.get(2).world));
      party.assertEqual();
    }
  }

  @Test
  void aFullMatchSaysSo() {
    try (Party party = new Party(Party.TWO.withSpectators(1), 50)) {
      party.start(1).watch();
      party.play(30);
      Gamer player = party.join();
      Gamer spectator = party.watch();
      party.play(60);

      assertThat(player.match.stopReason()).contains("no room for more than 2 players");
      assertThat(spectator.match.stopReason()).contains("no room for more than 1 spectators");
      Party.assertEqual(party.host, party.get(1), party.get(2));
    }
  }

  @Test
  void aConnectionThatResumesLosesNothing() {
    WorldOptions options = WorldOptions.defaults().withResumeGrace(Duration.ofSeconds(10));
    try (Party party = new Party(Party.TWO, Party.lag(100), options)) {
      party.start(1).mash(1).play(100);
      party.network.cut(party.get(1).world);
      party.play(600);

      assertThat(party.host.match.players()).hasSize(2);
      assertThat(party.host.match.step()).isAtLeast(550);
      party.assertEqual();
    }
  }

  @Test
  void aSilentPlayerStopsNoOtherWhateverTheRollback() {
    try (Party party = new Party(Party.THREE.withMaxRollback(480), 60)) {
      party.start(2).play(100);
      party.get(2).isPaused = true;
      party.play(1200);

      Party.assertEqual(party.host, party.get(1));
    }
  }

  @Test
  void aSilentPlayerStopsNoOtherWhateverTheDelay() {
    try (Party party =
        new Party(Party.THREE.withInputDelay(180).withTimeout(Duration.ofMillis(500)), 60)) {
      party.start(2).play(300);
      party.get(2).isPaused = true;
      party.play(1200);

      Party.assertEqual(party.host, party.get(1));
    }
  }

  @Test
  void aLateGuestMayBeFurtherAwayThanTheTimeout() {
    try (Party party = new Party(Party.TWO.withTimeout(Duration.ofMillis(150)), 200)) {
      party.start(1).play(100);
      party.watch();
      party.play(300);

      party.assertEqual();
    }
  }

  @Test
  void aPlayerThatLeavesHasSeenWhatTheOthersSaw() {
    for (int seed = 0; seed < 40; seed++) {
      try (Party party = new Party(Party.TWO, Party.lag(20).withLoss(0.2).withSeed(seed))) {
        party.network.setDatagrams(true);
        party.start(1).play(60);
        Gamer guest = party.get(1);
        int[] serial = {100};
        guest.buttons = () -> new Buttons(1, false, serial[0]++, 0);
        guest.match.leave();
        party.play(200);

        assertThat(guest.match.stopReason()).contains("has left");
        assertThat(party.host.desyncs).isEmpty();
        Party.assertSameStates(party.host, guest);
      }
    }
  }

  @Test
  void aHostThatPausesOftenBlamesNobody() {
    try (Party party = new Party(Party.THREE, 100)) {
      party.start(2).mash(1).play(100);
      for (int round = 0; round < 4; round++) {
        party.host.isPaused = true;
        party.play(200);
        party.host.isPaused = false;
        party.play(30);
      }
      party.play(200);

      party.assertEqual();
    }
  }
}
