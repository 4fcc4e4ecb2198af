package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.*;
import dev.statecast.annotations.*;
import dev.statecast.prediction.*;
import dev.statecast.testkit.*;
import dev.statecast.tests.GameSchema;
import java.io.*;
import java.time.Duration;
import java.util.*;
import java.util.function.*;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Effects under corrections, what a report costs, and rewinding beyond one server's own actors. */
class EffectsAndCostsTest {
  record Cue(boolean fire, float aim) {}

  @Replicated
  static class Noisy {
    @ReplicatedProperty int fuse;
    final List<String> heard = new ArrayList<>();

    @Predicted
    void act(Cue cue, Step step) {
      if (fuse > 0 && --fuse == 0) {
        play(step, "boom");
      }
      if (cue.fire()) {
        play(step, "shot");
      }
    }

    private void play(Step step, String sound) {
      step.once(() -> heard.add(sound));
    }
  }

  @Test
  void effectsFromOneHelperAreNotMixedUp() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Deque<Cue> cues = new ArrayDeque<>();
      seat.simulation.input(Cue.class, cues::poll);
      Noisy hero = seat.own(new Noisy());
      hero.fuse = 3;
      cues.add(new Cue(true, 0));
      game.play(60);
      assertThat(hero.heard).containsExactly("boom", "shot");
      assertThat(seat.copy(hero).heard).containsExactly("boom", "shot");
    }
  }

  @Test
  void anEffectThatACorrectionPutsOffIsNotRepeated() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Noisy hero = seat.own(new Noisy());
      hero.fuse = 60;
      while (hero.fuse > 7) {
        game.play(1);
      }
      hero.fuse += 8;
      game.play(60);
      assertThat(hero.heard).containsExactly("boom");
      assertThat(seat.copy(hero).heard).containsExactly("boom");
    }
  }

  @Test
  void aRecordingHasTheInputs() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      seat.simulation.input(Cue.class, () -> new Cue(true, 1));
      seat.own(new Noisy());
      List<byte[]> messages = game.network.record(game.server);
      game.play(60);
      assertThat(messages.size()).isAtLeast(50);
    }
  }

  @Replicated
  static class Scenery {
    @ReplicatedProperty(precision = 0.01)
    float x = 1.234f;

    @ReplicatedProperty(precision = 0.01)
    float y = 5.678f;
  }

  @ParameterizedTest
  @CsvSource({"0,false", "0,true", "10000,false"})
  void predictingWhatStandsStillCostsLittle(int budget, boolean dormant) {
    try (Playground game = new Playground()) {
      for (int i = 0; i < 1000; i++) {
        Scenery rock = new Scenery();
        game.server.spawn(rock);
        game.server.setDormant(rock, dormant);
      }
      var seat = game.seat();
      if (budget > 0) {
        seat.connection().setBudget(budget);
      }
      seat.simulation.predict(Scenery.class);
      seat.own(new Noisy());
      game.play(300);
      assertThat(seat.simulation.isPredicted(seat.world.all(Scenery.class).get(999))).isTrue();
      long down = game.server.counters().bytesSent();
      long up = seat.world.counters().bytesSent();
      game.play(600);
      assertWithMessage(
              "bytes a second, with %s upstream", (seat.world.counters().bytesSent() - up) / 10)
          .that((game.server.counters().bytesSent() - down) / 10)
          .isLessThan(12_000);
    }
  }

  @Replicated
  static class Quarry {
    @ReplicatedProperty float x;

    @Predicted
    void run(Cue cue, Step step) {
      x += 10 * step.seconds();
    }
  }

  @Replicated
  static class Marksman {
    @ReplicatedProperty int unused;
    final List<Float> errors = new ArrayList<>();

    @Predicted
    void aim(Cue cue, Step step) {
      if (cue.fire()) {
        step.rewind(
            () ->
                step.world().all(Quarry.class).forEach(quarry -> errors.add(quarry.x - cue.aim())));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"0,100", "75,100", "75,-1", "20,100"})
  void rewindsAnotherServersActor(int delay, int smoothing) {
    try (TestNetwork network =
        new TestNetwork(GameSchema.get(), WorldOptions.defaults().withConnectionId(1))) {
      World west = network.server();
      network.advance(Duration.ofSeconds(3));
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
      network.setConditions(NetworkConditions.perfect().withDelay(Duration.ofMillis(delay)));
      Simulation.of(west, 60);
      Simulation.of(east, 60);
      Quarry quarry = new Quarry();
      east.spawn(quarry);
      east.grid("land", 10).place(quarry, 15, 0);
      Marksman marksman = new Marksman();
      west.spawn(marksman);
      west.setOwner(marksman, network.connectionTo(client));
      west.grid("land", 10).place(marksman, 5, 0);
      west.grid("land", 10).view(network.connectionTo(client), 5, 0, 25);
      Simulation onClient = Simulation.of(client, 60);
      ToDoubleFunction<Quarry> drawn =
          smoothing < 0
              ? q -> q.x
              : onClient.smooth(Quarry.class, Duration.ofMillis(smoothing)).linear(q -> q.x)::get;
      onClient.input(
          Cue.class,
          () ->
              client.all(Quarry.class).stream()
                  .map(q -> new Cue(true, (float) drawn.applyAsDouble(q)))
                  .findAny()
                  .orElse(null));
      for (int frame = 0; frame < 900; frame++) {
        network.advance(Duration.ofNanos(16_666_667));
        network.tick();
      }
      assertThat(marksman.errors.size()).isGreaterThan(600);
      assertThat(marksman.errors.get(600)).isWithin(0.1f).of(0);
    }
  }

  @Test
  void rewindsAnotherPlayerOfAPredictedClass() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Quarry quarry = game.seat().own(new Quarry());
      seat.simulation.predict(Quarry.class);
      var drawn = seat.simulation.smooth(Quarry.class, Duration.ofMillis(100)).linear(q -> q.x);
      seat.simulation.input(Cue.class, () -> new Cue(true, (float) drawn.get(seat.copy(quarry))));
      Marksman marksman = seat.own(new Marksman());
      game.play(300);
      assertThat(marksman.errors.get(300)).isWithin(0.1f).of(0);
    }
  }

  @Replicated
  static class Puck {
    @ReplicatedProperty int x;

    @Predicted
    void slide(Step step) {
      x++;
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 100, 1500})
  void aPredictedActorInASlowChannelMovesEvenly(int interval) {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Channel room = game.server.channel("room");
      room.subscribe(seat.connection(), interval);
      Puck puck = new Puck();
      game.server.spawn(puck, room);
      seat.simulation.predict(Puck.class);
      seat.own(new Noisy());
      game.play(300);
      for (int i = 0; i < 300; i++) {
        int before = seat.copy(puck).x;
        game.play(1);
        assertThat(seat.copy(puck).x).isAtLeast(before);
      }
    }
  }

  @Replicated
  static class Dummy {
    @ReplicatedProperty(onChange = "hurt")
    int health = 100;

    final List<Integer> seen = new ArrayList<>();

    void hurt(int previous) {
      seen.add(health);
    }
  }

  @Replicated
  static class Brawler {
    @ReplicatedProperty int score;

    @Predicted
    void punch(Cue cue, Step step) {
      if (cue.fire()) {
        step.world().all(Dummy.class).forEach(dummy -> dummy.health -= 10);
      }
    }
  }

  @Test
  void aFramesCallbacksDoNotSeeAReplaysStrayWrites() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Dummy dummy = new Dummy();
      game.server.spawn(dummy);
      Deque<Cue> cues = new ArrayDeque<>();
      seat.simulation.input(Cue.class, cues::poll);
      Brawler hero = seat.own(new Brawler());
      cues.addAll(Collections.nCopies(3, new Cue(true, 0)));
      for (int i = 0; i < 40; i++) {
        hero.score++;
        game.play(1);
      }
      assertThat(seat.copy(dummy).health).isEqualTo(70);
      assertThat(seat.copy(dummy).seen).containsExactly(90, 80, 70).inOrder();
    }
  }

  @Test
  void aClientSavesAndClosesWithShotsInTheAir() throws IOException {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      seat.simulation.input(ProjectilesTest.Weapon.class, () -> ProjectilesTest.Weapon.PISTOL);
      var gunner = seat.own(new ProjectilesTest.Gunner());
      seat.world.saveAll(new ByteArrayOutputStream());
      assertThat(seat.world.toJson(seat.copy(gunner))).contains("Gunner");
      seat.world.onSpawn(ProjectilesTest.Pellet.class, pellet -> seat.world.close());
      game.server.onError((from, error) -> {});
      seat.world.onError((from, error) -> seat.oddities.add("" + error));
      game.network.advance(game.frame);
      seat.world.tick();
      assertThat(seat.oddities).isEmpty();
    }
  }
}
