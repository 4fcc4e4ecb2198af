package dev.statecast.internal.loan;

import dev.statecast.ReplicationException;
import dev.statecast.internal.call.Answer;
import dev.statecast.internal.call.Call;
import dev.statecast.internal.call.CallRouter;
import dev.statecast.internal.call.CallValues;
import dev.statecast.internal.call.Requests;
import dev.statecast.internal.call.Rpcs;
import dev.statecast.internal.net.EncodedCall;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.net.PendingCalls;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ChannelState;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs each call on a lent actor exactly once, at its borrower or here. Forwarded calls are
 * numbered and kept. A borrower that returns an actor says how far it had read, and the rest run
 * here. After a recall a call would reach the borrower too late, so it waits here for the actor.
 */
record LoanCalls(Peers peers, Rpcs rpcs, Recalls recalls) implements CallRouter {
  record Held(ActorRecord actor, Runnable retry, Consumer<String> drop) {}

  record Forwarded(ActorRecord actor, Call sent, Runnable retry) {}

  @Override
  public boolean takesArrival(Peer from, Call call, @Nullable CallValues values) {
    if (call.sequence != 0) {
      LoanState lender = LoanState.of(from);
      lender.lastSequenceRead = Math.max(lender.lastSequenceRead, call.sequence);
    }
    return false;
  }

  @Override
  public boolean takesOwn(
      ActorRecord actor, Call call, CallValues values, @Nullable Answer answer) {
    if (!actor.isDelegated) {
      return false;
    }
    Peer borrower = Loans.borrowerOf(actor);
    Runnable retry =
        () -> {
          try {
            if (actor.replica == null) {
              rpcs.runOwn(values.procedure(), actor, values, answer);
            } else {
              rpcs.passOwn(actor, call, values, answer);
            }
          } catch (ReplicationException e) {
            borrower.env.failures.add("a call that waited for " + actor + " failed", e);
          }
        };
    long bytes = call.heapBytes(values.heapBytes());
    if (recalls.isRecalled(actor)) {
      hold(
          new Held(actor, retry, why -> rpcs.dropOwn(values.procedure(), answer, why)),
          null,
          bytes);
    } else {
      rpcs.pass(actor, numbered(actor, call, retry, null, bytes), values, answer);
    }
    return true;
  }

  @Override
  public boolean takesUpward(
      Peer from, ActorRecord actor, Call call, CallValues values, boolean isAllowed) {
    if (!isAllowed) {
      return takesTooLate(from, actor, call, values);
    } else if (!actor.isDelegated) {
      return false;
    }
    Runnable retry =
        () -> {
          if (from.closeReason() == null) {
            rpcs.deliverHere(from, call, values);
          }
        };
    long bytes = call.heapBytes(values.heapBytes());
    if (recalls.isRecalled(actor)) {
      hold(new Held(actor, retry, why -> rpcs.drop(from, call, why)), from, bytes);
    } else if (Rpcs.isTooBusy(Loans.borrowerOf(actor), call)) {
      rpcs.drop(from, call, Rpcs.TOO_MANY);
    } else {
      Call copy = numbered(actor, call, retry, from, 2 * bytes);
      rpcs.pass(actor, copy, values, rpcs.answerTo(from, call));
    }
    return true;
  }

  /**
   * Runs the calls on the actors that have just come back, in their order.
   *
   * @param firstUnread the first call that the borrower had not read by then; 0 if it has not said
   */
  void afterReturn(Peer borrower, long firstUnread) {
    LoanState state = LoanState.of(borrower);
    for (Forwarded call : state.forwarded.removeIf(it -> !isLentTo(borrower, it.actor))) {
      EncodedCall encoded = call.sent.encoded;
      boolean wasMissed = firstUnread != 0 && call.sent.sequence >= firstUnread;
      if (wasMissed
          && call.actor.isPresent()
          && encoded != null
          && (call.sent.request == 0 || Requests.of(borrower).withdraw(call.sent.request))) {
        // If it has not been sent yet, it could run in the actor's next loan too.
        encoded.isWithdrawn = true;
        call.retry.run();
      }
    }
    for (Held call :
        state.held.removeIf(it -> !isLentTo(borrower, it.actor) || !recalls.isRecalled(it.actor))) {
      if (call.actor.isPresent()) {
        call.retry.run();
      } else {
        call.drop.accept("the actor has gone");
      }
    }
  }

  void expire() {
    for (int i = 0; i < peers.all.size(); i++) {
      LoanState state = peers.all.get(i).get(LoanState.KEY);
      for (Held call; state != null && (call = state.held.pollOverdue()) != null; ) {
        call.drop.accept("the borrower has not handed the actor back in time");
      }
      while (state != null && state.forwarded.pollOverdue() != null) {}
    }
  }

  void dropAll() {
    for (Peer peer : List.copyOf(peers.all)) {
      LoanState.of(peer)
          .held
          .removeIf(it -> true)
          .forEach(it -> it.drop.accept("the connection closed"));
    }
  }

  /** Takes a lender's call on an actor that this world has already returned. */
  private boolean takesTooLate(Peer lender, ActorRecord actor, Call call, CallValues values) {
    ChannelState returns = LoanState.of(lender).returns;
    if (returns == null || actor.slotIn(returns) == null) {
      return false;
    }
    // If it is numbered, the return has told the lender to run it.
    if (call.sequence == 0 && !values.procedure().anyone) {
      rpcs.drop(lender, call, Rpcs.CHANGED_HANDS);
    }
    return call.sequence != 0 || !values.procedure().anyone;
  }

  /** The caller is null for this world's own game. */
  private static void hold(Held call, @Nullable Peer caller, long bytes) {
    PendingCalls<Held> held = LoanState.of(Loans.borrowerOf(call.actor)).held;
    if (held.isFull() || !hasRoom(caller, bytes)) {
      call.drop.accept(Rpcs.TOO_MANY);
    } else {
      held.add(call, caller, bytes);
    }
  }

  /** Returns a numbered copy of a call to forward, and keeps it. */
  private static Call numbered(
      ActorRecord actor, Call call, Runnable retry, @Nullable Peer caller, long bytes) {
    LoanState state = LoanState.of(Loans.borrowerOf(actor));
    Call copy = call.copy();
    copy.sequence = ++state.lastSequenceSent;
    if (state.forwarded.isFull()) {
      state.forwarded.removeOldest();
    }
    if (hasRoom(caller, bytes)) {
      state.forwarded.add(new Forwarded(actor, copy, retry), caller, bytes);
    }
    return copy;
  }

  private static boolean isLentTo(Peer borrower, ActorRecord actor) {
    return actor.isPresent() && actor.isDelegatedTo(borrower);
  }

  private static boolean hasRoom(@Nullable Peer caller, long bytes) {
    return caller == null || caller.memory.hasRoom(caller, bytes);
  }
}
