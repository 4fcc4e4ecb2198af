package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.*;
import dev.statecast.annotations.*;
import dev.statecast.prediction.*;
import dev.statecast.testkit.*;
import dev.statecast.tests.GameSchema;
import java.io.*;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.*;
import java.util.function.*;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Predicted spawns that split, scatter, hold structs and come from pools. */
class ProjectilesTest {
  enum Weapon {
    NONE,
    PISTOL,
    SHOTGUN,
    GRENADE,
    CONTACT,
    ROCKET,
    DRONE,
    FIXED
  }

  @ReplicatedStruct
  static class ShotSpot {
    float x;
  }

  @Replicated
  static class Pellet {
    @ReplicatedProperty(precision = 0.1)
    float x;

    @ReplicatedProperty float speed;
    @ReplicatedProperty int life = 40;

    @Predicted
    void fly(Step step) {
      x += speed * step.seconds();
      if (--life == 0) {
        step.despawn(this);
      }
    }
  }

  @Replicated
  static class Grenade {
    @ReplicatedProperty int fuse;
    @ReplicatedProperty boolean despawnsFirst;

    @Predicted
    void burn(Step step) {
      if (--fuse == 0) {
        if (despawnsFirst) {
          step.despawn(this);
        }
        step.spawn(new Pellet());
        if (!despawnsFirst) {
          step.despawn(this);
        }
      }
    }
  }

  @Replicated
  static class Rocket {
    @ReplicatedProperty final ShotSpot at = new ShotSpot();
    @ReplicatedProperty final List<Integer> trail = new ArrayList<>();
    @ReplicatedProperty int life = 60;

    @Predicted
    void fly(Step step) {
      at.x += 1;
      trail.add(life);
      if (--life == 0) {
        step.despawn(this);
      }
    }
  }

  @Replicated
  static class Bolt {
    @ReplicatedProperty final float from;
    @ReplicatedProperty int life = 60;

    Bolt(float from) {
      this.from = from;
    }

    @Predicted
    void fly(Step step) {
      if (--life == 0) {
        step.despawn(this);
      }
    }
  }

  @Replicated
  static class Rotor {
    @ReplicatedProperty int turns;

    @Predicted
    void turn(Step step) {
      turns++;
    }
  }

  @Replicated
  static class ShotDrone {
    @ReplicatedProperty(component = true)
    Rotor rotor = new Rotor();

    @ReplicatedProperty int life = 60;

    @Predicted
    void fly(Step step) {
      if (--life == 0) {
        step.despawn(this);
      }
    }
  }

  @Replicated
  static class Gunner {
    @ReplicatedProperty float x;
    @ReplicatedProperty int health;
    boolean despawnsFirst;
    boolean jams;
    int fuse = 1;
    Supplier<Pellet> pellets = Pellet::new;

    @Predicted
    void shoot(Weapon weapon, Step step) {
      if (weapon == null || jams) {
        return;
      }
      switch (weapon) {
        case PISTOL -> step.spawn(pellets.get());
        case SHOTGUN -> {
          for (int i = 0; i < 3; i++) {
            Pellet pellet = new Pellet();
            pellet.speed = i;
            pellet.life = 30 + 7 * i;
            step.spawn(pellet);
          }
        }
        case GRENADE, CONTACT -> {
          Grenade grenade = new Grenade();
          grenade.fuse = weapon == Weapon.GRENADE ? 30 : fuse;
          grenade.despawnsFirst = despawnsFirst;
          step.spawn(grenade);
        }
        case ROCKET -> {
          Rocket rocket = new Rocket();
          rocket.at.x = x;
          step.spawn(rocket);
        }
        case DRONE -> step.spawn(new ShotDrone());
        case FIXED -> step.spawn(new Bolt(x));
        case NONE -> {}
      }
    }
  }

  private static Deque<Weapon> trigger(Playground.Seat seat) {
    Deque<Weapon> presses = new ArrayDeque<>();
    seat.simulation.input(Weapon.class, () -> presses.isEmpty() ? Weapon.NONE : presses.pop());
    return presses;
  }

