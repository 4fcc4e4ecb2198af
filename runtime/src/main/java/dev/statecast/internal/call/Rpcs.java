package dev.statecast.internal.call;

import dev.statecast.NetId;
import dev.statecast.ReplicationException;
import dev.statecast.generated.Fields;
import dev.statecast.internal.authority.Components;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.ErrorLog;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.PendingCalls;
import dev.statecast.internal.schema.CallKind;
import dev.statecast.internal.shape.AbsentActorException;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Callbacks;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.state.VisibilityFilter;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Routes RPCs, decides who may make them, and runs those that are for this world. */
public final class Rpcs implements CallHandler {
  public static final String UNKNOWN = "the peer's schema lacks it";
  public static final String CHANGED_HANDS = "the actor has changed hands";
  public static final String TOO_MANY = "too many calls wait";

  private static final String LACKS_ACTOR = "an actor in its arguments is not there";
  private static final String THREW = "the method threw an exception";

  private final Environment env;
  private final Actors actors;
  private final Callbacks callbacks;
  private final VisibilityFilter visibility;
  private final Components components;
  private final Outbox outbox;
  private final Inbox inbox;

  public Rpcs(
      Environment env,
      Actors actors,
      Callbacks callbacks,
      VisibilityFilter visibility,
      Components components,
      Outbox outbox,
      Inbox inbox) {
    this.env = env;
    this.actors = actors;
    this.callbacks = callbacks;
    this.visibility = visibility;
    this.components = components;
    this.outbox = outbox;
    this.inbox = inbox;
  }

  /** Makes a call for the game. */
  public void call(
      ProcedureSource rpc, Object actor, Consumer<Fields> arguments, @Nullable Answer answer) {
    ActorRecord record = components.recordForCall(Objects.requireNonNull(actor, "actor"));
    Call call = Call.about(CallKind.RPC, record == null ? NetId.NONE : record.netId);
    call.number = env.schema.calls.numberOf(rpc);
    CallValues values = new CallValues(env, actors, components, rpc).capture(arguments);
    if (record == null) {
      dropOwn(rpc, answer, "the actor is not in the world");
    } else if (rpc.route == ProcedureSource.Route.AUTHORITY && record.replica == null) {
      runOwn(rpc, record, values, answer);
    } else if (rpc.route != ProcedureSource.Route.AUTHORITY && record.replica != null) {
      throw new IllegalArgumentException(
          record + " is a replica; only its authority can call " + rpc);
    } else {
      call.values = values.encode();
      Peer next = (Peer) record.source();
      if (next != null && next.session.pacer != null) {
        outbox.checkFits(next, outbox.encode(call, values));
      }
      for (CallRouter router : inbox.routers.all) {
        router.label(record, call, rpc.reliable);
      }
      passOwn(record, call, values, answer);
    }
  }

  /** Sends one of the game's calls on its way, unless a router takes it. */
  public void passOwn(ActorRecord record, Call call, CallValues values, @Nullable Answer answer) {
    for (CallRouter router : inbox.routers.all) {
      if (router.takesOwn(record, call, values, answer)) {
        return;
      }
    }
    pass(record, call, values, answer);
  }

  @Override
  public void deliver(Peer from, Call call, @Nullable CallValues values) {
    for (CallRouter router : inbox.routers.all) {
      if (router.takesArrival(from, call, values)) {
        return;
      }
    }
    deliverHere(from, call, values);
  }

  /** Delivers a call whose turn has come. */
  public void deliverHere(Peer from, Call call, @Nullable CallValues values) {
    ActorRecord record = actors.record(call.netId);
    if (values == null) {
      drop(from, call, UNKNOWN);
    } else if (record == null || !values.source.javaClass.isInstance(record.actor)) {
      drop(from, call, "the actor has gone");
    } else if (values.isForAuthority()) {
      deliverUp(from, record, call, values);
    } else {
      deliverDown(from, record, call, values);
    }
  }

  private void deliverUp(Peer from, ActorRecord record, Call call, CallValues values) {
    ProcedureSource rpc = values.procedure();
    // A lender has checked the calls that it passes on.
    boolean allowed =
        record.owner() == from
            || from.isPartner
            || record.home() == from
            || (rpc.anyone && (record.isDelegatedTo(from) || visibility.shows(from, record)));
    for (CallRouter router : inbox.routers.all) {
      if (router.takesUpward(from, record, call, values, allowed)) {
        return;
      }
    }
    if (allowed && record.replica == null) {
      run(rpc, from, record, call, values);

    } else if (allowed) {
      passOn(from, record, call, values);

    } else if (rpc.anyone) {
      drop(from, call, "the actor is out of the caller's sight");
    } else if (record.formerOwner() == from.serial || record.source() == from) {
      drop(from, call, CHANGED_HANDS);
    } else {
      callbacks.refuseCall(from, "a call of " + rpc + " on an actor that it does not own");
      fail(from, call, "only the actor's owner may call it");
    }
  }

