package dev.statecast.prediction.internal;

import dev.statecast.internal.environment.Environment;

/** Says how many fixed steps are due. */
public final class StepClock {
  public static final int MAX_RATE = 1000;

  /** The steps that this world has run. */
  public long steps;

  /** How much faster than the world's clock the steps come. */
  public double pace = 1;

  /** A client takes this from its server. */
  public int rate;

  private final Environment env;
  private long lastNanos;

  /**
   * How far the next step has come. It starts half way, where jitter moves no step to another tick.
   */
  private double phase = 0.5;

  public StepClock(Environment env, int rate) {
    if (rate < 1 || rate > MAX_RATE) {
      throw new IllegalArgumentException(
          "the steps a second must be from 1 to " + MAX_RATE + ", not " + rate);
    }
    this.env = env;
    this.rate = rate;
    lastNanos = env.readClock();
  }

  /** How many steps a client may be ahead of what its server has run: two seconds' or more. */
  public int window() {
    return Integer.highestOneBit(Math.max(8, 2 * rate) - 1) << 1;
  }

  public float seconds() {
    return 1f / rate;
  }

  /** The most steps that are run at once to make up for lost time: a quarter of a second's. */
  public int catchUp() {
    return Math.max(2, rate / 4);
  }

  /**
   * Takes the steps that are due in this tick. Over a second of them is a pause, and is not made
   * up.
   */
  public int takeDue() {
    phase = phaseAt(env.nowNanos);
    lastNanos = Math.max(lastNanos, env.nowNanos);
    double due = Math.floor(phase);
    phase -= due;
    return due > Math.max(rate, catchUp()) ? 1 : (int) Math.min(due, catchUp());
  }

  /** How far the time has come from the last step to the next, from 0 to 1. */
  public double fraction() {
    return Math.min(1, phaseAt(env.readClock()));
  }

  private double phaseAt(long nanos) {
    return phase + Math.max(0, nanos - lastNanos) / 1e9 * rate * pace;
  }
}
