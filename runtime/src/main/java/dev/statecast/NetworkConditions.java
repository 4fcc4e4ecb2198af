package dev.statecast;

import java.time.Duration;

/**
 * How bad a simulated network is, in each direction. Give it to {@link WorldOptions#withConditions}
 * to feel it in a game, or to the testkit's network. Immutable.
 *
 * <p>Datagrams are really lost, repeated and reordered. A stream stays reliable and ordered, as TCP
 * does: a lost packet is sent again after a round trip, and holds up all that follows it.
 */
public final class NetworkConditions {
  private static final NetworkConditions PERFECT =
      new NetworkConditions(Duration.ZERO, Duration.ZERO, 0, 0, 0, 0, 0);

  private final Duration delay;
  private final Duration jitter;
  private final double loss;
  private final double reordering;
  private final double duplication;
  private final int bytesPerSecond;
  private final long seed;

  private NetworkConditions(
      Duration delay,
      Duration jitter,
      double loss,
      double reordering,
      double duplication,
      int bytesPerSecond,
      long seed) {
    this.delay = checkTime("delay", delay);
    this.jitter = checkTime("jitter", jitter);
    this.loss = checkChance("loss", loss);
    this.reordering = checkChance("reordering", reordering);
    this.duplication = checkChance("duplication", duplication);
    if (bytesPerSecond < 0) {
      throw new IllegalArgumentException("bytesPerSecond cannot be negative: " + bytesPerSecond);
    }
    this.bytesPerSecond = bytesPerSecond;
    this.seed = seed;
  }

  /** Everything arrives at once: each setting is zero. */
  public static NetworkConditions perfect() {
    return PERFECT;
  }

  /** How long a packet travels one way, up to a minute. A round trip takes twice that. */
  public Duration delay() {
    return delay;
  }

  /** A copy with another {@link #delay}. */
  public NetworkConditions withDelay(Duration value) {
    return new NetworkConditions(
        value, jitter, loss, reordering, duplication, bytesPerSecond, seed);
  }

  /** The most that is added to a packet's delay at random, up to a minute. */
  public Duration jitter() {
    return jitter;
  }

  /** A copy with another {@link #jitter}. */
  public NetworkConditions withJitter(Duration value) {
    return new NetworkConditions(delay, value, loss, reordering, duplication, bytesPerSecond, seed);
  }

  /**
   * The chance, from 0 to 1, that a packet is lost. One of a stream gets through by its tenth try.
   */
  public double loss() {
    return loss;
  }

  /** A copy with another {@link #loss}. */
  public NetworkConditions withLoss(double value) {
    return new NetworkConditions(
        delay, jitter, value, reordering, duplication, bytesPerSecond, seed);
  }

  /** The chance, from 0 to 1, that a packet is up to 200 ms late, so that others overtake it. */
  public double reordering() {
    return reordering;
  }

  /** A copy with another {@link #reordering}. */
  public NetworkConditions withReordering(double value) {
    return new NetworkConditions(delay, jitter, loss, value, duplication, bytesPerSecond, seed);
  }

  /** The chance, from 0 to 1, that a datagram arrives twice. */
  public double duplication() {
    return duplication;
  }

  /** A copy with another {@link #duplication}. */
  public NetworkConditions withDuplication(double value) {
    return new NetworkConditions(delay, jitter, loss, reordering, value, bytesPerSecond, seed);
  }

  /**
   * What one link carries each way; 0 for no cap. Past it a stream queues up, and a datagram that
   * would wait for over 250 ms is dropped.
   */
  public int bytesPerSecond() {
    return bytesPerSecond;
  }

  /** A copy with another {@link #bytesPerSecond}. */
  public NetworkConditions withBytesPerSecond(int value) {
    return new NetworkConditions(delay, jitter, loss, reordering, duplication, value, seed);
  }

  /** Decides what becomes of each packet. On a virtual clock, one seed always gives one run. */
  public long seed() {
    return seed;
  }

  /** A copy with another {@link #seed}. */
  public NetworkConditions withSeed(long value) {
    return new NetworkConditions(
        delay, jitter, loss, reordering, duplication, bytesPerSecond, value);
  }

  @Override
  public String toString() {
    return ("delay " + delay.toMillis() + " ms, jitter " + jitter.toMillis() + " ms")
        + (", loss " + loss + ", reordering " + reordering + ", duplication " + duplication)
        + (bytesPerSecond == 0 ? "" : ", " + bytesPerSecond + " bytes a second")
        + (", seed " + seed);
  }

  private static Duration checkTime(String name, Duration value) {
    if (value.isNegative() || value.compareTo(Duration.ofMinutes(1)) > 0) {
      throw new IllegalArgumentException(name + " must be from zero to a minute, not " + value);
    }
    return value;
  }

  private static double checkChance(String name, double value) {
    if (!(value >= 0 && value <= 1)) {
      throw new IllegalArgumentException(name + " must be a chance from 0 to 1, not " + value);
    }
    return value;
  }
}