  private void deliverDown(Peer from, ActorRecord record, Call call, CallValues values) {
    ProcedureSource rpc = values.procedure();
    Remote source = record.source();
    // A server's last calls may come after the next server has taken the replica over.
    if (source != from && (source == null || !source.sharesActors || !from.sharesActors)) {
      if (from.dialled || record.formerOwner() == from.serial) {
        drop(from, call, CHANGED_HANDS);
      } else {
        callbacks.refuseCall(
            from, "a call of " + rpc + ", which only the actor's authority may make");
        fail(from, call, "only the actor's authority may call it");
      }
    } else if (rpc.route == ProcedureSource.Route.OBSERVERS) {
      outbox.postToObservers(record, call.copy(), values, from);
      run(rpc, from, record, call, values);
    } else if (record.isDelegated) {
      passOn(from, record, call, values);
    } else if (record.replica == null || record.replica.owned) {
      run(rpc, from, record, call, values);
    } else {
      drop(from, call, "the actor has changed owner");
    }
  }

  /** One peer's calls must not get another closed for what it cannot take or must answer. */
  private void passOn(Peer from, ActorRecord record, Call call, CallValues values) {
    ProcedureSource rpc = values.procedure();
    Peer next = nextPeer(rpc, record);
    if (next != null && isTooBusy(next, call)) {
      drop(from, call, TOO_MANY);
    } else {
      pass(record, call.copy(), values, answerTo(from, call));
    }
  }

  public static boolean isTooBusy(Peer next, Call call) {
    return next.calls.isCrowded()
        || (call.request != 0 && Requests.of(next).size() >= PendingCalls.MAX_PER_PEER);
  }

  private static @Nullable Peer nextPeer(ProcedureSource rpc, ActorRecord record) {
    if (rpc.route == ProcedureSource.Route.AUTHORITY) {
      return (Peer) record.source();
    }
    return (Peer) (record.home() != null ? record.home() : record.owner());
  }

  /** Sends a call one step towards where it runs. */
  public void pass(ActorRecord record, Call call, CallValues values, @Nullable Answer answer) {
    ProcedureSource rpc = values.procedure();
    if (rpc.route == ProcedureSource.Route.OBSERVERS) {
      outbox.postToObservers(record, call, values, null);
      return;
    }
    Peer next = nextPeer(rpc, record);
    if (next == null) {
      dropOwn(rpc, answer, "the actor has no owner");
    } else {
      outbox.ask(next, rpc.toString(), call, values, answer);
    }
  }

  private void run(
      ProcedureSource rpc, Peer from, ActorRecord record, Call call, CallValues values) {
    Answer answer = answerTo(from, call);
    try {
      values.startResult();
      rpc.run(record, from.isPartner ? null : from.publicConnection(), values);
    } catch (AbsentActorException e) {
      drop(from, call, LACKS_ACTOR);
      return;
    } catch (Throwable thrown) {
      if (values.wereRejected()) {
        from.blame("cannot build the arguments of " + rpc, thrown);
      } else if (rpc.route == ProcedureSource.Route.AUTHORITY && from.dialled) {
        env.failures.addPassedOn(rpc + " from " + from + " failed on " + record, thrown);
      } else {
        env.failures.add(from, rpc + " from " + from + " failed on " + record, thrown);
      }
      // What was thrown may tell the caller more than it should know.
      fail(from, call, THREW);
      return;
    }
    if (answer != null) {
      Call result = new Call(CallKind.RESULT);
      result.values = values.encode();
      answer.succeed(result, values);
    }
  }

  public void runOwn(
      ProcedureSource rpc, ActorRecord record, CallValues values, @Nullable Answer answer) {
    try {
      rpc.run(record, null, values);
    } catch (AbsentActorException e) {
      dropOwn(rpc, answer, LACKS_ACTOR);
      return;
    } catch (Exception e) {
      ReplicationException failure =
          new ReplicationException(rpc + " failed on " + record + ": " + e, e);
      if (answer == null) {
        throw failure;
      }
      answer.fail(THREW, failure);
      return;
    }
    if (answer != null) {
      answer.succeed(new Call(CallKind.RESULT), values);
    }
  }

  /** Sends an outcome back to a caller; null if it wants none. */
  public @Nullable Answer answerTo(Peer caller, Call call) {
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
        outbox.post(asked.via != null ? asked.via : caller, result, values);
      }

      @Override
      public void fail(String why, Exception cause) {
        Rpcs.this.fail(caller, asked, why);
      }
    };
  }

  public void drop(Peer from, Call call, String why) {
    from.countDropped();
    fail(from, call, why);
  }

  public void dropOwn(ProcedureSource rpc, @Nullable Answer answer, String why) {
    env.droppedCalls++;
    if (answer != null) {
      answer.fail(why, new ReplicationException(rpc + " failed: " + why));
    }
  }

  private void fail(Peer caller, Call call, String why) {
    if (call.request != 0) {
      Call failure = new Call(CallKind.FAILURE);
      failure.request = call.request;
      failure.text = ErrorLog.oneLine(why);
      outbox.post(call.via != null ? call.via : caller, failure, null);
    }
  }
}
