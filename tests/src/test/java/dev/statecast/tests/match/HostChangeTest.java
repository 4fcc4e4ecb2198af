package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.NetworkConditions;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.Match.State;
import dev.statecast.tests.match.Party.Gamer;
import dev.statecast.tests.random.Seeds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The players of a mesh go on without their host. */
class HostChangeTest {
  @Seeds(18)
  void theOthersAgreeHoweverTheHostGoes(long seed) {
    NetworkConditions lossy =
        Party.lag(120).withJitter(Duration.ofMillis(40)).withLoss(0.1).withSeed(seed);
    try (Party party =
        new Party(Party.TWO.withPlayers(5).withMaxRollback(seed % 2 == 0 ? 15 : 0), lossy)) {
      party.isMesh = true;
      party.network.setDatagrams(true);
      party.start(4).mash(seed).play(200);
      List<Gamer> others = new ArrayList<>(party.gamers.subList(1, 5));
      // The host has told each of them more or less by then.
      party.network.cutSilently(party.host.world, party.get(1 + Math.floorMod(seed, 4)).world);
      party.play(seed % 3 == 0 ? 0 : 8);
      if (seed % 3 == 1) {
        party.host.world.close();
      } else {
        party.network.cutSilently(party.host.world);
      }
      party.play(900);

      for (Gamer each : others) {
        assertThat(each.comings).isEqualTo(others.get(0).comings);
        assertThat(each.match.players())
            .containsExactlyElementsIn(
                others.stream().map(other -> other.match.localPlayer()).toList());
      }
      assertThat(others.stream().filter(each -> each.match.isHost()).count()).isEqualTo(1);
      assertThat(others.get(0).match.step()).isAtLeast(500);
      Party.assertEqual(others.toArray(new Gamer[0]));
    }
  }

  @Test
  void aHostThatLeavesIsReplacedTwiceAndANewPlayerFindsTheLast() {
    try (Party party = new Party(Party.TWO.withPlayers(4), 100)) {
      party.isMesh = true;
      party.start(3).mash(1).play(200);
      party.host.match.leave();
      party.play(200);
      party.gamers.forEach(each -> assertThat(each.comings).isEqualTo(party.host.comings));
      party.get(1).match.leave();
      party.play(200);
      Gamer late = party.join(party.get(2));
      late.mash(2);
      party.play(400);

      assertThat(party.get(2).match.isHost()).isTrue();
      assertThat(late.match.players()).containsExactly(0, 2, 3);
      Party.assertEqual(party.get(2), party.get(3), late);
    }
  }

  @Test
  void aPlayerThatTheOldHostHasDroppedStaysOut() {
    try (Party party = new Party(Party.TWO.withPlayers(5), 100)) {
      party.isMesh = true;
      party.start(4).mash(1).play(200);
      party.network.cutSilently(party.host.world, party.get(4).world);
      party.host.match.connectionTo(4).close("kicked");
      party.play(8);
      party.host.world.close();
      party.play(1500);

      assertThat(party.get(1).match.players()).containsExactly(1, 2, 3);
      assertThat(party.get(4).match.state()).isEqualTo(Match.State.STOPPED);
      Party.assertEqual(party.get(1), party.get(2), party.get(3));
    }
  }

  @Test
  void ofTwoPlayersTheGuestSeesTheHostLeave() {
    try (Party party = new Party(Party.TWO, 100)) {
      party.start(1).mash(1).play(100);
      party.host.world.close();
      party.play(100);

      assertThat(party.get(1).match.players()).containsExactly(1);
      assertThat(party.get(1).match.state()).isEqualTo(Match.State.RUNNING);
    }
  }

  @Test
  void aHostThatIsCutOffOrFrozenDoesNotPlayOnBesideTheNewOne() {
    for (int players = 3; players <= 6; players++) {
      for (boolean isFrozen : List.of(false, true)) {
        try (Party party = new Party(Party.TWO.withPlayers(players), 100)) {
          party.isMesh = true;
          party.start(players - 1).mash(1).play(200);
          party.host.isPaused = isFrozen;
          if (!isFrozen) {
            party.network.cutSilently(party.host.world);
          }
          party.play(900);
          party.host.isPaused = false;
          party.play(1800);

          assertThat(party.host.match.stopReason()).contains("enough players to go on without it");
          assertThat(party.host.match.players()).hasSize(players);
          Party.assertEqual(party.gamers.subList(1, players).toArray(new Gamer[0]));
        }
      }
    }
  }

