package dev.statecast.internal.world;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Holds back the calls of one client that sends, or makes the game send, more than other peers can
 * read, or whose values take too much work. They run later and in order, and nothing more is read
 * from the client until they have.
 */
final class Throttle {
  /** Below this rate a client is never held back. Those that are share it. */
  private static final int FREE_BYTES_PER_SECOND = 64 << 10;

  private static final int BURST_BYTES = 256 << 10;

  /** Bounds what a flood can queue before a reader is seen to fall behind. */
  private static final int MAX_BYTES_PER_TICK = 512 << 10;

  /** Elements of Java values built. A few bytes can change a collection that has a million. */
  private static final int STEPS_PER_SECOND = 8 << 20;

  private final Peer client;
  private final Allowance steps;
  private final Engine engine;
  private final Deque<Inbox.Arrival> held = new ArrayDeque<>(0);
  private double credit = BURST_BYTES;
  private long earnedNanos;
  private long bytesInTick;

  Throttle(Peer client) {
    this.client = client;
    engine = client.engine;
    earnedNanos = engine.readClock();
    steps = new Allowance(STEPS_PER_SECOND, 0.25, earnedNanos);
  }

  boolean isHolding() {
    return !held.isEmpty();
  }

  /** Whether its next frame is to stay in the link for now. */
  boolean pausesReading() {
    return !client.isTrusted() && (isHolding() || !steps.has(0) || engine.memory.isExhausted());
  }

  void noteWork(long count) {
    steps.spend(count);
  }

  /**
   * Starts a receive, and runs the calls that may go on.
   *
   * @param sharers how many clients were held back in the last one
   */
  void resume(int sharers) {
    double seconds = Math.max(0, engine.nowNanos - earnedNanos) / 1e9;
    earnedNanos = engine.nowNanos;
    credit += FREE_BYTES_PER_SECOND * seconds / (isHolding() ? Math.max(1, sharers) : 1);
    // A debt counts only while some reader suffers from it.
    credit = Math.min(BURST_BYTES, engine.sender.isCongested ? credit : Math.max(0, credit));
    bytesInTick = 0;
    steps.earn(engine.nowNanos);
    while (isHolding() && mayGoOn() && client.closeReason() == null) {
      Inbox.Arrival next = held.remove();
      engine.memory.add(client, -next.heapBytes());
      run(next);
    }
  }

  void offer(Inbox.Arrival arrival) {
    if (client.isTrusted() || (!isHolding() && mayGoOn())) {
      run(arrival);
    } else {
      held.add(arrival);
      engine.memory.add(client, arrival.heapBytes());
    }
  }

  /** Counts a call that the game has made for one of the client's. */
  void noteCaused(int bytes, boolean goesToOthers) {
    bytesInTick += bytes;
    credit -= goesToOthers ? bytes : 0;
  }

  void clear() {
    held.forEach(arrival -> engine.memory.add(client, -arrival.heapBytes()));
    held.clear();
  }

  private boolean mayGoOn() {
    return bytesInTick < Math.min(MAX_BYTES_PER_TICK, engine.limits.maxQueuedCallBytes() / 4 + 1)
        && (credit > 0 || !engine.sender.isCongested)
        && steps.has(0)
        && !engine.memory.isExhausted();
  }

  /** What comes in counts too, since a game may keep it and pass it on later. */
  private void run(Inbox.Arrival arrival) {
    noteCaused(arrival.call().wireBytes, /* goesToOthers= */ true);
    engine.outbox.cause = client;
    try {
      engine.inbox.deliver(arrival);
    } finally {
      engine.outbox.cause = null;
    }
    if (arrival.values() != null) {
      noteWork(arrival.values().steps());
    }
  }
}
