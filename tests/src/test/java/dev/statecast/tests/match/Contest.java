package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.MatchOptions;
import dev.statecast.prediction.Step;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/** Plays one small game with two players who roll back, and a spectator who never does. */
final class Contest {
  record Knob(int position) {}

  @Replicated
  static class Contestant {
    @ReplicatedProperty int position;

    @Predicted
    void turn(Knob input, Step step) {
      position = input.position();
    }
  }

  private final List<String> desyncs = new ArrayList<>();
  private final List<Match> matches = new ArrayList<>();
  private final ObjIntConsumer<Step> rules;
  private Consumer<Step> first = step -> {};
  private Consumer<World> level = world -> {};
  private Consumer<World> view = world -> {};
  private BiConsumer<World, Match> inputs = (world, match) -> {};
  private int maxRollback = 15;
  private int watchesFrom;

  /** The rules are given a number from 0 to 3 that follows from both players' inputs. */
  Contest(ObjIntConsumer<Step> rules) {
    this.rules = rules;
  }

  /** Runs in the first step, on every peer. */
  Contest first(Consumer<Step> spawns) {
    first = spawns;
    return this;
  }

  /** Runs on the host before its first tick. */
  Contest level(Consumer<World> spawns) {
    level = spawns;
    return this;
  }

  Contest view(Consumer<World> callbacks) {
    view = callbacks;
    return this;
  }

  Contest inputs(BiConsumer<World, Match> sources) {
    inputs = sources;
    return this;
  }

  Contest lockStep() {
    maxRollback = 0;
    return this;
  }

  Contest watchedLate() {
    watchesFrom = 200;
    return this;
  }

  void assertInSync() {
    try (TestNetwork network = new TestNetwork(GameSchema.get())) {
      network.setConditions(NetworkConditions.perfect().withDelay(Duration.ofMillis(80)));
      World host = network.server();
      MatchOptions options = Party.TWO.withMaxRollback(maxRollback);
      add(host, Match.host(host, options));
      level.accept(host);
      World guest = network.addWorld("the guest", GameSchema.get(), WorldOptions.defaults());
      add(guest, Match.join(guest, network.link(guest, host)));
      for (int frame = 0; frame < 500 && desyncs.isEmpty(); frame++) {
        if (frame == watchesFrom) {
          World world = network.addWorld("the fan", GameSchema.get(), WorldOptions.defaults());
          add(world, Match.watch(world, network.link(world, host)));
        }
        network.advance(Duration.ofNanos(1_000_000_000 / 60));
        network.tick();
      }
      assertWithMessage("desyncs").that(desyncs).isEmpty();
      for (Match match : matches) {
        assertThat(match.stopReason()).isNull();
        assertThat(match.confirmedStep()).isGreaterThan(300);
      }
      assertThat(matches.get(0).rollbacks() > 0).isEqualTo(maxRollback > 0);
    }
  }

  private void add(World world, Match match) {
    Random random = new Random(matches.size());
    int[] held = {0};
    matches.add(match);
    view.accept(world);
    inputs.accept(world, match);
    match.input(
        Knob.class,
        () -> {
          held[0] = random.nextInt(6) == 0 ? random.nextInt(4) : held[0];
          return new Knob(held[0]);
        });
    match.onDesync(desync -> desyncs.add(desync.toString()));
    match.onJoin(
        (step, player) -> {
          Contestant contestant = new Contestant();
          step.spawn(contestant);
          match.steer(contestant, player);
        });
    match.onStep(
        step -> {
          if (step.number() == 1) {
            first.accept(step);
          }
          int sum = world.all(Contestant.class).stream().mapToInt(each -> each.position).sum();
          rules.accept(step, sum % 4);
        });
  }
}
