package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.prediction.Simulation;
import dev.statecast.prediction.Step;
import dev.statecast.tests.GameSchema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No client gains speed, and none makes either end work without bound. */
class PaceTest {
  record Goal(float x) {}

  record Errand(Goal goal, String name, List<Goal> stops) {}

  @Replicated
  static class Rambler {
    int trips;
    int pushes;

    @Predicted
    void go(Errand errand, Step step) {
      trips += errand.goal() != null ? 1 : errand.name().length() + errand.stops().size();
    }

    @Predicted
    void push(Errand errand, Step step) {
      pushes += errand.goal().x() == 0 ? 1 : 0;
    }
  }

  @Replicated
  static class Bouncer {
    final Dart late = new Dart();
    int kickedAt;

    @Predicted
    void watch(Pad input, Step step) {
      if (input.fire() && step.isAuthority()) {
        kickedAt = step.world().all(Dart.class).get(0).age + 1;
        step.spawn(late);
        step.world().owner(this).close("no shooting");
      }
    }
  }

  private final Match match = new Match();

  @AfterEach
  void close() {
    match.close();
  }

  @Test
  void aClientThatPausesGainsNothingAndItsHeroLands() {
    Jumper hero = match.own(new Jumper());
    Jumper mine = match.copy(hero);
    match.press(Pad.JUMP);
    match.pad = () -> Pad.RIGHT;
    for (int i = 0; i < 600; i++) {
      match.network.advance(Match.FRAME);
      match.server.tick();
    }
    assertThat(hero.jumps).isEqualTo(1);
    assertThat(hero.y).isEqualTo(0f);
    int runs = mine.runs;

    match.play(1);
    assertThat(mine.runs - runs).isLessThan(100);
    match.play(120);

    assertThat(hero.x).isAtMost(121 * Jumper.STRIDE);
    assertThat(hero.x).isGreaterThan(100 * Jumper.STRIDE);
    assertThat(match.onClient.corrections()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1.1, 10, 0.9})
  void aClientsClockSetsNoSpeed(double speed) {
    long[] nanos = {0};
    try (World server =
            new World(GameSchema.get(), WorldOptions.defaults().withClock(() -> nanos[0]));
        World client =
            new World(
                GameSchema.get(),
                WorldOptions.defaults().withClock(() -> (long) (nanos[0] * speed)))) {
      Jumper hero = new Jumper();
      server.spawn(hero);
      server.onConnection(player -> server.setOwner(hero, player));
      client.connect(server.listen("mem://pace" + speed));
      Simulation onServer = Simulation.of(server, 60);
      Simulation onClient = Simulation.of(client, 60);
      onClient.input(Pad.class, () -> Pad.RIGHT);

      for (int i = 0; i < 3600; i++) {
        nanos[0] += Match.FRAME.toNanos();
        client.tick();
        server.tick();
        assertThat((long) hero.runs).isAtMost(onServer.steps());
      }

      assertThat(hero.runs).isGreaterThan(3300);
      assertThat(onClient.inputBuffer()).isAtMost(speed > 2 ? 128 : 9);
      assertThat(onClient.corrections()).isEqualTo(0);
    }
  }

  @Test
  void aClientWithTenTimesTheRateTakesTheServers() {
    World fast = match.network.addClient();
    List<String> warnings = new ArrayList<>();
    fast.onWarning(warnings::add);
    Simulation.of(fast, 600).input(Pad.class, () -> Pad.RIGHT);
    match.play(30);
    Jumper hero = new Jumper();
    match.server.spawn(hero);
    match.server.setOwner(hero, match.network.connectionTo(fast));

    match.play(600);

    assertThat(hero.runs).isAtMost(600);
    assertThat(fast.all(Jumper.class).get(0).x - hero.x)
        .isWithin(10 * Jumper.STRIDE)
        .of(10 * Jumper.STRIDE);
    assertThat(warnings.toString()).contains("server's 60 steps a second");
  }

