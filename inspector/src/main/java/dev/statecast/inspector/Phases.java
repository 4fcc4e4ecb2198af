package dev.statecast.inspector;

import dev.statecast.WorldCounters;

/** The time of each phase of a world's ticks, with the inspector's own set apart. */
final class Phases {
  /** In nanoseconds, but for the count. The slowest tick is without the inspector's time. */
  record Totals(long ticks, long receive, long diff, long send, long inspector, long slowest) {}

  private final WorldCounters counters;
  private long inSends;
  private long afterTicks;
  private long slowest;
  private long lastTick;
  private long spentByLastTick;
  private Totals before;

  Phases(WorldCounters counters) {
    this.counters = counters;
    before = read();
    lastTick = counters.ticks();
    spentByLastTick = spent();
  }

  void spentInSend(long nanos) {
    inSends += nanos;
  }

  void spentAfterTick(long nanos) {
    afterTicks += nanos;
  }

  /** False after a {@code receive()} on its own, which counts towards the next {@code send()}. */
  boolean endsTick() {
    if (counters.ticks() == lastTick) {
      return false;
    }
    lastTick = counters.ticks();
    slowest = Math.max(slowest, spent() - spentByLastTick);
    spentByLastTick = spent();
    return true;
  }

  /** The totals since the last call. */
  Totals take() {
    Totals now = read();
    Totals since =
        new Totals(
            now.ticks - before.ticks,
            now.receive - before.receive,
            now.diff - before.diff,
            Math.max(0, now.send - before.send),
            now.inspector - before.inspector,
            slowest);
    before = now;
    slowest = 0;
    return since;
  }

  private Totals read() {
    return new Totals(
        counters.ticks(),
        counters.receiveNanos(),
        counters.diffNanos(),
        counters.sendNanos() - inSends,
        inSends + afterTicks,
        slowest);
  }

  private long spent() {
    return counters.receiveNanos() + counters.diffNanos() + counters.sendNanos() - inSends;
  }
}
