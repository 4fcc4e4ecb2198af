package dev.statecast.internal.net;

import dev.statecast.internal.environment.Environment;
import org.jspecify.annotations.Nullable;

/**
 * Holds back the calls of one client that makes the game send more than another peer can read, or
 * whose values take too much work. They run later and in order, and nothing more is read from the
 * client until they have.
 */
public final class Throttle {
  /** Below this rate a client is never held back, or one slow reader would slow every player. */
  private static final int FREE_BYTES_PER_SECOND = 32 << 10;

  /** What all the clients that are held back share. */
  private static final int HELD_BYTES_PER_SECOND = 16 << 10;

  private static final int BURST_BYTES = 128 << 10;

  /** Bounds the input that a game can keep, and send on later, before any reader is congested. */
  private static final int MAX_INPUT_PER_TICK = 512 << 10;

  /** A step builds one element. A few bytes can make a collection of a million be built again. */
  private static final int STEPS_PER_SECOND = 8 << 20;

  private final Peer client;
  private final RateLimiter steps;
  private final Environment env;
  private final PendingCalls<Runnable> held;

  /** Bytes that it may add to congested readers. It starts at 0, or redialling would pay. */
  private double credit;

  /** The congested reader that it was last charged for. */
  private @Nullable Congestion chargedFor;

  /** The size of {@link #held}, which each tick would otherwise visit for each peer. */
  private int heldCount;

  private long earnedNanos;
  private long inputInTick;
  private long causedInTick;

  Throttle(Peer client) {
    this.client = client;
    env = client.env;
    held = new PendingCalls<>(env);
    earnedNanos = env.readClock();
    steps = new RateLimiter(STEPS_PER_SECOND, 0.25, earnedNanos);
  }

  public boolean isHolding() {
    return heldCount > 0;
  }

  /** Whether its next frame is to stay in the link for now. */
  public boolean pausesReading() {
    return !client.isTrusted() && (isHolding() || !steps.has(0) || client.memory.isExhausted());
  }

  public void noteWork(long count) {
    steps.spend(count);
  }

  /** Runs the calls that may go on. All the {@code sharers} that are held back share one rate. */
  public void startReceive(int sharers) {
    double seconds = Math.max(0, env.nowNanos - earnedNanos) / 1e9;
    earnedNanos = env.nowNanos;
    int rate = isHolding() ? HELD_BYTES_PER_SECOND / Math.max(1, sharers) : FREE_BYTES_PER_SECOND;
    credit = Math.min(BURST_BYTES, credit + rate * seconds);
    if (chargedFor != null && !chargedFor.wasCongested()) {
      // The debt is forgiven once that reader has caught up.
      credit = Math.max(0, credit);
      chargedFor = null;
    }
    inputInTick = 0;
    causedInTick = 0;
    steps.earn(env.nowNanos);
    while (isHolding() && mayGoOn(/* isUrgent= */ false) && client.closeReason() == null) {
      heldCount--;
      held.removeOldest().run();
    }
  }

  /** Whether a call may run now. An urgent one cannot wait: an actor goes with its frame. */
  public boolean admits(boolean isUrgent) {
    return client.isTrusted() || (!isHolding() && mayGoOn(isUrgent));
  }

  public void hold(Runnable call, long heapBytes) {
    held.add(call, client, heapBytes);
    heldCount++;
  }

  /** Counts a call about to run. If a reader's congestion is unexplained, all input pays. */
  public void noteInput(int bytes, @Nullable Congestion unexplained) {
    inputInTick += bytes;
    charge(bytes, unexplained);
  }

  /** Counts a call made in response to the client's, against its most congested recipient. */
  public void noteCaused(int bytes, @Nullable Congestion worst) {
    causedInTick += bytes;
    charge(bytes, worst);
  }

  void clear() {
    held.removeIf(call -> true);
    heldCount = 0;
  }

  private boolean mayGoOn(boolean isUrgent) {
    long most = env.limits.maxQueuedCallBytes() / 4 + 1L;
    boolean affords =
        isUrgent
            ? credit >= -most
            : credit >= 0 && inputInTick < Math.min(MAX_INPUT_PER_TICK, most);
    return affords && causedInTick < most && steps.has(0) && !client.memory.isExhausted();
  }

  private void charge(int bytes, @Nullable Congestion reader) {
    if (reader != null) {
      credit -= (double) bytes * reader.weight();
      chargedFor = reader;
    }
  }
}