  @Test
  void anActorWithNoOwnerStepsOnceInEachStep() {
    Jumper hero = new Jumper();
    hero.y = 1;
    Dart dart = new Dart();
    match.server.spawn(hero);
    match.server.spawn(dart);
    match.server.setDormant(dart, true);
    long before = match.onServer.steps();

    match.play(100);

    assertThat(match.onServer.steps() - before).isEqualTo(100);
    assertThat(hero.runs).isEqualTo(100);
    assertThat(dart.age).isEqualTo(100);
    assertThat(match.copy(dart).age).isGreaterThan(90);
    assertThat(hero.y).isEqualTo(0f);
    assertThat(match.copy(hero).runs).isEqualTo(0);
  }

  @Test
  void aHostPlaysInItsOwnWorld() {
    Jumper guest = match.own(new Jumper());
    Jumper host = new Jumper();
    Jumper bot = new Jumper();
    match.server.spawn(host);
    match.server.spawn(bot);
    match.onServer.input(Pad.class, () -> Pad.RIGHT);
    match.onServer.input(bot, Pad.class, () -> new Pad(-1, false, false, 0));

    match.play(50);
    match.server.setOwner(guest, null);
    match.play(50);

    assertThat(host.runs).isEqualTo(100);
    assertThat(host.x).isWithin(1e-3f).of(100 * Jumper.STRIDE);
    assertThat(bot.x).isEqualTo(-host.x);
    assertThat(guest.x).isEqualTo(0f);
  }

  @Test
  void aStepThatKicksAPlayerChangesNoOtherActorsSteps() {
    World other = match.network.addClient();
    Simulation.of(other, 60).input(Pad.class, () -> Pad.FIRE);
    match.play(30);
    Connection kicked = match.network.connectionTo(other);
    Bouncer bouncer = new Bouncer();
    match.server.spawn(bouncer);
    match.server.setOwner(bouncer, kicked);
    Dart dart = new Dart();
    match.server.spawn(dart);

    match.play(100);

    assertThat(kicked.closeReason()).isEqualTo("no shooting");
    assertThat(bouncer.late.age).isEqualTo(dart.age - bouncer.kickedAt);
  }

  @Test
  void theDefaultIdleInputHasANullStructUnlessTheMethodNeedsOne() {
    Rambler rambler = new Rambler();
    match.server.spawn(rambler);

    match.play(10);

    assertThat(rambler.trips).isEqualTo(0);
    assertThat(rambler.pushes).isEqualTo(9);
  }

  @Test
  void aClientThatOwnsMoreThanItMaySteerIsNotClosed() {
    Connection owner = match.network.connectionTo(match.client);
    match.onClient.input(Errand.class, () -> new Errand(new Goal(0), "", List.of()));
    for (int i = 0; i < 600; i++) {
      Rambler rambler = new Rambler();
      match.server.spawn(rambler);
      match.server.setOwner(rambler, owner);
    }

    match.play(30);

    assertThat(owner.closeReason()).isNull();
    // Each has two methods with an input.
    assertThat(match.server.all(Rambler.class).stream().filter(each -> each.trips > 0).count())
        .isEqualTo(512);
  }

  @Test
  void settlingWaitsForTheServerToCatchUp() {
    Jumper hero = match.own(new Jumper());
    match.press(Pad.RIGHT);

    match.network.settle();

    assertThat(hero.x).isGreaterThan(0f);
    match.network.assertConverged();
  }

  @Test
  void theIdleInputIsTheGamesToChoose() {
    Jumper hero = new Jumper();
    match.server.spawn(hero);
    match.onServer.idle(Pad.RIGHT);

    match.play(60);

    assertThat(hero.x).isWithin(1e-3f).of(5);
  }

  @Test
  void rulesRunInEachStepAndAgainInReplays() {
    List<Long> onServer = new ArrayList<>();
    List<Boolean> replays = new ArrayList<>();
    match.onServer.onStep(step -> onServer.add(step.isAuthority() ? step.number() : -1));
    match.onClient.onStep(step -> replays.add(step.isReplay() && !step.isAuthority()));
    long first = match.onServer.steps() + 1;
    Jumper hero = match.own(new Jumper());
    match.play(30);

    hero.x = 1;
    match.play(30);

    assertThat(onServer)
        .isEqualTo(LongStream.rangeClosed(first, match.onServer.steps()).boxed().toList());
    assertThat(match.onClient.replayedSteps()).isGreaterThan(0);
    assertThat(Collections.frequency(replays, true)).isEqualTo(match.onClient.replayedSteps());
  }
}
