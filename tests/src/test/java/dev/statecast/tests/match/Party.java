package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.Connection;
import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.prediction.Desync;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.MatchOptions;
import dev.statecast.prediction.Step;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** The worlds of one match on a test network. Each notes what it has confirmed, for comparing. */
final class Party implements AutoCloseable {
  static final Duration FRAME = Duration.ofNanos(1_000_000_000 / 60);
  static final MatchOptions TWO = MatchOptions.of(60).withSeed(7).withSpectators(16);
  static final MatchOptions THREE = TWO.withPlayers(3);

  final TestNetwork network;
  final List<Gamer> gamers = new ArrayList<>();
  final Gamer host;
  private final WorldOptions worldOptions;

  /** Whether each new player dials those before it. */
  boolean isMesh;

  /** One world, with what its game has seen. */
  static final class Gamer {
    final World world;
    final Match match;
    final List<String> comings = new ArrayList<>();
    final List<Desync> desyncs = new ArrayList<>();
    final Set<Object> shown = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Each confirmed step, as the game's own code sees it. */
    final TreeMap<Long, String> states = new TreeMap<>();

    Supplier<Buttons> buttons = () -> Buttons.REST;
    boolean isPaused;
    int sounds;
    int confirmedShots;
    int spawns;
    long deepestGuess;

    Gamer(World world, Match match) {
      this.world = world;
      this.match = match;
      match.input(Buttons.class, () -> buttons.get());
      match.onDesync(desyncs::add);
      match.onJoin(
          (step, player) -> {
            Duelist duelist = new Duelist();
            duelist.x = player;
            step.spawn(duelist);
            match.steer(duelist, player);
            comings.add("+" + player + "@" + step.number());
          });
      match.onLeave((step, player) -> comings.add("-" + player + "@" + step.number()));
      match.onStep(this::note);
      world.onSpawn(Duelist.class, duelist -> duelist.gamer = this);
      world.onSpawn(Duelist.class, duelist -> duelist.shownHealth = duelist.health);
      world.onSpawn(Object.class, actor -> assertThat(shown.add(actor)).isTrue());
      world.onSpawn(Quarrel.class, shot -> shot.trail = new StringBuilder());
      world.onSpawn(Object.class, actor -> spawns++);
      world.onDespawn(Object.class, actor -> assertThat(shown.remove(actor)).isTrue());
    }

    /** Holds random buttons for random times. */
    void mash(long seed) {
      Random random = new Random(seed);
      Buttons[] held = {Buttons.REST};
      buttons =
          () -> {
            int dx = random.nextInt(8) == 0 ? random.nextInt(3) - 1 : held[0].dx();
            held[0] = new Buttons(dx, random.nextInt(10) == 0, 0, 0);
            return held[0];
          };
    }

    Duelist duelist(int player) {
      return match.actorsOf(player, Duelist.class).stream().findAny().orElse(null);
    }

    private void note(Step step) {
      StringBuilder state = new StringBuilder(match.players().toString());
      for (Object actor : world.all(Object.class)) {
        // A component that the step has dropped goes as it ends.
        state.append(
            actor instanceof Duelist.Buckler
                ? ""
                : " " + world.netId(actor) + "/" + match.playerOf(actor));
        state.append(actor instanceof Duelist duelist ? duelist.describe(world) : "");
        state.append(
            actor instanceof Quarrel shot ? shot.x + " " + shot.shooter.inFlight.size() : "");
      }
      long number = step.number();
      step.whenConfirmed(
          () -> assertThat(states.put(number, state + " " + match.checksum(number))).isNull());
      deepestGuess = Math.max(deepestGuess, number - match.confirmedStep());
    }
  }

  Party(MatchOptions options, NetworkConditions conditions) {
    this(options, conditions, WorldOptions.defaults());
  }

  Party(MatchOptions options, NetworkConditions conditions, WorldOptions worldOptions) {
    this.worldOptions = worldOptions;
    network = new TestNetwork(GameSchema.get(), worldOptions);
    network.setConditions(conditions);
    host = add(network.server(), Match.host(network.server(), options));
  }

  /** With a round trip in milliseconds. */
  Party(MatchOptions options, int roundTrip) {
    this(options, lag(roundTrip));
  }

  static NetworkConditions lag(int roundTrip) {
    return NetworkConditions.perfect().withDelay(Duration.ofMillis(roundTrip).dividedBy(2));
  }

  World newWorld() {
    return network.addWorld("world " + gamers.size(), GameSchema.get(), worldOptions);
  }

  Gamer join() {
    return join(host);
  }

  Gamer join(Gamer itsHost) {
    World world = newWorld();
    Connection toHost = network.link(world, itsHost.world);
    for (Gamer other : gamers) {
      if (isMesh && other != itsHost && other.match.state() != Match.State.STOPPED) {
        network.link(world, other.world);
      }
    }
    return add(world, Match.join(world, toHost));
  }

  Gamer watch() {
    World world = newWorld();
    return add(world, Match.watch(world, network.link(world, host.world)));
  }

  Gamer add(World world, Match match) {
    gamers.add(new Gamer(world, match));
    return gamers.get(gamers.size() - 1);
  }

  /** Adds players, and waits for the start. */
  Party start(int guests) {
    for (int i = 0; i < guests; i++) {
      // So that their numbers are in this order.
      play(i == 0 ? 0 : 90);
      join();
    }
    playUntil(() -> gamers.stream().allMatch(each -> each.match.state() == Match.State.RUNNING));
    return this;
  }

  Party mash(long seed) {
    gamers.forEach(each -> each.mash(seed * 31 + gamers.indexOf(each)));
    return this;
  }

  Gamer get(int index) {
    return gamers.get(index);
  }

  void play(int frames) {
    for (int i = 0; i < frames; i++) {
      network.advance(FRAME);
      if (gamers.stream().noneMatch(each -> each.isPaused)) {
        network.tick();
      } else {
        gamers.stream().filter(each -> !each.isPaused).forEach(each -> each.world.tick());
      }
    }
  }

  /** Returns how many frames that took. */
  int playUntil(BooleanSupplier isDone) {
    for (int frames = 0; frames < 6000; frames++) {
      if (isDone.getAsBoolean()) {
        return frames;
      }
      play(1);
    }
    throw new AssertionError(
        "it has not happened: "
            + gamers.stream()
                .map(
                    each ->
                        each.match.state()
                            + " "
                            + each.match.step()
                            + " "
                            + each.match.stopReason())
                .toList());
  }

  void assertEqual() {
    assertEqual(gamers.toArray(new Gamer[0]));
  }

  /** They run, are near the same step, and have confirmed the same in each step that both have. */
  static void assertEqual(Gamer... all) {
    for (Gamer each : all) {
      assertThat(each.match.stopReason()).isNull();
      assertThat(each.desyncs).isEmpty();
      assertThat(each.shown).containsExactlyElementsIn(each.world.all(Object.class));
      assertThat((double) each.match.confirmedStep())
          .isWithin(60)
          .of((double) all[0].match.confirmedStep());
      assertSameStates(all[0], each);
    }
  }

  static void assertSameStates(Gamer one, Gamer other) {
    Set<Long> common = new TreeSet<>(one.states.keySet());
    common.retainAll(other.states.keySet());
    assertThat(common).isNotEmpty();
    for (long step : common) {
      assertWithMessage("step %s", step)
          .that(other.states.get(step))
          .isEqualTo(one.states.get(step));
    }
  }

  @Override
  public void close() {
    network.close();
  }
}
