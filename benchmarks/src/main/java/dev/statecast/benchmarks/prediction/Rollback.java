package dev.statecast.benchmarks.prediction;

import dev.statecast.World;
import dev.statecast.benchmarks.Alternation;
import dev.statecast.benchmarks.GameSchema;
import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Rounded.RoundedCharacter;
import dev.statecast.benchmarks.workload.Workload;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.environment.Environment;
import dev.statecast.prediction.internal.history.ActorHistory;
import dev.statecast.prediction.internal.history.Histories;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One rollback of 100 actors: each is restored, and then changed and recorded for ten steps. Each
 * way of keeping a history has loops of its own, so that the JIT sees one class at each call.
 */
@SuppressWarnings("JavaLangClash")
abstract class Rollback implements Alternation.Task {
  static final int ACTORS = 100;
  static final int STEPS = 10;

  /** What a simulation of 60 steps a second keeps. */
  static final int WINDOW = 128;

  /** One actor's past. */
  interface History {
    void record(long step);

    void restore(long step);
  }

  /** The class of the actors. */
  enum Kind {
    FLAT,
    LAYERED,
    ROUNDED
  }

  final Object[] actors;
  private final Runner[] runners;
  private final Character[] characters;
  private final RoundedCharacter[] rounded;
  private long base;

  Rollback(Kind kind) {
    runners =
        Stream.generate(Runner::new).limit(kind == Kind.FLAT ? ACTORS : 0).toArray(Runner[]::new);
    List<Character> crowd = new Workload(ACTORS, Mix.IDLE).characters();
    characters = crowd.stream().limit(kind == Kind.LAYERED ? ACTORS : 0).toArray(Character[]::new);
    rounded =
        crowd.stream()
            .limit(kind == Kind.ROUNDED ? ACTORS : 0)
            .map(Rollback::withPrecisions)
            .toArray(RoundedCharacter[]::new);
    actors = Stream.<Object[]>of(runners, characters, rounded).flatMap(Stream::of).toArray();
  }

  private static RoundedCharacter withPrecisions(Character character) {
    RoundedCharacter copy = new RoundedCharacter();
    copy.copy(character);
    return copy;
  }

  /** Prints the figures of the changes alone, with a history by hand, and with Statecast's. */
  public static void main(String[] args) {
    Kind kind = Kind.valueOf(args[0]);
    try (World world = new World(GameSchema.get())) {
      System.out.println(
          Alternation.measure(
              List.of(new ChangesAlone(kind), new Handwritten(kind), new Generated(kind, world))));
    }
  }

  abstract void recordAll(long step);

  abstract void restoreAll(long step);

  /** Each rollback starts a step later than the last, as a client's do. */
  @Override
  public final void run() {
    restoreAll(base);
    for (int step = 1; step <= STEPS; step++) {
      change(step);
      recordAll(base + step);
    }
    base++;
  }

  /** The first step's change differs in turn, so that no step is recorded as it was before. */
  private void change(int step) {
    float by = step > 1 ? 0.01f * step : (base & 1) == 0 ? 0.5f : -0.5f;
    for (Runner runner : runners) {
      runner.x += by;
      runner.y += by;
      runner.vy -= by;
    }
    for (Character character : characters) {
      character.x += by;
      character.z += by;
      character.yaw -= by;
    }
    for (RoundedCharacter character : rounded) {
      character.x += by;
      character.z += by;
      character.yaw -= by;
    }
  }

  static final class ChangesAlone extends Rollback {
    ChangesAlone(Kind kind) {
      super(kind);
    }

    @Override
    void recordAll(long step) {}

    @Override
    void restoreAll(long step) {}
  }

  static final class Handwritten extends Rollback {
    private final History[] histories;

    Handwritten(Kind kind) {
      super(kind);
      Function<Object, History> historyOf =
          actor ->
              actor instanceof Runner runner
                  ? new ByHand.OfRunner(runner)
                  : actor instanceof Character character
                      ? new ByHand.OfCharacter(character)
                      : new ByHand.OfRounded((RoundedCharacter) actor);
      histories = Stream.of(actors).map(historyOf).toArray(History[]::new);
      recordAll(0);
    }

    @Override
    void recordAll(long step) {
      for (History history : histories) {
        history.record(step);
      }
    }

    @Override
    void restoreAll(long step) {
      for (History history : histories) {
        history.restore(step);
      }
    }
  }

  /** It makes the calls that a client's replay makes. */
  static final class Generated extends Rollback {
    private final Histories shared;
    private final ActorHistory[] histories;

    Generated(Kind kind, World world) {
      super(kind);
      Environment env = Internals.engine(world).env;
      shared = new Histories(env);
      histories =
          Stream.of(actors)
              .map(actor -> shared.open(env.schema.require(actor.getClass()), actor, WINDOW))
              .toArray(ActorHistory[]::new);
      recordAll(0);
    }

    @Override
    void recordAll(long step) {
      shared.record(step);
    }

    @Override
    void restoreAll(long step) {
      for (ActorHistory history : histories) {
        history.restore(step);
      }
    }
  }
}