  @ParameterizedTest
  @CsvSource({
    "PISTOL,1,16667",
    "SHOTGUN,3,16667",
    "GRENADE,1,16667",
    "CONTACT,1,16667",
    "ROCKET,0,16667",
    "DRONE,0,16667",
    "PISTOL,1,50000",
    "GRENADE,1,50000",
    "PISTOL,1,16000"
  })
  void shotsNeedNoCorrection(Weapon weapon, int pellets, int micros) {
    try (Playground game = new Playground()) {
      game.frame = Duration.ofNanos(micros * 1000L);
      var seat = game.seat();
      var presses = trigger(seat);
      seat.own(new Gunner());
      for (int i = 0; i < 50; i++) {
        presses.add(weapon);
        game.play(23);
      }
      game.play(200);
      seat.assertTidy();
      game.network.assertConverged();
      assertWithMessage("pellets shown and corrections")
          .that(List.of(seat.spawnsOf(Pellet.class), (int) seat.simulation.corrections()))
          .isEqualTo(List.of(50 * pellets, 0));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theFragmentOfAGrenadeIsSeen(boolean despawnsFirst) {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      var other = game.seat();
      var presses = trigger(seat);
      Gunner gunner = seat.own(new Gunner());
      gunner.despawnsFirst = despawnsFirst;
      seat.copy(gunner).despawnsFirst = despawnsFirst;
      presses.add(Weapon.GRENADE);
      game.play(65);
      assertThat(game.server.all(Pellet.class)).hasSize(1);
      assertThat(other.world.all(Pellet.class)).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ROCKET", "FIXED"})
  void aReplayMovesAnUnconfirmedShotWithFinalFields(Weapon weapon) {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      var presses = trigger(seat);
      Gunner gunner = seat.own(new Gunner());
      gunner.x = 1000;
      presses.add(weapon);
      while (seat.simulation.corrections() == 0) {
        game.play(1);
      }
      if (weapon == Weapon.FIXED) {
        game.play(30);
        assertThat(seat.world.all(Bolt.class).get(0).from).isEqualTo(1000f);
        return;
      }
      Rocket rocket = seat.world.all(Rocket.class).get(0);
      assertThat(rocket.at.x).isEqualTo(1000f + 60 - rocket.life);
      assertThat(rocket.trail).hasSize(60 - rocket.life);
    }
  }

  @Test
  void aRocketWithFinalFieldsFliesEvenlyThroughOtherCorrections() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      var presses = trigger(seat);
      Gunner gunner = seat.own(new Gunner());
      presses.add(Weapon.ROCKET);
      for (int i = 0; i < 50; i++) {
        gunner.health++;
        game.play(1);
        for (Rocket rocket : seat.world.all(Rocket.class)) {
          assertWithMessage("frame %s", i).that(rocket.at.x).isEqualTo(60f - rocket.life);
          assertThat(rocket.trail).hasSize(60 - rocket.life);
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void shotsAreForgotten(boolean smoothed) {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      var presses = trigger(seat);
      if (smoothed) {
        seat.simulation.smooth(Pellet.class, Duration.ofMillis(100)).linear(pellet -> pellet.x);
      }
      List<WeakReference<Object>> shots = new ArrayList<>();
      seat.world.onSpawn(Pellet.class, pellet -> shots.add(new WeakReference<>(pellet)));
      seat.own(new Gunner());
      for (int i = 0; i < 300; i++) {
        presses.add(Weapon.PISTOL);
        game.play(3);
      }
      game.play(600);
      System.gc();
      assertThat(shots.stream().filter(shot -> shot.get() != null).count()).isLessThan(20);
    }
  }

  @Test
  void anEnumInputHasAnIdleValue() {
    try (Playground game = new Playground()) {
      game.server.spawn(new Gunner());
      game.play(2);
      assertThat(game.server.all(Pellet.class)).isEmpty();
    }
  }

  @Test
  void anOwnedActorThatEndsWithinARoundTripIsSpawnedBeforeItDespawns() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      trigger(seat);
      seat.own(new Gunner());
      Pellet pellet = new Pellet();
      pellet.life = 6;
      game.server.spawn(pellet);
      game.server.setOwner(pellet, seat.connection());
      game.play(60);
      assertWithMessage("still shown, after %s", seat.oddities)
          .that(seat.shown)
          .containsExactlyElementsIn(seat.world.all(Object.class));
      seat.assertTidy();
    }
  }

  @ParameterizedTest
  @CsvSource({"1,1", "3,1", "3,2", "6,3"})
  void aGrenadeThatBurstsBetweenTwoSendsGivesOneFragment(int framesPerSend, int fuse) {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      var presses = trigger(seat);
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

  @Test
  void aPoolGetsBackWhatAStepTookFromIt() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      var presses = trigger(seat);
      Set<Pellet> out = new HashSet<>();
      Supplier<Pellet> obtain =
          () -> {
            Pellet pellet = new Pellet();
            out.add(pellet);
            return pellet;
          };
      seat.world.factory(Pellet.class, obtain, out::remove);
      Gunner gunner = seat.own(new Gunner());
      seat.copy(gunner).pellets = obtain;
      List<Integer> left = new ArrayList<>();
      for (int round = 0; round < 3; round++) {
        out.clear();
        gunner.jams = round == 1;
        gunner.health += round == 2 ? 1 : 0;
        presses.add(Weapon.PISTOL);
        game.play(120);
        left.add(out.size());
      }
      assertWithMessage("not freed: confirmed, refused, replayed")
          .that(left)
          .containsExactly(0, 0, 0);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"interval", "budget", "grid", "ring", "room"})
  void oneBulletUnderInterestManagement(String how) {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      var presses = trigger(seat);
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
      var presses = trigger(seat);
      seat.own(new Gunner());
      for (int i = 0; i < 500; i++) {
        presses.add(Weapon.PISTOL);
        game.play(10);
      }
      game.play(300);
      seat.assertTidy();
      assertThat(seat.spawnsOf(Pellet.class)).isEqualTo(500);
      assertThat(seat.simulation.corrections()).isLessThan(50);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"close", "despawn", "disown", "off"})
  void anUnconfirmedShotEndsTidily(String how) {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      var presses = trigger(seat);
      Gunner gunner = seat.own(new Gunner());
      game.onServer.idle(Weapon.NONE);
      presses.addAll(Collections.nCopies(40, Weapon.PISTOL));
      game.play(30);
      switch (how) {
        case "close" -> seat.connection().close("bye");
        case "despawn" -> game.server.despawn(gunner);
        case "disown" -> game.server.setOwner(gunner, null);
        default -> seat.simulation.setPredicting(false);
      }
      game.play(300);
      seat.assertTidy();
      assertThat(seat.world.all(Pellet.class)).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void shootsWhileCrossingServers(boolean pelletsCross) {
    try (TestNetwork network =
        new TestNetwork(GameSchema.get(), WorldOptions.defaults().withConnectionId(1))) {
      World west = network.server();
      World east =
          network.addWorld("east", GameSchema.get(), WorldOptions.defaults().withConnectionId(2));
      ClusterPlan plan =
          ClusterPlan.withSecret("sixteen characters")
              .withServer(1, network.address(west))
              .withServer(2, network.address(east))
              .withRegion(1, "land", -100, -100, 10, 100)
              .withRegion(2, "land", 10, -100, 100, 100)
              .withSight(30);
      west.join(plan);
      east.join(plan);
      network.settle();
      World client = network.addClient();
      network.settle();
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
      int[] count = {0, 0, 0};
      onClient.input(
          Weapon.class,
          () ->
              frame[0] > 100 && frame[0] < 2000 && ++count[0] % 7 == 0
                  ? Weapon.PISTOL
                  : Weapon.NONE);
      Set<Pellet> objects = new HashSet<>();
      client.onSpawn(Pellet.class, objects::add);
      client.onSpawn(Pellet.class, pellet -> count[1]++);
      client.onDespawn(Pellet.class, pellet -> count[2]++);
      Gunner first = new Gunner();
      west.spawn(first);
      west.setOwner(first, network.connectionTo(client));
      for (; frame[0] < 2400; frame[0]++) {
        network.advance(Duration.ofNanos(16_666_667));
        network.tick();
      }
      assertThat(client.all(Pellet.class)).isEmpty();
      assertThat(count[2]).isEqualTo(count[1]);
      assertThat(List.of(made.size(), objects.size()))
          .isEqualTo(Collections.nCopies(2, count[0] / 7));
    }
  }
}
