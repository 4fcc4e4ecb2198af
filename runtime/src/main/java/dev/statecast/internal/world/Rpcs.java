package dev.statecast.internal.world;

import dev.statecast.NetId;
import dev.statecast.ReplicationException;
import dev.statecast.generated.Fields;
import dev.statecast.internal.shape.AbsentActorException;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Routes RPCs, decides who may make them, and runs those that are for this world. */
final class Rpcs {
  static final String UNKNOWN = "the peer's schema lacks it";

  private static final String LACKS_ACTOR = "an actor in its arguments is not there";
  private static final String THREW = "the method threw an exception";

  /** A call that wants a result is not passed on to a peer that owes this many. */
  private static final int MAX_PASSED_ON = 1024;

  private final Engine engine;

  Rpcs(Engine engine) {
    this.engine = engine;
  }

  /** Makes a call for the game. */
  void call(
      ProcedureSource<?> rpc, Object actor, Consumer<Fields> arguments, @Nullable Answer answer) {
    Entry entry = engine.components.entryForCall(Objects.requireNonNull(actor, "actor"));
    Call call = Call.about(Call.Kind.RPC, entry == null ? NetId.NONE : entry.netId);
    call.number = engine.schema.calls.numberOf(rpc);
    CallValues values = new CallValues(engine, rpc).capture(arguments);
    if (entry == null) {
      dropOwn(rpc, answer, "the actor is not in the world");
    } else if (rpc.route == ProcedureSource.Route.AUTHORITY && entry.replica == null) {
      runOwn(rpc, entry, values, answer);
    } else if (rpc.route != ProcedureSource.Route.AUTHORITY && entry.replica != null) {
      throw new IllegalArgumentException(
          entry + " is a replica; only its authority can call " + rpc);
    } else {
      call.values = values.encode();
      Peer next = entry.source();
      if (next != null && next.session.pace != null) {
        engine.outbox.checkFits(next, engine.outbox.encode(call, values));
      }
      if (entry.replica == null) {
        ReplicaCalls.addTrail(engine, entry, call);
      } else if (entry.replica.upstream.shard != null) {
        AuthorityCalls.number(engine, entry, call, rpc.reliable);
      }
      passOwn(rpc, entry, call, values, answer);
    }
  }

  private void passOwn(
      ProcedureSource<?> rpc, Entry entry, Call call, CallValues values, @Nullable Answer answer) {
    if (!entry.lent) {
      pass(rpc, entry, call, values, answer);
      return;
    }
    Runnable retry =
        () -> {
          try {
            if (entry.replica == null) {
              runOwn(rpc, entry, values, answer);
            } else {
              passOwn(rpc, entry, call, values, answer);
            }
          } catch (ReplicationException e) {
            engine.failures.add("a call that waited for " + entry + " failed", e);
          }
        };
    Peer borrower = Objects.requireNonNull(entry.source());
    long bytes = call.heapBytes(values.heapBytes());
    if (HeldCalls.isOnItsWayBack(entry)) {
      borrower.heldCalls.hold(entry, null, bytes, retry, why -> dropOwn(rpc, answer, why));
    } else {
      Call copy = call.copy();
      borrower.forwardedCalls.add(entry, copy, null, bytes, retry);
      pass(rpc, entry, copy, values, answer);
    }
  }

  /**
   * @param values null if the schema lacks the RPC
   */
  void deliver(Peer from, Call call, @Nullable CallValues values) {
    from.lastSequenceRead = Math.max(from.lastSequenceRead, call.sequence);
    if (values == null && engine.cluster != null) {
      engine.cluster.calls.arrive(from, call, null);
      return;
    } else if (values == null) {
      drop(from, call, UNKNOWN);
      return;
    }
    boolean isUp = ((ProcedureSource<?>) values.source).route == ProcedureSource.Route.AUTHORITY;
    if (isUp && engine.cluster != null) {
      engine.cluster.calls.arrive(from, call, values);
    } else if (!isUp && from.shard != null) {
      engine.replicaCalls.arrive(from, call, values);
    } else {
      deliverHere(from, call, values);
    }
  }

