package dev.statecast.prediction.internal.smooth;

import dev.statecast.Interpolation;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.StepClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Tracks for one class. The replicas that are not predicted are left to an interpolation. */
public final class Smoother<T> implements Interpolation<T> {
  /** A correction's error shrinks to about a third in this time. */
  private static final double FADE_NANOS = 100e6;

  /** An angle repeats after its period; any other number has 0. */
  private record Source<T>(
      ToDoubleFunction<? super T> property, double teleportDistance, double period) {
    double difference(double from, double to) {
      return period == 0 ? to - from : Math.IEEEremainder(to - from, period);
    }
  }

  /** For each track of one actor: its sampled value, its move in the last step, and its error. */
  private static final class Motion {
    final double[] sampled;
    final double[] move;
    final double[] error;
    long errorNanos;
    int round;

    Motion(int tracks) {
      sampled = new double[tracks];
      move = new double[tracks];
      error = new double[tracks];
    }
  }

  private final Environment env;
  private final Actors actors;
  private final StepClock clock;
  private final Class<T> type;
  private final Interpolation<T> others;
  private final List<Source<T>> sources = new ArrayList<>();
  private final IdentityHashMap<Object, Motion> motions = new IdentityHashMap<>();
  private double[] changes = {};
  private int round;

  public Smoother(Parts parts, Class<T> type, Duration delay) {
    env = parts.engine.env;
    actors = parts.engine.actors;
    clock = parts.clock;
    this.type = type;
    others = parts.world.interpolate(type, delay);
  }

  @Override
  public Track<T> linear(ToDoubleFunction<? super T> property) {
    return add(others.linear(property), new Source<>(property, Double.POSITIVE_INFINITY, 0));
  }

  @Override
  public Track<T> linear(ToDoubleFunction<? super T> property, double teleportDistance) {
    return add(
        others.linear(property, teleportDistance), new Source<>(property, teleportDistance, 0));
  }

  @Override
  public Track<T> radians(ToDoubleFunction<? super T> property) {
    return add(
        others.radians(property), new Source<>(property, Double.POSITIVE_INFINITY, 2 * Math.PI));
  }

  @Override
  public Track<T> degrees(ToDoubleFunction<? super T> property) {
    return add(others.degrees(property), new Source<>(property, Double.POSITIVE_INFINITY, 360));
  }

  @Override
  public void teleportOnChange(ToDoubleFunction<? super T> property) {
    others.teleportOnChange(property);
    add(property::applyAsDouble, new Source<>(property, 0, 0));
  }

  /** Notes where each actor is that this world's steps can move. */
  void sample() {
    round++;
    int count = 0;
    for (int i = 0; i < actors.tables.size(); i++) {
      ClassTable table = actors.tables.get(i);
      boolean mayMatch = table.mayHold(type);
      for (int row = 0; mayMatch && row < table.size(); row++) {
        ActorRecord record = table.record(row);
        if (type.isInstance(record.actor) && (row < table.awake() || isAhead(record))) {
          sample(type.cast(record.actor()));
          count++;
        }
      }
    }
    if (motions.size() > count) {
      motions.values().removeIf(motion -> motion.round != round);
    }
  }

  void afterStep() {
    motions.forEach(
        (actor, motion) -> {
          if (measure(actor, motion)) {
            System.arraycopy(changes, 0, motion.move, 0, changes.length);
          }
        });
  }

  void afterCorrection() {
    motions.forEach(
        (actor, motion) -> {
          if (measure(actor, motion)) {
            double left = fade(motion);
            motion.errorNanos = env.readClock();
            Arrays.setAll(motion.error, track -> motion.error[track] * left - changes[track]);
          }
        });
  }

  private Track<T> add(Track<T> interpolated, Source<T> source) {
    int track = sources.size();
    sources.add(source);
    changes = new double[sources.size()];
    motions.clear();
    return actor -> {
      Motion motion = motions.get(actor);
      ActorRecord record = motion == null ? null : actors.recordOf(actor);
      if (motion == null || record == null || (record.replica != null && !isAhead(record))) {
        return interpolated.get(actor);
      }
      double behind = motion.move[track] * (1 - clock.fraction());
      return source.property.applyAsDouble(actor) - behind + motion.error[track] * fade(motion);
    };
  }

  private void sample(T actor) {
    Motion motion = motions.get(actor);
    if (motion == null) {
      motion = new Motion(sources.size());
      motions.put(actor, motion);
    }
    motion.round = round;
    for (int track = 0; track < sources.size(); track++) {
      motion.sampled[track] = read(track, actor);
    }
  }

  /**
   * Finds each track's change since the sample. After a teleport nothing slides, and it returns
   * false.
   */
  private boolean measure(Object actor, Motion motion) {
    for (int track = 0; track < changes.length; track++) {
      Source<T> source = sources.get(track);
      changes[track] = source.difference(motion.sampled[track], read(track, type.cast(actor)));
      if (!Double.isFinite(changes[track]) || Math.abs(changes[track]) > source.teleportDistance) {
        Arrays.fill(motion.move, 0);
        Arrays.fill(motion.error, 0);
        return false;
      }
    }
    return true;
  }

  private double read(int track, T actor) {
    try {
      return sources.get(track).property.applyAsDouble(actor);
    } catch (RuntimeException e) {
      env.failures.add("a track of " + type.getName() + " failed", e);
      return Double.NaN;
    }
  }

  private double fade(Motion motion) {
    return Math.exp((motion.errorNanos - env.readClock()) / FADE_NANOS);
  }

  private static boolean isAhead(ActorRecord record) {
    return record.replica != null && record.replica.isAhead;
  }
}
