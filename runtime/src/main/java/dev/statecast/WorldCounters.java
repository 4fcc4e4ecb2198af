package dev.statecast;

/** A world's live totals. Do not implement this. */
public interface WorldCounters extends Counters {
  /** How many times the world has sent, which is once in each tick. */
  long ticks();

  /** The time spent finding what has changed, for all connections together. */
  long diffNanos();
}
