package dev.statecast.internal.world;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * The calls to actors that have been recalled from one borrower. Passed on, they would come too
 * late, so they wait here and run when their actor is back.
 */
final class HeldCalls {
  private static final int MAX_COUNT = 1024;

  private record Held(
      Entry actor, int bytes, long deadlineNanos, Runnable retry, Consumer<String> drop) {}

  private final Engine engine;
  private final Deque<Held> calls = new ArrayDeque<>(0);
  private long bytes;

  HeldCalls(Engine engine) {
    this.engine = engine;
  }

  static boolean isOnItsWayBack(Entry actor) {
    return actor.lent && actor.root().lent && Objects.requireNonNull(actor.root().replica).recalled;
  }

  /**
   * @param drop gets the reason if the call is given up
   */
  void hold(Entry actor, Call call, Runnable retry, Consumer<String> drop) {
    if (calls.size() == MAX_COUNT
        || bytes + call.values.length > engine.limits.maxQueuedCallBytes()) {
      drop.accept("too many calls wait");
      return;
    }
    long deadline = engine.readClock() + engine.limits.callTimeout().toNanos();
    calls.add(new Held(actor, call.values.length, deadline, retry, drop));
    bytes += call.values.length;
  }

  /** Runs the calls whose actors are back, in their order. */
  void release() {
    List<Held> ready = new ArrayList<>();
    for (int left = calls.size(); left > 0; left--) {
      Held held = calls.remove();
      (held.actor().isPresent() && isOnItsWayBack(held.actor()) ? calls : ready).add(held);
    }
    for (Held held : ready) {
      bytes -= held.bytes();
      if (held.actor().isPresent()) {
        held.retry().run();
      } else {
        held.drop().accept("the actor has gone");
      }
    }
  }

  void expire(long nowNanos) {
    while (!calls.isEmpty() && calls.element().deadlineNanos() < nowNanos) {
      dropOldest("the borrower has not handed the actor back in time");
    }
  }

  void dropAll() {
    while (!calls.isEmpty()) {
      dropOldest("the connection closed");
    }
  }

  private void dropOldest(String why) {
    Held held = calls.remove();
    bytes -= held.bytes();
    held.drop().accept(why);
  }
}