  /** Delivers a call whose turn has come. */
  void deliverHere(Peer from, Call call, CallValues values) {
    Entry entry = engine.actors.entry(call.netId);
    if (entry == null || !values.source.javaClass.isInstance(entry.actor)) {
      drop(from, call, "the actor has gone");
    } else if (((ProcedureSource<?>) values.source).route == ProcedureSource.Route.AUTHORITY) {
      deliverUp(from, entry, call, values);
    } else {
      deliverDown(from, entry, call, values);
    }
  }

  private void deliverUp(Peer from, Entry entry, Call call, CallValues values) {
    ProcedureSource<?> rpc = (ProcedureSource<?>) values.source;
    // A lender has checked the calls that it passes on.
    boolean allowed =
        entry.owner() == from
            || from.isSibling()
            || entry.lender() == from
            || (rpc.anyone && (entry.isLentTo(from) || engine.screen.shows(from, entry)));
    if (allowed && entry.replica == null) {
      run(rpc, from, entry, call, values);
    } else if (allowed && entry.lent) {
      passToBorrower(from, entry, call, values);
    } else if (allowed) {
      passOn(from, entry, call, values);
    } else if (call.sequence != 0 && engine.loans.isBeingReturnedTo(from, entry)) {
      // The return has told the lender to run it.
      return;
    } else if (rpc.anyone) {
      drop(from, call, "the actor is out of the caller's sight");
    } else if (entry.formerOwner() == from.serial
        || entry.source() == from
        || engine.loans.isBeingReturnedTo(from, entry)) {
      drop(from, call, "the actor has changed hands");
    } else {
      from.refuse("a call of " + rpc + " on an actor that it does not own");
      fail(from, call, "only the actor's owner may call it");
    }
  }

  private void passToBorrower(Peer from, Entry entry, Call call, CallValues values) {
    Peer borrower = Objects.requireNonNull(entry.source());
    long bytes = call.heapBytes(values.heapBytes());
    Runnable retry =
        () -> {
          if (from.closeReason() == null) {
            deliverHere(from, call, values);
          }
        };
    if (HeldCalls.isOnItsWayBack(entry)) {
      borrower.heldCalls.hold(entry, from, bytes, retry, why -> drop(from, call, why));
    } else if (isTooBusy(borrower, call)) {
      drop(from, call, "too many calls wait");
    } else {
      Call copy = call.copy();
      borrower.forwardedCalls.add(entry, copy, from, 2 * bytes, retry);
      pass((ProcedureSource<?>) values.source, entry, copy, values, answerTo(from, call));
    }
  }

  private void deliverDown(Peer from, Entry entry, Call call, CallValues values) {
    ProcedureSource<?> rpc = (ProcedureSource<?>) values.source;
    Peer source = entry.source();
    // A server's last calls may come after the next server has taken the replica over.
    if (source != from && (source == null || source.shard == null || from.shard == null)) {
      if (from.dialled || entry.formerOwner() == from.serial) {
        drop(from, call, "the actor has changed hands");
      } else {
        from.refuse("a call of " + rpc + ", which only the actor's authority may make");
        fail(from, call, "only the actor's authority may call it");
      }
    } else if (rpc.route == ProcedureSource.Route.OBSERVERS) {
      engine.outbox.postToObservers(entry, call.copy(), values, from);
      run(rpc, from, entry, call, values);
    } else if (entry.lent) {
      passOn(from, entry, call, values);
    } else if (entry.replica == null || entry.replica.owned) {
      run(rpc, from, entry, call, values);
    } else {
      drop(from, call, "the actor has changed owner");
    }
  }

  /** One peer's calls must not get another closed for what it cannot take or must answer. */
  private void passOn(Peer from, Entry entry, Call call, CallValues values) {
    ProcedureSource<?> rpc = (ProcedureSource<?>) values.source;
    Peer next = nextPeer(rpc, entry);
    if (next != null && isTooBusy(next, call)) {
      drop(from, call, "too many calls wait");
    } else {
      pass(rpc, entry, call.copy(), values, answerTo(from, call));
    }
  }

  private static boolean isTooBusy(Peer next, Call call) {
    return next.calls.isCrowded() || (call.request != 0 && next.requests.size() >= MAX_PASSED_ON);
  }

