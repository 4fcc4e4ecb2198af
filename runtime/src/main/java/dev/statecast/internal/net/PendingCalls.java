package dev.statecast.internal.net;

import dev.statecast.internal.environment.Environment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Calls that cannot run yet, oldest first, with their heap and their deadline. Each user has its
 * own rule for when they go on, and keeps a call as its own type {@code T}.
 */
public final class PendingCalls<T> {
  /** How many calls may wait for one peer, or on its behalf. */
  public static final int MAX_PER_PEER = 1024;

  private record Cost(@Nullable Peer payer, long bytes, long deadlineNanos) {}

  private final Environment env;
  private final Map<T, Cost> calls = new LinkedHashMap<>(0);
  private long bytes;

  public PendingCalls(Environment env) {
    this.env = env;
  }

  /** Has a call wait. Its heap counts toward the memory of the payer, if there is one. */
  public void add(T call, @Nullable Peer payer, long heapBytes) {
    add(call, payer, heapBytes, env.limits.callTimeout());
  }

  /** The same, with another time than {@code Limits.callTimeout} until it is overdue. */
  public void add(T call, @Nullable Peer payer, long heapBytes, Duration timeout) {
    Cost cost = new Cost(payer, heapBytes, env.readClock() + timeout.toNanos());
    calls.put(call, cost);
    count(cost, heapBytes);
  }

  /** Takes out a call that waits, and returns it. */
  public T remove(T call) {
    Cost cost = Objects.requireNonNull(calls.remove(call));
    count(cost, -cost.bytes);
    return call;
  }

  public T removeOldest() {
    return remove(calls.keySet().iterator().next());
  }

  /** Takes out the oldest call if it is overdue; else returns null. */
  public @Nullable T pollOverdue() {
    return !isEmpty() && isOverdue(calls.keySet().iterator().next()) ? removeOldest() : null;
  }

  public List<T> removeIf(Predicate<T> test) {
    List<T> removed = all();
    removed.removeIf(test.negate());
    removed.forEach(this::remove);
    return removed;
  }

  /** A copy. */
  public List<T> all() {
    return new ArrayList<>(calls.keySet());
  }

  public boolean isOverdue(T call) {
    return Objects.requireNonNull(calls.get(call)).deadlineNanos < env.nowNanos;
  }

  public boolean isEmpty() {
    return calls.isEmpty();
  }

  public boolean isFull() {
    return calls.size() >= MAX_PER_PEER;
  }

  public long bytes() {
    return bytes;
  }

  private void count(Cost cost, long change) {
    bytes += change;
    if (cost.payer != null) {
      cost.payer.memory.add(cost.payer, change);
    }
  }
}
