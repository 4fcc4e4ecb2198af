package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.prediction.Desync;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.MatchOptions;
import dev.statecast.prediction.Step;
import dev.statecast.testkit.SyncTest;
import dev.statecast.tests.match.Party.Gamer;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A step that differs between peers or runs is named, with its actor and its property. */
class DesyncTest {
  private static final MatchOptions ALONE = Party.TWO.withPlayers(1);

  @Test
  void bothEndsNameTheFirstDifferenceAndTheOthersPlayOn() {
    try (Party party = new Party(Party.THREE, Party.lag(150).withLoss(0.05))) {
      party.network.setDatagrams(true);
      party.start(2).mash(1);
      for (Gamer each : party.gamers) {
        int unmarked = each == party.get(2) ? 5 : 4;
        each.match.onStep(
            step ->
                each.duelist(1).health = step.number() == 200 ? unmarked : each.duelist(1).health);
      }
      party.playUntil(() -> party.host.match.step() > 150);
      int netId = party.host.world.netId(party.host.duelist(1));
      party.play(400);

      assertThat(party.host.desyncs)
          .containsExactly(new Desync(200, 2, netId, "Duelist", "Duelist.health", "4", "5"));
      assertThat(party.get(2).desyncs)
          .containsExactly(new Desync(200, 0, netId, "Duelist", "Duelist.health", "5", "4"));
      assertThat(party.get(2).match.stopReason())
          .isEqualTo(
              "a desync: step 200 differs on Duelist with NetId "
                  + netId
                  + ": Duelist.health is 5 here, and 4 at player 0");
      assertThat(party.get(1).match.players()).containsExactly(0, 1);
      assertThat(party.get(1).desyncs).isEmpty();
      Party.assertSameStates(party.host, party.get(1));
    }
  }

  @Test
  void aChangeThatOnlyOnePeerMakesHasBothValues() {
    Desync desync = desyncOf((guest, step) -> guest.duelist(0).tally.put("<odd>", 1));

    assertThat(List.of(desync.step(), desync.property(), desync.localValue(), desync.remoteValue()))
        .containsExactly(50L, "Duelist.tally", "[]", "[[\"\\u003codd>\", 1]]")
        .inOrder();
  }

  @Test
  void aSpawnThatOnlyOnePeerMakesIsNamed() {
    Desync desync = desyncOf((guest, step) -> step.spawn(new Duelist.Buckler()));

    assertThat(desync.toString())
        .containsMatch(
            "step 50 differs on Buckler .*: the actor is absent here, and a Buckler spawned as");
  }

  @Test
  void aSpawnThatLeavesNoActorIsNamed() {
    Desync desync =
        desyncOf(
            (guest, step) -> {
              Object brief = new Duelist.Buckler();
              step.spawn(brief);
              step.despawn(brief);
            });

    assertThat(desync.toString())
        .isEqualTo("step 50 differs: the number of spawns is 0 here, and 1 at player 1");
  }

  @Test
  void aLongValueIsShownWhereItDiffers() {
    String common = "a".repeat(5000);
    Desync desync =
        new Desync(1, 0, 7, "Hero", "Hero.log", common + "one\n" + common, common + "two" + common);

    assertThat(desync.toString())
        .containsMatch("is \\.\\.\\.a+one a+\\.\\.\\. here, and \\.\\.\\.a+twoa+\\.\\.\\. at");
    assertThat(desync.toString().length()).isLessThan(500);
  }

  @Test
  void aStepThatReadsTheWallClockIsNamed() {
    try (Party party = new Party(Party.TWO, 50)) {
      party
          .start(1)
          .gamers
          .forEach(
              each ->
                  each.match.onStep(step -> each.duelist(0).lastSerial = (int) System.nanoTime()));
      party.playUntil(() -> !party.get(1).desyncs.isEmpty());

      assertThat(party.get(1).desyncs.get(0).property()).isEqualTo("Duelist.lastSerial");
    }
  }

  @Test
  void aWriteBetweenTicksIsNamed() {
    try (Party party = new Party(Party.TWO, 50)) {
      party.start(1).play(60);
      party.get(1).duelist(1).x = 9;
      party.playUntil(() -> !party.host.desyncs.isEmpty());

      assertThat(party.host.desyncs.get(0).toString())
          .endsWith("Duelist.x is 1.0 here, and 9.0 at player 1");
    }
  }

  @Test
  void withNoCallbackItIsAnError() {
    try (Party party = new Party(Party.TWO, 0)) {
      World world = party.newWorld();
      // It lacks the game's onJoin.
      Match.join(world, party.network.link(world, party.host.world));

      ReplicationException error = assertThrows(ReplicationException.class, () -> party.play(60));
      assertThat(error).hasMessageThat().containsMatch("a desync: step 1 differs on Duelist");
    }
  }

  @Test
  void theSyncTestPassesAGoodGameAndRepeatsNoEffect() {
    try (Party party = new Party(ALONE, 0)) {
      SyncTest sync = SyncTest.of(party.host.match);
      party.mash(1).play(200);

      sync.assertInSync();
      assertThat(sync.checkedSteps()).isEqualTo(199);
      assertThat(party.host.sounds).isEqualTo(party.host.confirmedShots);
      assertThat(party.host.sounds).isGreaterThan(5);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theSyncTestNamesAClockAndAnUnmarkedField(boolean readsClock) {
    try (Party party = new Party(ALONE, 0)) {
      SyncTest sync = SyncTest.of(party.host.match);
      int[] unmarked = {0};
      party.host.match.onStep(
          step -> {
            if (step.number() >= 9) {
              party.host.duelist(0).lastSerial =
                  readsClock ? (int) System.currentTimeMillis() : ++unmarked[0];
            }
          });
      party.play(20);

      assertThat(assertThrows(AssertionError.class, sync::assertInSync))
          .hasMessageThat()
          .containsMatch(
              "step 9 differs on Duelist with NetId \\d+: Duelist.lastSerial is -?\\d+ in the first run, and -?\\d+ in the replay");
    }
  }

  /** What the host reports, if its guest alone does something in step 50. */
  private static Desync desyncOf(BiConsumer<Gamer, Step> oddity) {
    try (Party party = new Party(Party.TWO, 100)) {
      Gamer guest = party.start(1).get(1);
      guest.match.onStep(
          step -> {
            if (step.number() == 50) {
              oddity.accept(guest, step);
            }
          });
      party.playUntil(() -> !party.host.desyncs.isEmpty());
      return party.host.desyncs.get(0);
    }
  }
}
