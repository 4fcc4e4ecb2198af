package dev.statecast.internal.call;

import dev.statecast.NetId;
import dev.statecast.ReplicationException;
import dev.statecast.generated.Fields;
import dev.statecast.internal.call.ProcedureSource.Route;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.ErrorLog;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.PendingCalls;
import dev.statecast.internal.schema.CallKind;
import dev.statecast.internal.shape.AbsentActorException;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Callbacks;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.state.VisibilityFilter;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Routes RPCs, decides who may make them, and runs those that are for this world. */
public record Rpcs(
    Environment env,
    CallValues.Scope scope,
    Callbacks callbacks,
    VisibilityFilter visibility,
    Outbox outbox,
    Inbox inbox)
    implements CallHandler {
  public static final String UNKNOWN = "the peer's schema lacks it";
  public static final String CHANGED_HANDS = "the actor has changed hands";
  public static final String TOO_MANY = "too many calls wait";

  private static final String LACKS_ACTOR = "an actor in its arguments is not there";
  private static final String THREW = "the method threw an exception";

  /** Makes a call for the game. */
  public void call(
      ProcedureSource rpc, Object actor, Consumer<Fields> arguments, @Nullable Answer answer) {
    ActorRecord record = scope.components().recordForCall(Objects.requireNonNull(actor, "actor"));
    Call call = Call.about(CallKind.RPC, record == null ? NetId.NONE : record.netId);
    call.number = env.schema.calls.numberOf(rpc);
    CallValues values = new CallValues(scope, rpc).capture(arguments);
    if (record == null || Partition.areApart(env.partition, record.partition())) {
      dropOwn(rpc, answer, "the actor is not in the world");
    } else if (rpc.route == Route.AUTHORITY && record.replica == null) {
      runOwn(rpc, record, values, answer);
    } else if (rpc.route != Route.AUTHORITY && record.replica != null) {
      throw new IllegalArgumentException(
          record + " is a replica; only its authority can call " + rpc);
    } else {
      call.values = values.encode();
      // Before the routers number it, since the authority would wait for a number that is skipped.
      if (record.source() instanceof Peer next && next.session.pacer != null) {
        next.session.pacer.checkFits(rpc, call.plainLength(), values.heapBytes());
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

  /** Delivers a call that no router holds back any more. */
  public void deliverHere(Peer from, Call call, @Nullable CallValues values) {
    ActorRecord record = scope.actors().record(call.netId);
    if (values == null) {
      drop(from, call, UNKNOWN);
    } else if (record == null
        || !values.source.javaClass.isInstance(record.actor)
        || !Partition.runs(record.partition())) {
      drop(from, call, "the actor has gone");
    } else if (values.isForAuthority()) {
      deliverToAuthority(from, record, call, values);
    } else {
      deliverFromAuthority(from, record, call, values);
    }
  }

  private void deliverToAuthority(Peer from, ActorRecord record, Call call, CallValues values) {
    ProcedureSource rpc = values.procedure();
    // An actor's home has checked the calls that it passes on to its delegate.
    boolean isEntitled = record.owner() == from || from.isPartner || record.home() == from;
    boolean allowed =
        isEntitled
            || (rpc.anyone && (record.isDelegatedTo(from) || visibility.shows(from, record)));
    for (CallRouter router : inbox.routers.all) {
      if (router.takesUpward(from, record, call, values, allowed)) {
        return;
      }
    }
    if (allowed && record.replica == null) {
      run(from, record, call, values);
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

  private void deliverFromAuthority(Peer from, ActorRecord record, Call call, CallValues values) {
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
    } else if (rpc.route == Route.OBSERVERS) {
      outbox.postToObservers(record, call.copy(), values, from);
      run(from, record, call, values);
    } else if (record.isDelegated) {
      passOn(from, record, call, values);
    } else if (record.replica == null || record.replica.owned) {
      run(from, record, call, values);
    } else {
      drop(from, call, "the actor has changed owner");
    }
  }

  /** Drops a call rather than let one peer's calls get the next peer closed as too slow. */
  private void passOn(Peer from, ActorRecord record, Call call, CallValues values) {
    Peer next = nextPeer(values.procedure(), record);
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
    Remote towardsOwner = record.home() != null ? record.home() : record.owner();
    return (Peer) (rpc.route == Route.AUTHORITY ? record.source() : towardsOwner);
  }

  /** Sends a call one step towards where it runs. */
  public void pass(ActorRecord record, Call call, CallValues values, @Nullable Answer answer) {
    ProcedureSource rpc = values.procedure();
    Peer next = nextPeer(rpc, record);
    if (rpc.route == Route.OBSERVERS) {
      outbox.postToObservers(record, call, values, null);
    } else if (next == null) {
      dropOwn(rpc, answer, "the actor has no owner");
    } else {
      outbox.ask(next, rpc.toString(), call, values, answer);
    }
  }

  private void run(Peer from, ActorRecord record, Call call, CallValues values) {
    ProcedureSource rpc = values.procedure();
    Answer answer = answerTo(from, call);
    Partition outer = env.enter(record.partition());
    try {
      values.startResult();
      rpc.run(record, from.isPartner ? null : from.publicConnection(), values);
    } catch (AbsentActorException e) {
      drop(from, call, LACKS_ACTOR);
      return;
    } catch (Throwable thrown) {
      if (values.wereRejected()) {
        from.blame("cannot build the arguments of " + rpc, thrown);
      } else if (rpc.route == Route.AUTHORITY && from.dialled) {
        env.failures.addPassedOn(rpc + " from " + from + " failed on " + record, thrown);
      } else {
        env.failures.add(from, rpc + " from " + from + " failed on " + record, thrown);
      }
      // What was thrown may tell the caller more than it should know.
      fail(from, call, THREW);
      return;
    } finally {
      env.partition = outer;
    }
    if (answer != null) {
      Call result = new Call(CallKind.RESULT);
      result.values = values.encode();
      answer.succeed(result, values);
    }
  }

  /** Runs one of the game's calls on an actor of which this world is the authority. */
  public void runOwn(
      ProcedureSource rpc, ActorRecord record, CallValues values, @Nullable Answer answer) {
    try {
      runInPartition(rpc, record, values);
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

  /** A partition's own code may catch what it has called. Any other caller cannot mend it. */
  private void runInPartition(ProcedureSource rpc, ActorRecord record, CallValues values)
      throws Exception {
    Partition partition = record.partition();
    Partition outer = env.enter(partition);
    try {
      rpc.run(record, null, values);
    } catch (Throwable thrown) {
      if (partition != null && partition != outer && !(thrown instanceof AbsentActorException)) {
        partition.fail();
      }
      throw thrown;
    } finally {
      env.partition = outer;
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

  /** Counts a peer's call as dropped, and tells the peer why if it waits for an answer. */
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
