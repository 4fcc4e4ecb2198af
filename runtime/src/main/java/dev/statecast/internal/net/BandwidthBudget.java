package dev.statecast.internal.net;

import dev.statecast.internal.state.Subscription;
import java.util.List;

/**
 * The bytes that one connection may be sent. A channel's changes go whole, so a frame may overdraw
 * the budget; nothing more is sent until that has been earned back.
 */
public final class BandwidthBudget {
  /** Unused bytes are kept for this long, or for one tick if that is longer. */
  private static final double BURST_SECONDS = 0.25;

  public int bytesPerSecond;
  private double credit;
  private long earnedNanos;

  public BandwidthBudget(int bytesPerSecond, long nowNanos) {
    this.bytesPerSecond = bytesPerSecond;
    credit = bytesPerSecond * BURST_SECONDS;
    earnedNanos = nowNanos;
  }

  /** Adds credit for the time since the last call, and returns whether anything may be sent. */
  public boolean earn(long nowNanos) {
    double seconds = Math.max(0, nowNanos - earnedNanos) / 1e9;
    earnedNanos = Math.max(earnedNanos, nowNanos);
    credit += bytesPerSecond * seconds;
    credit = Math.min(credit, bytesPerSecond * Math.max(seconds, BURST_SECONDS));
    return credit > 0;
  }

  public boolean hasMoreThan(int bytes) {
    return credit > bytes;
  }

  /** What may still be sent after so many bytes. */
  public long leftAfter(int bytes) {
    return (long) Math.ceil(credit) - bytes;
  }

  /**
   * What to have saved before a subscriber that is behind is sent its channel's values whole. If
   * they overdrew the budget it would miss the next frame too, and so never get the far smaller
   * deltas. It is 0 if they cannot be saved up, or other bytes have kept that from happening.
   */
  public int reserveFor(Subscription behind, long nowNanos) {
    boolean isFeasible = behind.wholeBytes < bytesPerSecond * BURST_SECONDS;
    boolean isOverdue = (nowNanos - behind.servedNanos) / 1e9 > 2 * BURST_SECONDS;
    return isFeasible && !isOverdue ? behind.wholeBytes : 0;
  }

  public void spend(int bytes) {
    credit -= bytes;
  }

  /** Puts the most urgent first. An insertion sort: no garbage, and the order changes little. */
  public static void rank(List<Subscription> subscriptions, long nowNanos) {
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
