package dev.statecast.internal.cluster;

import dev.statecast.internal.call.Answer;
import dev.statecast.internal.call.Call;
import dev.statecast.internal.call.CallRouter;
import dev.statecast.internal.call.CallValues;
import dev.statecast.internal.call.Outbox;
import dev.statecast.internal.call.Rpcs;
import dev.statecast.internal.cluster.WaitingCalls.Arrival;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.identity.ExpiringMap;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Remote;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Brings each call to the server that has its actor, and runs one caller's calls on one actor in
 * order, though some took a longer way. Each names the one before it, and waits for that.
 */
final class AuthorityCalls implements CallRouter {
  /** For each client, so that one cannot use up what the link to another server can wait for. */
  private static final int MAX_FORWARDED_REQUESTS = 256;

  /** Above this many, the callers of an actor are checked for those that have gone. */
  private static final int FEW_CALLERS = 64;

  private static final String CALLER_GONE = "the caller has gone";

  private final Actors actors;
  private final Outbox outbox;
  private final Rpcs rpcs;
  private final Roster roster;

  /** By NetId, where an actor has gone lately, for the calls that still come here. */
  final ExpiringMap<ClusterServer> forwards;

  private final WaitingCalls waiting;

  AuthorityCalls(Environment env, Actors actors, Outbox outbox, Rpcs rpcs, Roster roster) {
    this.actors = actors;
    this.outbox = outbox;
    this.rpcs = rpcs;
    this.roster = roster;
    waiting = new WaitingCalls(env);
    forwards = new ExpiringMap<>(env);
  }

  /** An RPC that the schema lacks takes its turn all the same. */
  @Override
  public boolean takesArrival(Peer from, Call call, @Nullable CallValues values) {
    if (values != null && !values.isForAuthority()) {
      return false;
    }
    ClusterClient direct = ClusterClient.of(from);
    UUID caller = direct != null ? direct.key : from.isPartner ? call.caller : Call.NO_CALLER;
    Peer known = roster.clients.get(caller);
    route(
        new Arrival(
            from,
            caller,
            known == null ? null : ClusterClient.of(known),
            call,
            values,
            call.heapBytes(values == null ? 0 : values.heapBytes())));
    return true;
  }

  /** Sends on the calls that waited for an actor which has now gone. */
  void retry(int netId) {
    waiting.removeAllOn(netId).forEach(this::route);
  }

  /** Gives up waiting for calls that a closed link has lost. */
  void expire() {
    for (Arrival old = waiting.pollOverdue(); old != null; old = waiting.pollOverdue()) {
      runInTurn(old);
    }
  }

  void forget(ClusterClient gone) {
    waiting.removeAllOf(gone).forEach(each -> drop(each, CALLER_GONE));
  }

  void forgetGoneCallers(ActorRecord record) {
    Set<UUID> callers = MigrationState.of(record).lastCalls.keySet();
    if (callers.size() > FEW_CALLERS) {
      callers.removeIf(caller -> roster.clients.get(caller) == null && !isServer(caller));
    }
  }

  private void route(Arrival arrival) {
    Call call = arrival.call();
    ClusterServer next = nextServer(call.netId);
    if (next != null) {
      forward(arrival, next);
    } else if (call.serial == 0) {
      run(arrival);
    } else if (isDue(arrival) || !mayWait(arrival) || !waiting.add(arrival)) {
      runInTurn(arrival);
    }
  }

  private boolean mayWait(Arrival arrival) {
    return arrival.client() != null || isServer(arrival.caller());
  }

  private void forward(Arrival arrival, ClusterServer to) {
    Call call = arrival.call();
    CallValues values = arrival.values();
    ClusterClient client = arrival.client();
    Peer next = to.openPeer();
    Answer answer = rpcs.answerTo(arrival.from(), call);
    if (values == null) {
      drop(arrival, Rpcs.UNKNOWN);
    } else if (next == null || next.calls.isCrowded()) {
      drop(arrival, "the actor's server cannot take it now");
    } else if (answer != null
        && client != null
        && client.forwardedRequests >= MAX_FORWARDED_REQUESTS) {
      drop(arrival, Rpcs.TOO_MANY);
    } else {
      Call copy = call.copy();
      copy.serial = call.serial;
      copy.previous = call.previous;
      copy.caller = arrival.caller();
      outbox.ask(
          next,
          values.source.toString(),
          copy,
          values,
          answer == null || client == null ? answer : counted(answer, client));
    }
  }

  private static Answer counted(Answer answer, ClusterClient client) {
    client.forwardedRequests++;
    return new Answer() {
      @Override
      public void succeed(Call reply, @Nullable CallValues values) {
        client.forwardedRequests--;
        answer.succeed(reply, values);
      }

      @Override
      public void fail(String why, Exception cause) {
        client.forwardedRequests--;
        answer.fail(why, cause);
      }
    };
  }

  private @Nullable ClusterServer nextServer(int netId) {
    ClusterServer forward = forwards.get(netId);
    ActorRecord record = actors.record(netId);
    Remote source = record == null ? null : record.source();
    return forward != null || source == null ? forward : ServerLink.serverOf(source);
  }

  /** Runs a call, after the earlier ones that wait and before those that waited for it. */
  private void runInTurn(Arrival arrival) {
    runWaiting(arrival, earlier -> earlier.call().serial < arrival.call().serial);
    takeTurn(arrival);
    runWaiting(arrival, this::isDue);
  }

  private void runWaiting(Arrival ofLine, Predicate<Arrival> goesOn) {
    for (Arrival next = waiting.firstInLineOf(ofLine);
        next != null && goesOn.test(next);
        next = waiting.firstInLineOf(ofLine)) {
      waiting.remove(next);
      takeTurn(next);
    }
  }

  private void takeTurn(Arrival arrival) {
    ActorRecord record = actors.record(arrival.call().netId);
    if (record != null && arrival.call().serial <= lastCall(record, arrival)) {
      drop(arrival, "a later call has overtaken it");
      return;
    } else if (record != null
        && MigrationState.of(record).lastCalls.put(arrival.caller(), arrival.call().serial)
            == null) {
      forgetGoneCallers(record);
    }
    run(arrival);
  }

  private void run(Arrival arrival) {
    Peer caller = arrival.from();
    CallValues values = arrival.values();
    if (caller.isPartner && !isServer(arrival.caller())) {
      caller = roster.clients.get(arrival.caller());
      arrival.call().via = arrival.from();
    }
    if (caller == null || !caller.isOpen()) {
      drop(arrival, CALLER_GONE);
    } else if (values == null) {
      drop(arrival, Rpcs.UNKNOWN);
    } else {
      rpcs.deliverHere(caller, arrival.call(), values);
    }
  }

  private void drop(Arrival arrival, String why) {
    rpcs.drop(arrival.from(), arrival.call(), why);
  }

  private boolean isDue(Arrival arrival) {
    ActorRecord record = actors.record(arrival.call().netId);
    return record == null || arrival.call().previous <= lastCall(record, arrival);
  }

  private boolean isServer(UUID caller) {
    long id = caller.getLeastSignificantBits();
    return id == (int) id && roster.regionMap.servers.containsKey((int) id);
  }

  private static long lastCall(ActorRecord record, Arrival arrival) {
    return MigrationState.of(record).lastCalls.getOrDefault(arrival.caller(), 0L);
  }
}
