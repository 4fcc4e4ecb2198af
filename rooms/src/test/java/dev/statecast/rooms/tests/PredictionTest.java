package dev.statecast.rooms.tests;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.rooms.tests.Casino.explode;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.NetworkConditions;
import dev.statecast.ReplicationException;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Simulation;
import dev.statecast.prediction.Step;
import dev.statecast.rooms.EndReason;
import dev.statecast.rooms.Room;
import dev.statecast.rooms.tests.Casino.Guest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runners of two rooms stand on the same spots, on a network with a round trip of 200 ms. */
class PredictionTest {
  final Casino casino = new Casino();

  @AfterEach
  void close() {
    casino.close();
  }

  record Orders(int east, boolean shoot, boolean trip) {}

  @Replicated
  static class Runner {
    @ReplicatedProperty int x;
    int hits;

    @Predicted
    void run(Orders orders, Step step) {
      x += orders.east();
      if (orders.shoot()) {
        step.spawn(new Dart());
        List<Runner> targets = step.rewind(() -> step.world().all(Runner.class));
        if (targets != null) {
          targets.forEach(target -> target.hits++);
        }
      }
      if (orders.trip() && step.isAuthority()) {
        explode();
      }
    }
  }

  @Replicated
  static class Dart {
    @ReplicatedProperty int flown;

    @Predicted
    void fly(Step step) {
      flown++;
    }
  }

  final Simulation simulation = Simulation.of(casino.server, 50);
  final Room<Table> red = casino.room();
  final Room<Table> blue = casino.room();
  final List<Orders> orders = new ArrayList<>();
  Guest rita;
  Guest bob;
  Simulation ritas;

  @BeforeEach
  void start() {
    casino.tables.onJoin((room, player) -> room.spawn(new Runner(), player));
    rita = casino.guestIn(red);
    bob = casino.guestIn(blue);
    ritas = Simulation.of(rita.world(), 50);
    ritas.input(Orders.class, () -> orders.isEmpty() ? null : orders.remove(0));
    casino.network.setConditions(NetworkConditions.perfect().withDelay(Duration.ofMillis(100)));
    casino.play(100);
  }

  @Test
  void aPlayerIsPredictedInOneRoomAndThenInTheNext() {
    for (Room<Table> room : List.of(red, blue)) {
      room.add(rita.onServer());
      casino.play(100);
      Runner mine =
          rita.world().all(Runner.class).stream()
              .filter(rita.world()::isOwned)
              .findAny()
              .orElseThrow();
      orders.addAll(Collections.nCopies(3, new Orders(1, false, false)));

      casino.play(4);
      assertThat(mine.x).isEqualTo(3);
      assertThat(room.all(Runner.class).stream().mapToInt(runner -> runner.x).sum()).isEqualTo(0);

      casino.play(30);
      assertThat(room.all(Runner.class).stream().mapToInt(runner -> runner.x).sum()).isEqualTo(3);
    }
    assertThat(ritas.corrections()).isEqualTo(0);
  }

  @Test
  void aShotHitsAndSpawnsInItsOwnRoom() {
    orders.add(new Orders(0, true, false));
    casino.play(2);
    Dart predicted = rita.world().all(Dart.class).get(0);
    casino.play(50);

    assertThat(rita.world().all(Dart.class)).containsExactly(predicted);
    assertThat(bob.world().all(Dart.class)).isEmpty();
    assertThat(red.all(Runner.class).get(0).hits).isEqualTo(1);
    assertThat(blue.all(Runner.class).get(0).hits).isEqualTo(0);

    Dart real = red.all(Dart.class).get(0);
    red.close("");
    casino.play(50);
    assertThat(casino.server.netId(real)).isEqualTo(0);
    assertThat(rita.world().all(Object.class)).isEmpty();
  }

  @Test
  void aShotThatTheServerNeverRunsDoesNotFollowItsPlayerOut() {
    red.close("");
    casino.play(2);
    orders.add(new Orders(0, true, false));
    casino.play(2);
    assertThat(rita.world().all(Dart.class)).hasSize(1);
    List<Object> left = new ArrayList<>(List.of("not yet"));
    rita.rooms().onLeave(room -> left.set(0, rita.world().all(Object.class)));

    casino.play(10);

    assertThat(left).containsExactly(List.of());
  }

  @Test
  void theWorldsRulesRunOnceForEachActor() {
    Table outside = new Table();
    casino.server.spawn(outside);
    long before = simulation.steps();
    simulation.onStep(step -> step.world().all(Table.class).forEach(table -> table.pot++));

    casino.play(10);

    int steps = (int) (simulation.steps() - before);
    assertThat(steps).isEqualTo(10);
    assertThat(List.of(outside.pot, red.state().pot, blue.state().pot))
        .containsExactly(steps, steps, steps);
  }

  @Test
  void aBotsSourceOfInputsSeesItsOwnRoom() {
    Runner bot = red.spawn(new Runner());
    simulation.input(
        bot, Orders.class, () -> new Orders(casino.server.all(Runner.class).size(), false, false));

    casino.play(1);

    assertThat(bot.x).isEqualTo(2);
  }

  @Test
  void aStepThatThrowsEndsItsRoomAlone() {
    orders.add(new Orders(0, false, true));

    assertThrows(ReplicationException.class, () -> casino.play(50));

    assertThat(red.endReason()).isEqualTo(EndReason.FAILED);
    assertThat(casino.rooms.rooms()).containsExactly(blue);
  }

  @Test
  void aRuleThatThrowsInOneRoomEndsThatRoomAlone() {
    simulation.onStep(
        step -> {
          if (casino.rooms.current() == blue) {
            explode();
          }
        });

    casino.error();

    assertThat(casino.rooms.rooms()).containsExactly(red);
  }
}
