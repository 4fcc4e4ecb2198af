package dev.statecast.internal.world;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The calls to actors that have been recalled from one borrower. Passed on, they would come too
 * late, so they wait here and run when their actor is back.
 */
final class HeldCalls {
  private static final int MAX_COUNT = 1024;

  private record Held(
      Entry actor,
      @Nullable Peer caller,
      long bytes,
      long deadlineNanos,
      Runnable retry,
      Consumer<String> drop) {}

  private final Engine engine;
  private final Deque<Held> calls = new ArrayDeque<>(0);

  HeldCalls(Engine engine) {
    this.engine = engine;
  }

  static boolean isOnItsWayBack(Entry actor) {
    return actor.lent && actor.root().lent && Objects.requireNonNull(actor.root().replica).recalled;
  }

  /**
   * @param caller null for this world's own game
   * @param bytes the heap that the call takes
   * @param drop gets the reason if the call is given up
   */
  void hold(Entry actor, @Nullable Peer caller, long bytes, Runnable retry, Consumer<String> drop) {
    if (calls.size() == MAX_COUNT || (caller != null && !engine.memory.hasRoom(caller, bytes))) {
      drop.accept("too many calls wait");
      return;
    }
    long deadline = engine.readClock() + engine.limits.callTimeout().toNanos();
    Held held = new Held(actor, caller, bytes, deadline, retry, drop);
    calls.add(held);
    count(held, 1);
  }

  /** Runs the calls whose actors are back, in their order. */
  void release() {
    List<Held> ready = new ArrayList<>();
    for (int left = calls.size(); left > 0; left--) {
      Held held = calls.remove();
      (held.actor().isPresent() && isOnItsWayBack(held.actor()) ? calls : ready).add(held);
    }
    for (Held held : ready) {
      count(held, -1);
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
    count(held, -1);
    held.drop().accept(why);
  }

  private void count(Held held, int sign) {
    if (held.caller() != null) {
      engine.memory.add(held.caller(), sign * held.bytes());
    }
  }
}
