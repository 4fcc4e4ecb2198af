package dev.statecast.internal.world;

import dev.statecast.Interpolation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;

/** Samples the replicas of one class after each frame that changes them. */
public final class Interpolator<T> implements Interpolation<T> {
  private static final Duration LONGEST_DELAY = Duration.ofSeconds(5);

  private record Column<T>(ToDoubleFunction<? super T> property, double teleportDistance) {}

  private final Engine engine;
  private final Class<T> type;
  private final double delayMillis;
  private final List<Column<T>> columns = new ArrayList<>();
  private final Map<Entry, Samples> pasts = new HashMap<>();
  private double[] values = {};

  public Interpolator(Engine engine, Class<T> type, Duration delay) {
    if (delay.isNegative() || delay.compareTo(LONGEST_DELAY) > 0) {
      throw new IllegalArgumentException("the delay must be from zero to 5 seconds: " + delay);
    }
    this.engine = engine;
    this.type = type;
    delayMillis = delay.toNanos() / 1e6;
    engine.callbacks.spawned.add(type, (actor, none) -> sample(actor));
    engine.callbacks.updated.add(type, (actor, none) -> sample(actor));
    engine.callbacks.despawned.add(type, (actor, reason) -> forget(actor));
    engine.callbacks.handedOver.add(type, (actor, none) -> forget(actor));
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

  private Track<T> add(
      ToDoubleFunction<? super T> property, double teleportDistance, double period) {
    int track = columns.size();
    columns.add(new Column<>(Objects.requireNonNull(property, "property"), teleportDistance));
    values = new double[columns.size()];
    pasts.clear();
    engine.actors.all(type).forEach(this::sample);
    return actor -> {
      Entry entry = engine.actors.entryOf(actor);
      Samples past = pasts.get(entry);
      return entry == null || entry.replica == null || past == null
          ? property.applyAsDouble(actor)
          : past.at(shownTime(past.session), track, period);
    };
  }

  private void sample(T actor) {
    Entry entry = engine.actors.entryOf(actor);
    if (entry == null || entry.replica == null) {
      return;
    }
    Samples past = pasts.get(entry);
    boolean isTeleport = false;
    for (int track = 0; track < values.length; track++) {
      Column<T> column = columns.get(track);
      values[track] = column.property().applyAsDouble(actor);
      isTeleport |=
          past != null && Math.abs(values[track] - past.newest(track)) > column.teleportDistance();
    }
    Session session = entry.replica.upstream.session;
    if (past == null) {
      past = new Samples(values.length, session);
      pasts.put(entry, past);
    } else if (past.session != session) {
      past.rebase(session, shownTime(session) - shownTime(past.session));
    }
    past.add(session.playback.newestMillis(), values, isTeleport, shownTime(session));
  }

  private void forget(T actor) {
    pasts.remove(engine.actors.entryOf(actor));
  }

  private double shownTime(Session session) {
    return session.playback.read(engine.readClock() / 1e6) - delayMillis;
  }
}