  @Test
  void ofTwoHalvesOnlyThatWithTheOldestGuestGoesOn() {
    for (int withHost = 1; withHost <= 3; withHost++) {
      try (Party party = new Party(Party.TWO.withPlayers(4), 100)) {
        party.isMesh = true;
        party.start(3).mash(1).play(200);
        List<Gamer> near = List.of(party.host, party.get(withHost));
        List<Gamer> far = party.gamers.stream().filter(each -> !near.contains(each)).toList();
        near.forEach(
            one -> far.forEach(other -> party.network.cutSilently(one.world, other.world)));
        party.play(3000);

        assertThat(
                party.gamers.stream().filter(each -> each.match.state() == State.RUNNING).toList())
            .isEqualTo(withHost == 1 ? near : far);
      }
    }
  }

  @Test
  void theHostOfAStarOutlivesAllItsGuests() {
    try (Party party = new Party(Party.THREE, 100)) {
      party.start(2).mash(1).play(200);
      party.network.cutSilently(party.host.world);
      party.play(1800);

      assertThat(party.host.match.state()).isEqualTo(State.RUNNING);
      assertThat(party.host.match.players()).containsExactly(0);
    }
  }

  @Test
  void aStarStopsOnItsConfirmedState() {
    try (Party party = new Party(Party.THREE, 100)) {
      party.start(2).mash(1).watch();
      party.play(200);
      party.host.world.close();
      party.play(30);

      for (Gamer each : party.gamers.subList(1, 4)) {
        assertThat(each.match.stopReason()).contains("the connection to the host has closed");
        assertThat(each.match.step()).isEqualTo(each.match.confirmedStep());
        assertThat(each.shown).containsExactlyElementsIn(each.world.all(Object.class));
        Party.assertSameStates(party.host, each);
      }
    }
  }

  @Test
  void aFollowerThatIsBehindALeaveStillRunsIt() {
    for (int frames = 0; frames < 40; frames++) {
      try (Party party = new Party(Party.TWO.withPlayers(5), 60)) {
        party.isMesh = true;
        party.start(4).mash(1).play(100);
        party.get(4).world.close();
        party.play(frames);
        party.network.cutSilently(party.host.world, party.get(2).world);
        party.play(40);
        party.host.world.close();
        party.playUntil(() -> party.get(1).match.isHost());
        // Two ticks of the new host reach it in one of its own.
        party.network.stall(party.get(2).world);
        party.play(6);
        party.network.resume(party.get(2).world);
        party.play(600);

        assertWithMessage("after %s frames", frames).that(party.get(2).desyncs).isEmpty();
        Party.assertEqual(party.get(1), party.get(2), party.get(3));
      }
    }
  }

  @Test
  void aStarStopsWhenItsHostLeaves() {
    try (Party party = new Party(Party.THREE, 60)) {
      party.start(2).play(100);
      party.host.match.leave();
      party.play(600);

      assertThat(party.get(2).match.state()).isEqualTo(State.STOPPED);
      assertThat(party.get(1).match.state()).isEqualTo(State.STOPPED);
    }
  }

  @Test
  void aPlayerThatLosesADedicatedHostDoesNotPlayOnAlone() {
    try (Party party = new Party(Party.TWO.withDedicatedHost(), 60)) {
      party.start(2).play(100);
      party.network.cut(party.get(1).world);
      party.play(600);

      assertThat(party.host.match.players()).containsExactly(1);
      assertThat(party.get(1).match.state()).isEqualTo(State.STOPPED);
    }
  }

  @Test
  void aHostThatGoesAsTheMatchStartsLeavesNobodyWaiting() {
    for (int seed = 0; seed < 30; seed++) {
      try (Party party = new Party(Party.TWO, Party.lag(60).withLoss(0.2).withSeed(seed))) {
        party.network.setDatagrams(true);
        Gamer guest = party.join();
        party.playUntil(() -> party.host.match.state() == State.RUNNING);
        party.host.world.close();
        party.play(1800);

        assertWithMessage("seed %s, host %s", seed, guest.match.isHost())
            .that(guest.match.state())
            .isNotEqualTo(State.WAITING);
      }
    }
  }

  @Test
  void theOthersOutliveAHostAndItsHeir() {
    for (int seed = 0; seed < 8; seed++) {
      try (Party party = new Party(Party.TWO.withPlayers(6), 60)) {
        party.isMesh = true;
        party.start(5).play(100);
        party.network.cutSilently(party.host.world);
        party.play(seed * 50);
        party.network.cutSilently(party.get(1).world);
        party.play(2400);

        Party.assertEqual(party.get(2), party.get(3), party.get(4), party.get(5));
      }
    }
  }
}
