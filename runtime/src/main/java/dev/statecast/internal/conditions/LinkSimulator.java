package dev.statecast.internal.conditions;

import dev.statecast.NetworkConditions;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;

/** Decides each packet's delay, loss and duplication, for all the paths that share it. */
public final class LinkSimulator {
  private static final long MOST_REORDERING_NANOS = 200_000_000;
  private static final long LEAST_RESEND_NANOS = 10_000_000;
  private static final int MOST_TRIES = 10;

  private final LongSupplier clock;
  private NetworkConditions conditions;
  private SplittableRandom random;

  public LinkSimulator(NetworkConditions conditions, LongSupplier clock) {
    this.clock = clock;
    this.conditions = conditions;
    random = new SplittableRandom(conditions.seed());
  }

  /** What is already on its way keeps its time of arrival. */
  public void change(NetworkConditions next) {
    conditions = next;
    random = new SplittableRandom(next.seed());
  }

  public long now() {
    return clock.getAsLong();
  }

  /** How long the bandwidth cap takes to let some bytes through. */
  long nanosToSend(int bytes) {
    int rate = conditions.bytesPerSecond();
    return rate == 0 ? 0 : bytes * 1_000_000_000L / rate;
  }

  /** How long one packet travels, if it is not lost. */
  long travelNanos() {
    return conditions.delay().toNanos()
        + upTo(conditions.jitter().toNanos())
        + (happens(conditions.reordering()) ? upTo(MOST_REORDERING_NANOS) : 0);
  }

  /** How long one packet takes if it is sent until it arrives. */
  long reliableTravelNanos() {
    // QUIC gives a packet up for lost after nine eighths of a round trip, and TCP is no quicker.
    long resendNanos = Math.max(LEAST_RESEND_NANOS, 2 * conditions.delay().toNanos() * 9 / 8);
    long nanos = travelNanos();
    for (int tries = 1; tries < MOST_TRIES && loses(); tries++) {
      nanos += resendNanos;
    }
    return nanos;
  }

  boolean loses() {
    return happens(conditions.loss());
  }

  boolean duplicates() {
    return happens(conditions.duplication());
  }

  private boolean happens(double chance) {
    return chance > 0 && random.nextDouble() < chance;
  }

  private long upTo(long nanos) {
    return nanos == 0 ? 0 : random.nextLong(nanos + 1);
  }
}
