package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.Channel;
import dev.statecast.Grid;
import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.prediction.Simulation;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.prediction.Armoury.Gunner;
import dev.statecast.tests.prediction.Armoury.Pellet;
import dev.statecast.tests.prediction.Armoury.Weapon;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A shot is shown once, however late or from wherever the server's comes. */
class ConfirmingShotsTest {
  @ParameterizedTest
  @CsvSource({"1,1", "3,1", "3,2", "6,3"})
  void aGrenadeThatBurstsBetweenTwoSendsGivesOneFragment(int framesPerSend, int fuse) {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      var presses = Armoury.trigger(seat);
      Gunner gunner = seat.own(new Gunner());
      gunner.fuse = fuse;
      seat.copy(gunner).fuse = fuse;
      for (int frame = 0; frame < 1500; frame++) {
        if (frame >= 300 && frame < 1300 && frame % 20 == 0) {
          presses.add(Weapon.CONTACT);
        }
        game.network.advance(game.frame);
        game.server.receive();
        if (frame % framesPerSend == 0) {
          game.server.send();
        }
        seat.world.tick();
      }
      assertThat(seat.spawnsOf(Pellet.class)).isEqualTo(50);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"interval", "budget", "grid", "ring", "room"})
  void oneBulletUnderInterestManagement(String how) {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      var presses = Armoury.trigger(seat);
      Gunner gunner = new Gunner();
      Channel room = game.server.channel("room");
      game.server.spawn(gunner, room);
      Grid grid = game.server.grid("land", 10);
      switch (how) {
        case "interval" -> room.subscribe(seat.connection(), 100);
        case "budget" -> {
          room.subscribe(seat.connection());
          seat.connection().setBudget(2000);
        }
        case "room" -> room.subscribe(seat.connection());
        default -> {
          grid.place(gunner, 25, 0);
          grid.view(seat.connection(), 0, 0, 50);
          if (how.equals("ring")) {
            grid.setRing(10, 200);
          }
        }
      }
      seat.own(gunner);
      for (int i = 0; i < 50; i++) {
        presses.add(Weapon.PISTOL);
        game.play(11);
      }
      game.play(300);
      seat.assertTidy();
      assertThat(seat.world.all(Pellet.class)).isEmpty();
      assertWithMessage("pellets shown and corrections")
          .that(List.of(seat.spawnsOf(Pellet.class), (int) seat.simulation.corrections()))
          .isEqualTo(List.of(50, 0));
    }
  }

  @Test
  void shotsUnderJitterAndLossAreRarelyCorrected() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      game.network.setDatagrams(true);
      game.network.setConditions(
          NetworkConditions.perfect()
              .withDelay(Duration.ofMillis(75))
              .withJitter(Duration.ofMillis(20))
              .withLoss(0.05)
              .withSeed(2));
      var presses = Armoury.trigger(seat);
      seat.own(new Gunner());
      for (int i = 0; i < 200; i++) {
        presses.add(Weapon.PISTOL);
        game.play(10);
      }
      game.play(300);
      seat.assertTidy();
      assertThat(seat.spawnsOf(Pellet.class)).isEqualTo(200);
      assertThat(seat.simulation.corrections()).isLessThan(20);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void shootsWhileCrossingServers(boolean pelletsCross) {
    try (TwoServers cluster = new TwoServers()) {
      TestNetwork network = cluster.network;
      World west = cluster.west;
      World east = cluster.east;
      World client = cluster.client;
      network.setConditions(NetworkConditions.perfect().withDelay(Duration.ofMillis(75)));
      Set<Integer> made = new HashSet<>();
      int[] frame = {0};
      for (World server : List.of(west, east)) {
        Grid land = server.grid("land", 10);
        Simulation.of(server, 60)
            .onStep(
                step -> {
                  for (Gunner gunner : server.all(Gunner.class)) {
                    if (server.isMine(gunner)) {
                      float x = frame[0] / 200 % 2 == 0 ? 5 : 15;
                      land.place(gunner, x, 0);
                      land.view(server.owner(gunner), x, 0, 25);
                    }
                  }
                  for (Pellet pellet : server.all(Pellet.class)) {
                    made.add(server.netId(pellet));
                    if (server.isMine(pellet) && pelletsCross && pellet.life == 30) {
                      land.place(pellet, server == west ? 15 : 5, 0);
                    }
                  }
                });
      }
      Simulation onClient = Simulation.of(client, 60);
      int[] inputs = {0};
      List<Pellet> spawned = new ArrayList<>();
      List<Pellet> despawned = new ArrayList<>();
      onClient.input(
          Weapon.class,
          () ->
              frame[0] > 100 && frame[0] < 2000 && ++inputs[0] % 7 == 0
                  ? Weapon.PISTOL
                  : Weapon.NONE);
      client.onSpawn(Pellet.class, spawned::add);
      client.onDespawn(Pellet.class, pellet -> despawned.add(pellet));
      Gunner first = new Gunner();
      west.spawn(first);
      west.setOwner(first, network.connectionTo(client));
      for (; frame[0] < 2400; frame[0]++) {
        network.advance(Duration.ofNanos(16_666_667));
        network.tick();
      }
      assertThat(client.all(Pellet.class)).isEmpty();
      assertThat(despawned).containsExactlyElementsIn(spawned);
      assertThat(List.of(made.size(), Set.copyOf(spawned).size()))
          .isEqualTo(Collections.nCopies(2, inputs[0] / 7));
    }
  }
}
