package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.Match.State;
import dev.statecast.prediction.MatchOptions;
import dev.statecast.prediction.Recording;
import dev.statecast.prediction.Simulation;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.match.Party.Gamer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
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

  @Test
  void anyCallbackMayCloseItsWorldOrLeave() {
    StringBuilder failures = new StringBuilder();
    for (int who = 0; who < 2; who++) {
      for (int kind = 0; kind < 18; kind++) {
        try (Party game = new Party(Party.TWO.withPlayers(3, 4), 100)) {
          game.isMesh = true;
          game.start(2).mash(1).play(60);
          Gamer one = game.get(who);
          Recording recording = one.match.record();
          game.play(5);
          Runnable act = kind < 9 ? one.world::close : one.match::leave;
          switch (kind % 9) {
            case 0 -> one.match.onJoin((step, player) -> act.run());
            case 1 -> one.match.onLeave((step, player) -> act.run());
            case 2 -> one.match.onStep(step -> act.run());
            case 3 -> one.match.onStep(step -> step.whenConfirmed(act));
            case 4 -> one.match.onStep(step -> step.once(act));
            case 5 -> one.match.onStep(step -> (step.isReplay() ? act : (Runnable) () -> {}).run());
            case 6 -> one.world.onDespawn(Quarrel.class, shot -> act.run());
            case 7 -> {
              one.match.onDesync(desync -> act.run());
              Gamer odd = game.get(1);
              odd.match.onStep(step -> odd.duelist(0).x++);
            }
            default ->
                one.buttons =
                    () -> {
                      act.run();
                      return Buttons.REST;
                    };
          }
          game.join();
          game.play(150);
          game.get(2).match.leave();
          game.play(200);
          assertThat(one.match.state()).isEqualTo(State.STOPPED);
          if (kind % 9 != 7) {
            game.gamers.forEach(each -> assertThat(each.desyncs).isEmpty());
            World viewer = game.newWorld();
            Gamer playback = new Gamer(viewer, Match.play(viewer, recording));
            playback.match.fastForward(Long.MAX_VALUE);
            viewer.tick();
            assertThat(playback.desyncs).isEmpty();
          }
        } catch (RuntimeException | AssertionError e) {
          Throwable cause = e.getCause() != null ? e.getCause() : e;
          failures.append(
              List.of(who, kind, e, Stream.of(cause.getStackTrace()).limit(4).toList()) + "\n");
        }
      }
    }
    assertThat(failures.toString()).isEmpty();
  }
}
