package dev.statecast.internal.environment;

import java.time.Duration;

/** Says when to try again. Each pause is twice the last, up to a longest one. */
public final class RetryTimer {
  private final Environment env;
  private final long firstNanos;
  private final long longestNanos;
  private long pauseNanos;
  private long nextNanos;

  /** A timer whose pauses are all the same. */
  public RetryTimer(Environment env, Duration pause) {
    this(env, pause, pause);
  }

  public RetryTimer(Environment env, Duration first, Duration longest) {
    this.env = env;
    firstNanos = first.toNanos();
    longestNanos = longest.toNanos();
    reset();
  }

  /** Makes the next try due at once, and the pause after it the shortest. */
  public void reset() {
    nextNanos = 0;
    pauseNanos = firstNanos;
  }

  public boolean isDue() {
    return env.nowNanos >= nextNanos;
  }

  public void pause() {
    nextNanos = env.nowNanos + pauseNanos;
    pauseNanos = Math.min(2 * pauseNanos, longestNanos);
  }

  /** Returns whether a try is due, and if so starts the pause that follows it. */
  public boolean tryNow() {
    boolean isDue = isDue();
    if (isDue) {
      pause();
    }
    return isDue;
  }
}
