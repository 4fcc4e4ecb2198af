package dev.statecast.internal.interpolate;

import dev.statecast.Interpolation;
import dev.statecast.internal.authority.ActorHook;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Session;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Callbacks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;

/** Samples the replicas of one class after each frame that changes them. */
public final class Interpolator<T> implements Interpolation<T>, ActorHook {
  private static final Duration LONGEST_DELAY = Duration.ofSeconds(5);

  private record Source<T>(ToDoubleFunction<? super T> property, double teleportDistance) {}

  public final Class<T> type;
  public final double delayMillis;

  /** When the game last read a replica's value from a track, on the world's clock. */
  public long drawnNanos = Long.MIN_VALUE;

  private final Environment env;
  private final Actors actors;
  private final List<Source<T>> tracks = new ArrayList<>();
  private final Map<ActorRecord, Samples> histories = new HashMap<>();
  private double[] values = {};

  public Interpolator(
      Environment env, Actors actors, Callbacks callbacks, Class<T> type, Duration delay) {
    if (delay.isNegative() || delay.compareTo(LONGEST_DELAY) > 0) {
      throw new IllegalArgumentException("the delay must be from zero to 5 seconds: " + delay);
    }
    this.env = env;
    this.actors = actors;
    this.type = type;
    delayMillis = delay.toNanos() / 1e6;
    callbacks.spawned.add(type, (actor, none) -> sample(actor));
    callbacks.updated.add(type, (actor, none) -> sample(actor));
    callbacks.handedOver.add(type, (actor, none) -> forget(actor));
  }

  @Override
  public Track<T> linear(ToDoubleFunction<? super T> property) {
    return add(property, Double.POSITIVE_INFINITY, 0);
  }

  @Override
  public Track<T> linear(ToDoubleFunction<? super T> property, double teleportDistance) {
    if (!(teleportDistance > 0)) {
      throw new IllegalArgumentException(
          "the teleport distance must be above 0, not " + teleportDistance);
    }
    return add(property, teleportDistance, 0);
  }

  @Override
  public Track<T> radians(ToDoubleFunction<? super T> property) {
    return add(property, Double.POSITIVE_INFINITY, 2 * Math.PI);
  }

  @Override
  public Track<T> degrees(ToDoubleFunction<? super T> property) {
    return add(property, Double.POSITIVE_INFINITY, 360);
  }

  @Override
  public void teleportOnChange(ToDoubleFunction<? super T> property) {
    add(property, 0, 0);
  }

  @Override
  public void leaving(ActorRecord actor) {
    histories.remove(actor);
  }

  private Track<T> add(
      ToDoubleFunction<? super T> property, double teleportDistance, double period) {
    int track = tracks.size();
    tracks.add(new Source<>(Objects.requireNonNull(property, "property"), teleportDistance));
    values = new double[tracks.size()];
    histories.clear();
    actors.all(type).forEach(this::sample);
    return actor -> {
      ActorRecord record = actors.recordOf(actor);
      Samples history = histories.get(record);
      if (record == null || record.replica == null || record.replica.isAhead || history == null) {
        return property.applyAsDouble(actor);
      }
      drawnNanos = env.readClock();
      return history.at(shownTime(history.session), track, period);
    };
  }

  private void sample(T actor) {
    ActorRecord record = actors.recordOf(actor);
    if (record == null || record.replica == null) {
      return;
    }
    Samples history = histories.get(record);
    boolean isTeleport = false;
    for (int track = 0; track < values.length; track++) {
      Source<T> source = tracks.get(track);
      values[track] = source.property.applyAsDouble(actor);
      isTeleport |=
          history != null
              && Math.abs(values[track] - history.newest(track)) > source.teleportDistance;
    }
    Session session = ((Peer) record.replica.upstream).session;
    if (history == null) {
      history = new Samples(values.length, session);
      histories.put(record, history);
    } else if (history.session != session) {
      history.rebase(session, shownTime(session) - shownTime(history.session));
    }
    history.add(session.playback.newestMillis(), values, isTeleport, shownTime(session));
  }

  private void forget(T actor) {
    histories.remove(actors.recordOf(actor));
  }

  private double shownTime(Session session) {
    return session.playback.read(env.readClock() / 1e6) - delayMillis;
  }
}
