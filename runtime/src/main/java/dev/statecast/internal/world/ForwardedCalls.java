package dev.statecast.internal.world;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The latest calls that have been passed on to one borrower. They are numbered, and a borrower that
 * hands an actor back says how far it had come, so that those which were on their way run here.
 */
final class ForwardedCalls {
  private static final int MAX_COUNT = 1024;

  private record Forwarded(
      Entry actor, Call sent, @Nullable Peer caller, long bytes, long nanos, Runnable retry) {}

  private final Peer borrower;
  private final Deque<Forwarded> calls = new ArrayDeque<>(0);
  private long lastSequence;

  ForwardedCalls(Peer borrower) {
    this.borrower = borrower;
  }

  /**
   * Numbers a call that is about to be posted.
   *
   * @param caller null for this world's own game
   * @param bytes the heap that it takes to keep the call
   */
  void add(Entry actor, Call sent, @Nullable Peer caller, long bytes, Runnable retry) {
    Engine engine = borrower.engine;
    sent.sequence = ++lastSequence;
    if (calls.size() == MAX_COUNT) {
      forget(calls.remove());
    }
    if (caller == null || engine.memory.hasRoom(caller, bytes)) {
      calls.add(new Forwarded(actor, sent, caller, bytes, engine.nowNanos, retry));
      if (caller != null) {
        engine.memory.add(caller, bytes);
      }
    }
  }

  /**
   * Call it once actors are back.
   *
   * @param firstUnread the first call that the borrower had not read by then; 0 if it has not said
   */
  void retryFrom(long firstUnread) {
    List<Forwarded> missed = new ArrayList<>();
    for (int left = calls.size(); left > 0; left--) {
      Forwarded call = calls.remove();
      if (call.actor.isPresent() && call.actor.isLentTo(borrower)) {
        calls.add(call);
      } else {
        forget(call);
        if (firstUnread != 0 && call.sent.sequence >= firstUnread && call.actor.isPresent()) {
          missed.add(call);
        }
      }
    }
    for (Forwarded call : missed) {
      EncodedCall encoded = call.sent.encoded;
      if (encoded != null
          && (call.sent.request == 0 || borrower.requests.withdraw(call.sent.request))) {
        // If it has not left yet, it could run in the actor's next loan too.
        encoded.isWithdrawn = true;
        call.retry.run();
      }
    }
  }

  void expire(long nowNanos) {
    long expired = nowNanos - borrower.engine.limits.callTimeout().toNanos();
    while (!calls.isEmpty() && calls.element().nanos < expired) {
      forget(calls.remove());
    }
  }

  private void forget(Forwarded call) {
    if (call.caller != null) {
      borrower.engine.memory.add(call.caller, -call.bytes);
    }
  }
}
