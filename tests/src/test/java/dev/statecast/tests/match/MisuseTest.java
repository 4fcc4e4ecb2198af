package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.MatchOptions;
import dev.statecast.prediction.Simulation;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.match.Party.Gamer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What would make peers differ is refused with its cause, and the rest of a world still works. */
class MisuseTest {
  @ReplicatedEvent
  record Taunt(Duelist at, String text) {}

  private final Party party = new Party(Party.TWO, 50);

  @AfterEach
  void close() {
    party.close();
  }

  private static void assertRefused(String words, Executable call) {
    assertThat(assertThrows(RuntimeException.class, call)).hasMessageThat().contains(words);
  }

  @Test
  void actorsComeAndGoOnlyInSteps() {
    Gamer host = party.start(1).host;
    Duelist duelist = host.duelist(0);

    assertRefused("in a step", () -> host.world.spawn(new Duelist()));
    assertRefused("in a step", () -> host.world.despawn(duelist));
    assertRefused("in a step", () -> host.world.setParent(duelist, host.duelist(1)));
    assertRefused("call steer in a step", () -> host.match.steer(duelist, 1));
    assertRefused("call finish in a step", host.match::finish);
    assertRefused(
        "no use for setOwner", () -> host.world.setOwner(duelist, host.match.connectionTo(1)));
    assertRefused(
        "no use for handOver", () -> host.world.handOver(duelist, host.match.connectionTo(1)));
    assertRefused("no checksum of step 999", () -> host.match.checksum(999));
    assertRefused("only a playback", () -> host.match.fastForward(9));
    party.play(60);
    party.assertEqual();
  }

  @Test
  void aWorldHasOneMatchAndAGuestNoActors() {
    World world = party.newWorld();
    world.spawn(new Duelist());
    Connection connection = party.network.link(world, party.host.world);

    assertRefused("a simulation or a match already", () -> Simulation.of(party.host.world, 60));
    assertRefused("a simulation or a match already", () -> Match.host(party.host.world, Party.TWO));
    assertRefused("must have none of its own", () -> Match.join(world, connection));
  }

  @Test
  void optionsNameTheirLimits() {
    assertRefused("the players must be from 1 to 8, not 9", () -> Party.TWO.withPlayers(9));
    assertRefused(
        "the input delay must be from 0 to 1000, not -1", () -> Party.TWO.withInputDelay(-1));
    assertRefused("the steps of a rollback", () -> Party.TWO.withMaxRollback(-1));
    assertRefused("the timeout", () -> Party.TWO.withTimeout(Duration.ZERO));
    assertRefused("the steps a second", () -> MatchOptions.of(0));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void joiningAServerWithNoMatchStopsWithTheCause(boolean hasActors) {
    World server = party.newWorld();
    World world = party.newWorld();
    if (hasActors) {
      server.spawn(new Duelist());
    }
    Match match = Match.join(world, party.network.link(world, server));
    party.play(11 * 60);

    assertThat(match.stopReason())
        .contains(hasActors ? "takes no replicas" : "the peer hosts no match");
    assertThat(world.all(Object.class)).isEmpty();
  }

  @Test
  void aHostMayStartItsMatchAfterItsGuestHasAsked() {
    World first = party.newWorld();
    World second = party.newWorld();
    Gamer guest = party.add(second, Match.join(second, party.network.link(second, first)));
    party.play(120);
    Gamer host = party.add(first, Match.host(first, Party.TWO));
    party.play(120);

    assertThat(guest.match.state()).isEqualTo(Match.State.RUNNING);
    Party.assertEqual(host, guest);
  }

  @Test
  void aPlainClientOfTheHostIsSentNoActor() {
    World client = party.network.addClient();
    party.start(1).mash(1).play(120);

    assertThat(client.connections()).hasSize(1);
    assertThat(client.all(Object.class)).isEmpty();
    party.network.settle();
    party.network.assertConverged();
  }

  @Test
  void eventsNameTheSameActorsAndSavesHaveTheState() throws IOException {
    Gamer guest = party.start(1).mash(1).get(1);
    List<Taunt> heard = new ArrayList<>();
    party.host.world.on(Taunt.class, (from, taunt) -> heard.add(taunt));
    guest.world.sendToServer(new Taunt(guest.duelist(0), "come on"));
    party.play(120);
    ByteArrayOutputStream save = new ByteArrayOutputStream();
    guest.world.saveAll(save);

    assertThat(heard).containsExactly(new Taunt(party.host.duelist(0), "come on"));
    try (World loaded = new World(GameSchema.get())) {
      loaded.load(new ByteArrayInputStream(save.toByteArray()));
      assertThat(loaded.all(Duelist.class).stream().map(each -> each.tally).toList())
          .containsExactly(guest.duelist(0).tally, guest.duelist(1).tally);
    }
    party.play(60);
    party.assertEqual();
  }
}
