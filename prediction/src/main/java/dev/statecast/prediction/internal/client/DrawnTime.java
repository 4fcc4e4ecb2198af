package dev.statecast.prediction.internal.client;

import dev.statecast.internal.interpolate.Interpolator;
import dev.statecast.internal.interpolate.Samples;
import dev.statecast.internal.net.Session;
import java.util.List;

/**
 * The moment of one server's world that the game last drew. It is interpolated as a moving actor
 * is, so it too stands still while frames are late, and then catches up.
 */
final class DrawnTime {
  /** A game that has read no track for this long is taken to draw the present. */
  private static final long STALE_NANOS = 250_000_000;

  private final Session session;
  private final List<Interpolator<?>> interpolators;
  private final Samples frames;
  private final double[] frameTime = new double[1];

  /** When the game last read a track, and what it saw then. */
  private long drawnNanos = -STALE_NANOS;

  private double drawnMillis;

  DrawnTime(Session session, List<Interpolator<?>> interpolators) {
    this.session = session;
    this.interpolators = interpolators;
    frames = new Samples(1, session);
  }

  void frameArrived(long nowNanos) {
    // This frame cannot change what has been drawn already.
    noteDrawing();
    if (frameTime[0] == 0) {
      // Frames came before the first report, and the picture has not stood still.
      frameTime[0] = shownAt(nowNanos);
      frames.add(frameTime[0], frameTime, false, frameTime[0]);
    }
    frameTime[0] = session.playback.newestMillis();
    frames.add(frameTime[0], frameTime, false, shownAt(nowNanos));
  }

  /** The server's time, before each class's delay. */
  double millis(long nowNanos) {
    noteDrawing();
    return nowNanos - drawnNanos < STALE_NANOS ? drawnMillis : millisAt(nowNanos);
  }

  private void noteDrawing() {
    for (int i = 0; i < interpolators.size(); i++) {
      if (interpolators.get(i).drawnNanos > drawnNanos) {
        drawnNanos = interpolators.get(i).drawnNanos;
        drawnMillis = millisAt(drawnNanos);
      }
    }
  }

  private double millisAt(long nanos) {
    if (interpolators.isEmpty()) {
      return session.playback.newestMillis();
    }
    double shown = shownAt(nanos);
    return (frameTime[0] == 0 ? shown : frames.at(shown, 0, 0)) + leastDelayMillis();
  }

  private double shownAt(long nanos) {
    return session.playback.read(nanos / 1e6) - leastDelayMillis();
  }

  private double leastDelayMillis() {
    double least = interpolators.isEmpty() ? 0 : Double.MAX_VALUE;
    for (int i = 0; i < interpolators.size(); i++) {
      least = Math.min(least, interpolators.get(i).delayMillis);
    }
    return least;
  }
}
