package dev.statecast.internal.loan;

import dev.statecast.ReplicationException;
import dev.statecast.internal.call.Answer;
import dev.statecast.internal.call.Call;
import dev.statecast.internal.call.CallRouter;
import dev.statecast.internal.call.CallValues;
import dev.statecast.internal.call.Requests;
import dev.statecast.internal.call.Rpcs;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.EncodedCall;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.PendingCalls;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.util.Attachments;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gets the calls on a lent actor run exactly once, by its borrower or here. Those that are passed
 * on are numbered and kept, and a borrower that hands an actor back says how far it had come, so
 * that the rest run here. After a recall they would come too late, so they wait for the actor.
 */
final class LoanCalls implements CallRouter {
  private record Held(ActorRecord actor, Runnable retry, Consumer<String> drop) {}

  private record Forwarded(ActorRecord actor, Call sent, Runnable retry) {}

  private final class Borrower {
    final Peer peer;
    final PendingCalls<Held> held = new PendingCalls<>(env);
    final PendingCalls<Forwarded> forwarded = new PendingCalls<>(env);
    long lastSequence;

    Borrower(Peer peer) {
      this.peer = peer;
    }
  }

  private static final Attachments.Key<Borrower> KEY = new Attachments.Key<>();

  private final List<Borrower> borrowers = new ArrayList<>();

  private final Environment env;
  private final Rpcs rpcs;
  private final Recalls recalls;

  LoanCalls(Environment env, Rpcs rpcs, Recalls recalls) {
    this.env = env;
    this.rpcs = rpcs;
    this.recalls = recalls;
  }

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
    Runnable retry =
        () -> {
          try {
            if (actor.replica == null) {
              rpcs.runOwn(values.procedure(), actor, values, answer);
            } else {
              rpcs.passOwn(actor, call, values, answer);
            }
          } catch (ReplicationException e) {
            env.failures.add("a call that waited for " + actor + " failed", e);
          }
        };
    long bytes = call.heapBytes(values.heapBytes());
    if (recalls.isOnItsWayBack(actor)) {
      hold(
          new Held(actor, retry, why -> rpcs.dropOwn(values.procedure(), answer, why)),
          null,
          bytes);
    } else {
      rpcs.pass(actor, number(actor, call, retry, null, bytes), values, answer);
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
    if (recalls.isOnItsWayBack(actor)) {
      hold(new Held(actor, retry, why -> rpcs.drop(from, call, why)), from, bytes);
    } else if (Rpcs.isTooBusy(borrowerOf(actor).peer, call)) {
      rpcs.drop(from, call, Rpcs.TOO_MANY);
    } else {
      rpcs.pass(
          actor, number(actor, call, retry, from, 2 * bytes), values, rpcs.answerTo(from, call));
    }
    return true;
  }

  /**
   * Runs the calls on the actors that have just come back, in their order.
   *
   * @param firstUnread the first call that the borrower had not read by then; 0 if it has not said
   */
  void afterReturn(Peer from, long firstUnread) {
    Borrower borrower = from.get(KEY);
    if (borrower == null) {
      return;
    }
    for (Forwarded call :
        borrower.forwarded.removeIf(
            each -> !each.actor.isPresent() || !each.actor.isDelegatedTo(from))) {
      EncodedCall encoded = call.sent.encoded;
      boolean wasMissed =
          firstUnread != 0 && call.sent.sequence >= firstUnread && call.actor.isPresent();
      if (wasMissed
          && encoded != null
          && (call.sent.request == 0 || Requests.of(from).withdraw(call.sent.request))) {
        // If it has not left yet, it could run in the actor's next loan too.
        encoded.isWithdrawn = true;
        call.retry.run();
      }
    }
    for (Held call :
        borrower.held.removeIf(
            each -> !each.actor.isPresent() || !recalls.isOnItsWayBack(each.actor))) {
      if (call.actor.isPresent()) {
        call.retry.run();
      } else {
        call.drop.accept("the actor has gone");
      }
    }
    if (from.closeReason() != null && borrower.held.isEmpty() && borrower.forwarded.isEmpty()) {
      borrowers.remove(borrower);
      from.set(KEY, null);
    }
  }

  void expire() {
    for (int i = 0; i < borrowers.size(); i++) {
      Borrower borrower = borrowers.get(i);
      for (Held call; (call = borrower.held.pollOverdue()) != null; ) {
        call.drop.accept("the borrower has not handed the actor back in time");
      }
      while (borrower.forwarded.pollOverdue() != null) {}
    }
  }

  void dropAll() {
    for (Borrower borrower : List.copyOf(borrowers)) {
      borrower
          .held
          .removeIf(call -> true)
          .forEach(call -> call.drop.accept("the connection closed"));
    }
  }

  /** Takes a lender's call on an actor that this world has already handed back. */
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

  /**
   * @param caller null for this world's own game
   */
  private void hold(Held call, @Nullable Peer caller, long bytes) {
    PendingCalls<Held> held = borrowerOf(call.actor).held;
    if (held.isFull() || !hasRoom(caller, bytes)) {
      call.drop.accept(Rpcs.TOO_MANY);
    } else {
      held.add(call, caller, bytes);
    }
  }

  /** Returns a numbered copy of a call, to pass on. */
  private Call number(
      ActorRecord actor, Call call, Runnable retry, @Nullable Peer caller, long bytes) {
    Borrower borrower = borrowerOf(actor);
    Call copy = call.copy();
    copy.sequence = ++borrower.lastSequence;
    if (borrower.forwarded.isFull()) {
      borrower.forwarded.removeOldest();
    }
    if (hasRoom(caller, bytes)) {
      borrower.forwarded.add(new Forwarded(actor, copy, retry), caller, bytes);
    }
    return copy;
  }

  private Borrower borrowerOf(ActorRecord actor) {
    Peer peer = (Peer) Objects.requireNonNull(actor.source());
    return peer.getOrCreate(
        KEY,
        () -> {
          borrowers.add(new Borrower(peer));
          return borrowers.get(borrowers.size() - 1);
        });
  }

  private static boolean hasRoom(@Nullable Peer caller, long bytes) {
    return caller == null || caller.memory.hasRoom(caller, bytes);
  }
}
