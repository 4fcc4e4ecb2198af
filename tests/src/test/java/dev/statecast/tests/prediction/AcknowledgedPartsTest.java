package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.Channel;
import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Simulation;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What reports and inputs leave out once it is acknowledged must be known at the other end. */
class AcknowledgedPartsTest {
  @Replicated
  static class Boulder {
    @ReplicatedProperty(precision = 0.1)
    float x = 1.234f;

    @ReplicatedProperty int other;
  }

  @Replicated(netId = 97)
  static class Trophy {
    @ReplicatedProperty int x;
  }

  @Test
  void aSimulationThatStartsLateGetsTheExactValues() {
    try (Playground game = new Playground()) {
      World late = game.network.addClient();
      game.play(60);
      Jumper hero = new Jumper();
      hero.x = 1.234f;
      game.server.spawn(hero);
      game.server.setOwner(hero, game.network.connectionTo(late));
      game.play(200);
      Simulation simulation = Simulation.of(late, 60);
      game.play(200);
      Jumper mine = late.all(Jumper.class).get(0);
      assertThat(simulation.isPredicted(mine)).isTrue();
      assertThat(mine.x).isEqualTo(hero.x);
    }
  }

  @Test
  void anActorThatIsReplacedUnderItsFixedIdIsPredictedAgain() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      seat.simulation.predict(Trophy.class);
      Trophy first = new Trophy();
      game.server.spawn(first);
      game.play(90);
      assertThat(seat.simulation.isPredicted(seat.copy(first))).isTrue();
      game.server.despawn(first);
      game.play(60);
      Trophy second = new Trophy();
      game.server.spawn(second);
      game.play(200);
      assertThat(seat.simulation.isPredicted(seat.copy(second))).isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {15, 60})
  void anActorThatCrossesBackIsPredictedAgain(int farthest) {
    try (TwoServers cluster = new TwoServers()) {
      cluster.network.setConditions(Match.lag(150));
      Simulation.of(cluster.west, 60);
      Simulation.of(cluster.east, 60);
      Simulation onClient = Simulation.of(cluster.client, 60);
      onClient.predict(Boulder.class);
      cluster.west.grid("land", 10).view(cluster.network.connectionTo(cluster.client), 5, 0, 25);
      Boulder first = new Boulder();
      cluster.west.spawn(first);
      cluster.west.grid("land", 10).place(first, 5, 0);
      List<Boolean> predicted = new ArrayList<>();
      for (int x : new int[] {5, 15, farthest, 15, 5, 15, 5}) {
        for (int frame = 0; frame < 240; frame++) {
          for (World server : List.of(cluster.west, cluster.east)) {
            for (Boulder boulder : server.all(Boulder.class)) {
              if (server.isMine(boulder)) {
                boulder.other++;
                server.grid("land", 10).place(boulder, x, 0);
              }
            }
          }
          cluster.network.advance(Match.FRAME);
          cluster.network.tick();
        }
        cluster
            .client
            .all(Boulder.class)
            .forEach(each -> predicted.add(onClient.isPredicted(each)));
      }
      assertThat(predicted.size()).isAtLeast(6);
      assertWithMessage("%s", predicted).that(predicted).doesNotContain(false);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 150})
  void aHeroThatCrossesKeepsItsExactValues(int roundTrip) {
    try (TwoServers cluster = new TwoServers()) {
      cluster.network.setConditions(Match.lag(roundTrip));
      Simulation.of(cluster.west, 60);
      Simulation.of(cluster.east, 60);
      Simulation onClient = Simulation.of(cluster.client, 60);
      Deque<Pad> presses = new ArrayDeque<>();
      onClient.input(Pad.class, presses::poll);
      Jumper first = new Jumper();
      cluster.west.spawn(first);
      cluster.west.setOwner(first, cluster.network.connectionTo(cluster.client));
      Jumper hero = first;
      for (int round = 0; round < 24; round++) {
        for (int frame = 0; frame < 150; frame++) {
          if (frame == 0) {
            presses.add(Pad.RIGHT);
          }
          for (World server : List.of(cluster.west, cluster.east)) {
            for (Jumper each : server.all(Jumper.class)) {
              if (server.isMine(each)) {
                hero = each;
                each.ammo += frame % 30 == 0 ? 1 : 0;
                if (frame >= round) {
                  server.grid("land", 10).place(each, round % 2 == 0 ? 5 : 15, 0);
                  server.grid("land", 10).view(server.owner(each), round % 2 == 0 ? 5 : 15, 0, 25);
                }
              }
            }
          }
          cluster.network.advance(Match.FRAME);
          cluster.network.tick();
        }
        assertWithMessage("round %s", round)
            .that(cluster.client.all(Jumper.class).get(0).x)
            .isEqualTo(hero.x);
      }
    }
  }

  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("seeds", 20));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void exactValuesSurviveRandomTrouble(int seed) {
    Random random = new Random(seed);
    try (Playground game =
        new Playground(
            150,
            20,
            WorldOptions.defaults()
                .withPackedEncoding(seed % 2 == 0)
                .withResumeGrace(Duration.ofSeconds(10)))) {
      var seat = game.seat();
      game.network.setDatagrams(true);
      NetworkConditions rough =
          Match.lag(150)
              .withJitter(Duration.ofMillis(30))
              .withLoss(0.15)
              .withReordering(0.1)
              .withDuplication(0.05)
              .withSeed(seed);
      game.network.setConditions(rough);
      seat.simulation.predict(Boulder.class);
      List<Channel> rooms = List.of(game.server.channel("a"), game.server.channel("b"));
      rooms.forEach(room -> room.subscribe(seat.connection()));
      Jumper hero = new Jumper();
      game.server.spawn(hero, rooms.get(0));
      List<Boulder> boulders = List.of(new Boulder(), new Boulder(), new Boulder());
      boulders.forEach(each -> game.server.spawn(each, rooms.get(1)));
      seat.own(hero);
      List<Integer> done = new ArrayList<>();
      for (int round = 0; round < 6; round++) {
        for (int i = 0; i < 12; i++) {
          Boulder boulder = boulders.get(random.nextInt(3));
          Object actor = random.nextBoolean() ? hero : boulder;
          Channel room = rooms.get(random.nextInt(2));
          int what = random.nextInt(11);
          done.add(what);
          switch (what) {
            case 0 -> hero.x = random.nextInt(3) * 0.013f;
            case 1 -> boulder.x = random.nextInt(3) * 0.37f + 0.011f;
            case 2 -> {
              boulder.other++;
              hero.ammo++;
            }
            case 3 -> game.server.move(actor, room);
            case 4 -> room.subscribe(seat.connection(), random.nextInt(3) * 200);
            case 5 -> room.unsubscribe(seat.connection());
            case 6 -> game.server.setOwner(actor, random.nextBoolean() ? null : seat.connection());
            case 7 -> seat.simulation.setPredicting(random.nextBoolean());
            case 8 -> seat.connection().setBudget(random.nextBoolean() ? 1500 : 1_000_000);
            case 9 -> game.server.setDormant(boulder, false);
            default -> {
              if (random.nextInt(4) == 0 && !seat.connection().isSuspended()) {
                game.network.cut(seat.world);
                game.play(100);
              }
            }
          }
          game.play(random.nextInt(2) == 0 ? random.nextInt(3) : random.nextInt(40));
        }
        rooms.forEach(room -> room.subscribe(seat.connection()));
        seat.connection().setBudget(1_000_000);
        game.server.setOwner(hero, seat.connection());
        seat.simulation.setPredicting(true);
        game.play(240);
        assertWithMessage("hero after %s", done).that(seat.copy(hero).x).isEqualTo(hero.x);
        for (Boulder each : boulders) {
          assertWithMessage("predicted after %s", done)
              .that(seat.simulation.isPredicted(seat.copy(each)))
              .isTrue();
          assertWithMessage("boulder after %s", done).that(seat.copy(each).x).isEqualTo(each.x);
        }
        seat.assertTidy();
      }
    }
  }
}
