package dev.statecast.internal.world;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Holds back the calls of one client that makes the game send more than another peer can read, or
 * whose values take too much work. They run later and in order, and nothing more is read from the
 * client until they have.
 */
final class Throttle {
  /** Below this rate a client is never held back, or one slow reader would slow every player. */
  private static final int FREE_BYTES_PER_SECOND = 32 << 10;

  /** What all the clients that are held back share. */
  private static final int HELD_BYTES_PER_SECOND = 16 << 10;

  private static final int BURST_BYTES = 128 << 10;

  /** Bounds what a game can keep, and pass on later, before a reader is seen to fall behind. */
  private static final int MAX_INPUT_PER_TICK = 512 << 10;

  /** Elements of Java values built. A few bytes can change a collection that has a million. */
  private static final int STEPS_PER_SECOND = 8 << 20;

  private final Peer client;
  private final Allowance steps;
  private final Engine engine;
  private final Deque<Inbox.Arrival> held = new ArrayDeque<>(0);

  /** What it may still add to congested readers. It starts empty, or redialling would refill it. */
  private double credit;

  /** The reader that it has last been charged for. */
  private @Nullable Congestion creditor;

  private long earnedNanos;
  private long inputInTick;
  private long causedInTick;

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
    int rate = isHolding() ? HELD_BYTES_PER_SECOND / Math.max(1, sharers) : FREE_BYTES_PER_SECOND;
    credit = Math.min(BURST_BYTES, credit + rate * seconds);
    if (creditor != null && !creditor.wasCongested()) {
      // A debt counts only while a reader suffers from it.
      credit = Math.max(0, credit);
      creditor = null;
    }
    inputInTick = 0;
    causedInTick = 0;
    steps.earn(engine.nowNanos);
    while (isHolding() && mayGoOn(/* isUrgent= */ false) && client.closeReason() == null) {
      Inbox.Arrival next = held.remove();
      engine.memory.add(client, -next.heapBytes());
      run(next);
    }
  }

  /**
   * @param isUrgent whether it, or a call after it, needs an actor that goes with this frame
   */
  void offer(Inbox.Arrival arrival, boolean isUrgent) {
    if (client.isTrusted() || (!isHolding() && mayGoOn(isUrgent))) {
      run(arrival);
    } else {
      held.add(arrival);
      engine.memory.add(client, arrival.heapBytes());
    }
  }

  /**
   * Counts a call that the game has made for one of the client's.
   *
   * @param worst the recipient that is most congested, if any is
   */
  void noteCaused(int bytes, @Nullable Congestion worst) {
    causedInTick += bytes;
    charge(bytes, worst);
  }

  void clear() {
    held.forEach(arrival -> engine.memory.add(client, -arrival.heapBytes()));
    held.clear();
  }

  private boolean mayGoOn(boolean isUrgent) {
    long most = engine.limits.maxQueuedCallBytes() / 4 + 1L;
    return (isUrgent || inputInTick < Math.min(MAX_INPUT_PER_TICK, most))
        && causedInTick < most
        && credit >= (isUrgent ? -most : 0)
        && steps.has(0)
        && !engine.memory.isExhausted();
  }

  private void charge(int bytes, @Nullable Congestion reader) {
    if (reader != null) {
      credit -= (double) bytes * reader.weight();
      creditor = reader;
    }
  }

  private void run(Inbox.Arrival arrival) {
    inputInTick += arrival.call().wireBytes;
    // With no cause known, whoever sends much is suspected.
    charge(arrival.call().wireBytes, engine.receiver.unexplained);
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
