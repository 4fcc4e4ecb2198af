package dev.statecast;

import dev.statecast.internal.util.CopyOnWrite;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * How bad a simulated network is, in each direction. Give it to {@link WorldOptions#withConditions}
 * to feel it in a game, or to the testkit's network. Immutable.
 *
 * <p>Datagrams are really lost, repeated and reordered. A stream stays reliable and ordered, as TCP
 * does: a lost packet is sent again after a round trip, and holds up all that follows it.
 */
public final class NetworkConditions {
  private static final NetworkConditions PERFECT = new NetworkConditions(new Values());

  private static final class Values extends CopyOnWrite<Values> {
    Duration delay = Duration.ZERO;
    Duration jitter = Duration.ZERO;
    double loss;
    double reordering;
    double duplication;
    int bytesPerSecond;
    long seed;
  }

  private final Values values;

  private NetworkConditions(Values values) {
    this.values = values;
  }

  /** Everything arrives at once: each setting is zero. */
  public static NetworkConditions perfect() {
    return PERFECT;
  }

  /** How long a packet travels one way, up to a minute. A round trip takes twice that. */
  public Duration delay() {
    return values.delay;
  }

  /** A copy with another {@link #delay}. */
  public NetworkConditions withDelay(Duration value) {
    return with(copy -> copy.delay = checkTime("delay", value));
  }

  /** The most that is added to a packet's delay at random, up to a minute. */
  public Duration jitter() {
    return values.jitter;
  }

  /** A copy with another {@link #jitter}. */
  public NetworkConditions withJitter(Duration value) {
    return with(copy -> copy.jitter = checkTime("jitter", value));
  }

  /** The chance, from 0 to 1, that a packet is lost. On a stream, its tenth try gets through. */
  public double loss() {
    return values.loss;
  }

  /** A copy with another {@link #loss}. */
  public NetworkConditions withLoss(double value) {
    return with(copy -> copy.loss = checkChance("loss", value));
  }

  /** The chance, from 0 to 1, that a packet is up to 200 ms late, so that others overtake it. */
  public double reordering() {
    return values.reordering;
  }

  /** A copy with another {@link #reordering}. */
  public NetworkConditions withReordering(double value) {
    return with(copy -> copy.reordering = checkChance("reordering", value));
  }

  /** The chance, from 0 to 1, that a datagram arrives twice. */
  public double duplication() {
    return values.duplication;
  }

  /** A copy with another {@link #duplication}. */
  public NetworkConditions withDuplication(double value) {
    return with(copy -> copy.duplication = checkChance("duplication", value));
  }

  /**
   * What one link carries each way; 0 for no cap. Past it a stream queues up, and a datagram that
   * would wait for over 250 ms is dropped.
   */
  public int bytesPerSecond() {
    return values.bytesPerSecond;
  }

  /** A copy with another {@link #bytesPerSecond}. */
  public NetworkConditions withBytesPerSecond(int value) {
    if (value < 0) {
      throw new IllegalArgumentException("bytesPerSecond cannot be negative: " + value);
    }
    return with(copy -> copy.bytesPerSecond = value);
  }

  /** Decides what becomes of each packet. On a virtual clock, one seed always gives one run. */
  public long seed() {
    return values.seed;
  }

  /** A copy with another {@link #seed}. */
  public NetworkConditions withSeed(long value) {
    return with(copy -> copy.seed = value);
  }

  @Override
  public String toString() {
    return ("delay " + delay().toMillis() + " ms, jitter " + jitter().toMillis() + " ms")
        + (", loss " + loss() + ", reordering " + reordering() + ", duplication " + duplication())
        + (bytesPerSecond() == 0 ? "" : ", " + bytesPerSecond() + " bytes a second")
        + (", seed " + seed());
  }

  private NetworkConditions with(Consumer<Values> change) {
    return new NetworkConditions(values.with(change));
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