  private static @Nullable Peer nextPeer(ProcedureSource<?> rpc, Entry entry) {
    if (rpc.route == ProcedureSource.Route.AUTHORITY) {
      return entry.source();
    }
    return entry.lender() != null ? entry.lender() : entry.owner();
  }

  /** Sends a call one step towards where it runs. */
  private void pass(
      ProcedureSource<?> rpc, Entry entry, Call call, CallValues values, @Nullable Answer answer) {
    if (rpc.route == ProcedureSource.Route.OBSERVERS) {
      engine.outbox.postToObservers(entry, call, values, null);
      return;
    }
    Peer next = nextPeer(rpc, entry);
    if (next == null) {
      dropOwn(rpc, answer, "the actor has no owner");
    } else {
      send(next, rpc.toString(), call, values, answer);
    }
  }

  void send(Peer next, String name, Call call, CallValues values, @Nullable Answer answer) {
    if (answer == null) {
      engine.outbox.post(next, call, values);
    } else {
      next.requests.ask(name, call, values, answer);
    }
  }

  private void run(ProcedureSource<?> rpc, Peer from, Entry entry, Call call, CallValues values) {
    Answer answer = answerTo(from, call);
    try {
      values.startResult();
      rpc.run(entry, from.isSibling() ? null : from.face(), values);
    } catch (AbsentActorException e) {
      drop(from, call, LACKS_ACTOR);
      return;
    } catch (Throwable thrown) {
      if (values.wereRejected()) {
        from.blame("cannot build the arguments of " + rpc, thrown);
      } else if (rpc.route == ProcedureSource.Route.AUTHORITY && from.dialled) {
        engine.failures.addPassedOn(rpc + " from " + from + " failed on " + entry, thrown);
      } else {
        engine.failures.add(from, rpc + " from " + from + " failed on " + entry, thrown);
      }
      // What was thrown may tell the caller more than it should know.
      fail(from, call, THREW);
      return;
    }
    if (answer != null) {
      Call result = new Call(Call.Kind.RESULT);
      result.values = values.encode();
      answer.succeed(result, values);
    }
  }

  private void runOwn(
      ProcedureSource<?> rpc, Entry entry, CallValues values, @Nullable Answer answer) {
    try {
      rpc.run(entry, null, values);
    } catch (AbsentActorException e) {
      dropOwn(rpc, answer, LACKS_ACTOR);
      return;
    } catch (Exception e) {
      ReplicationException failure =
          new ReplicationException(rpc + " failed on " + entry + ": " + e, e);
      if (answer == null) {
        throw failure;
      }
      answer.fail(THREW, failure);
      return;
    }
    if (answer != null) {
      answer.succeed(new Call(Call.Kind.RESULT), values);
    }
  }

  /** Sends an outcome back to a caller; null if it wants none. */
  @Nullable Answer answerTo(Peer caller, Call call) {
    if (call.request == 0) {
      return null;
    }
    // It may wait for another peer, and must not keep the call's values meanwhile.
    Call asked = Call.about(call.kind, call.netId);
    asked.request = call.request;
    asked.via = call.via;
    return new Answer() {
      @Override
      public void succeed(Call reply, @Nullable CallValues values) {
        Call result = reply.copy();
        result.request = asked.request;
        result.netId = asked.netId;
        engine.outbox.post(asked.via != null ? asked.via : caller, result, values);
      }

      @Override
      public void fail(String why, Exception cause) {
        Rpcs.this.fail(caller, asked, why);
      }
    };
  }

  void drop(Peer from, Call call, String why) {
    from.countDropped();
    fail(from, call, why);
  }

  private void dropOwn(ProcedureSource<?> rpc, @Nullable Answer answer, String why) {
    engine.droppedCalls++;
    if (answer != null) {
      answer.fail(why, new ReplicationException(rpc + " failed: " + why));
    }
  }

  private void fail(Peer caller, Call call, String why) {
    if (call.request != 0) {
      Call failure = new Call(Call.Kind.FAILURE);
      failure.request = call.request;
      failure.text = Peer.oneLine(why);
      engine.outbox.post(call.via != null ? call.via : caller, failure, null);
    }
  }
}
