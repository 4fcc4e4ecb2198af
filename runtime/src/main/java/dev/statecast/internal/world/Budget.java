package dev.statecast.internal.world;

import java.util.List;

/**
 * The bytes that one connection may be sent. A channel goes whole, so a frame may overdraw the
 * budget; nothing more is sent until that has been earned back.
 */
final class Budget {
  /** A connection's own actors go before other channels that have waited as long. */
  static final double PRIVATE_PRIORITY = 10;

  /** Unused bytes are kept for this long, or for one tick if that is longer. */
  private static final double SAVED_SECONDS = 0.25;

  int bytesPerSecond;
  private double credit;
  private long earnedNanos;

  Budget(int bytesPerSecond, long nowNanos) {
    this.bytesPerSecond = bytesPerSecond;
    credit = bytesPerSecond * SAVED_SECONDS;
    earnedNanos = nowNanos;
  }

  static double checkPriority(double priority) {
    if (!(priority > 0) || Double.isInfinite(priority)) {
      throw new IllegalArgumentException("a priority must be above 0 and finite, not " + priority);
    }
    return priority;
  }

  /**
   * Adds what the time since the last call has earned, and returns whether anything may be sent.
   */
  boolean earn(long nowNanos) {
    double seconds = Math.max(0, nowNanos - earnedNanos) / 1e9;
    earnedNanos = Math.max(earnedNanos, nowNanos);
    credit =
        Math.min(
            credit + bytesPerSecond * seconds, bytesPerSecond * Math.max(seconds, SAVED_SECONDS));
    return credit > 0;
  }

  boolean hasMoreThan(int bytes) {
    return credit > bytes;
  }

  void spend(int bytes) {
    credit -= bytes;
  }

  /** Sorts the most urgent first. In place, and quick because the order changes little. */
  static void rank(List<Subscription> subscriptions, long nowNanos) {
    for (int sorted = 0; sorted < subscriptions.size(); sorted++) {
      Subscription next = subscriptions.get(sorted);
      double urgency = next.urgency(nowNanos);
      int at = sorted;
      for (; at > 0 && subscriptions.get(at - 1).urgency(nowNanos) < urgency; at--) {
        subscriptions.set(at, subscriptions.get(at - 1));
      }
      subscriptions.set(at, next);
    }
  }
}
