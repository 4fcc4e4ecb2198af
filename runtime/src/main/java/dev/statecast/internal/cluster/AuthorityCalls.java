package dev.statecast.internal.cluster;

import dev.statecast.internal.call.Answer;
import dev.statecast.internal.call.Call;
import dev.statecast.internal.call.CallRouter;
import dev.statecast.internal.call.CallValues;
import dev.statecast.internal.call.Outbox;
import dev.statecast.internal.call.Rpcs;
import dev.statecast.internal.cluster.WaitingCalls.Arrival;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Forwards each call to the server that has its actor. One caller's calls on one actor run in order
 * even if they took different routes: each names the one before it, and waits for that.
 */
record AuthorityCalls(Actors actors, Outbox outbox, Rpcs rpcs, Roster roster, WaitingCalls waiting)
    implements CallRouter {
  /** Per client, so that one client cannot use up the requests of a link between servers. */
  private static final int MAX_FORWARDED_REQUESTS = 256;

  private static final String NO_LINK = "the actor's server cannot take it now";
  private static final String CALLER_GONE = "the caller has gone";

  /** An RPC that the schema lacks takes its turn all the same. */
  @Override
  public boolean takesArrival(Peer from, Call call, @Nullable CallValues values) {
    if (values != null && !values.isForAuthority()) {
      return false;
    }
    ClusterClient direct = ClusterClient.of(from);
    UUID caller = direct != null ? direct.key : from.isPartner ? call.caller : Call.NO_CALLER;
    route(new Arrival(from, caller, roster.client(caller), call, values));
    return true;
  }

  /** Forwards the calls that were waiting for an actor which has just migrated. */
  void retry(int netId) {
    waiting.removeAllOn(netId).forEach(this::route);
  }

  /** Runs the overdue calls: a closed link must have lost the ones that they wait for. */
  void expire() {
    for (Arrival old = waiting.pollOverdue(); old != null; old = waiting.pollOverdue()) {
      runInTurn(old);
    }
  }

  /** Sends on the calls that have waited for a link, or runs them if their actor is back. */
  void forwardHeld() {
    for (ClusterServer server : roster.otherArray) {
      List<Arrival> due = server.forwarded.takeDue(server.openPeer());
      for (int i = 0; i < due.size(); i++) {
        Arrival arrival = due.get(i);
        if (isOwn(actors.record(arrival.call().netId))) {
          route(arrival);
        } else {
          forward(arrival, server);
        }
      }
    }
  }

  void trimForwarded() {
    if (outbox.isEmpty()) {
      for (ClusterServer server : roster.otherArray) {
        server.forwarded.trim();
      }
    }
  }

  void forget(ClusterClient gone) {
    waiting.removeAll(gone.waiting.all()).forEach(each -> drop(each, CALLER_GONE));
    roster.others.values().forEach(server -> server.forwarded.forget(gone.key));
  }

  private void route(Arrival arrival) {
    ActorRecord record = actors.record(arrival.call().netId);
    ClusterServer next = isOwn(record) ? null : roster.forwards.get(arrival.call().netId);
    if (next == null && record != null && record.source() != null) {
      next = ServerLink.serverOf(record.source());
    }
    boolean mayWait = arrival.client() != null || roster.isServer(arrival.caller());
    if (next != null) {
      forward(arrival, next);
    } else if (arrival.call().serial == 0) {
      run(arrival);
    } else if (isDue(arrival) || !mayWait || !waiting.add(arrival)) {
      runInTurn(arrival);
    }
  }

  private static boolean isOwn(@Nullable ActorRecord record) {
    return record != null && record.isWrittenHere();
  }

  /** Without a free link, a call that wants a result fails at once, and another is held. */
  private void forward(Arrival arrival, ClusterServer to) {
    CallValues values = arrival.values();
    Peer next = to.forwarded.freeLink();
    String refusal = refusal(arrival, next);
    // Only a numbered call can be sent twice, and none waits for an unreliable one.
    boolean isKept = arrival.call().serial != 0 && (values == null || values.source.reliable);
    if (refusal != null) {
      drop(arrival, refusal);
      if (isKept) {
        forward(arrival.skipped(), to);
      }
    } else if (next != null) {
      send(arrival, next);
      if (isKept) {
        to.forwarded.addSent(arrival);
      }
    } else if (!isKept || !to.forwarded.hold(arrival)) {
      drop(arrival, NO_LINK);
    }
  }

  private static @Nullable String refusal(Arrival arrival, @Nullable Peer next) {
    ClusterClient client = arrival.client();
    if (arrival.values() == null && !arrival.isSkip()) {
      return Rpcs.UNKNOWN;
    } else if (arrival.call().request == 0) {
      return null;
    } else if (next == null) {
      return NO_LINK;
    }
    boolean hasTooMany = client != null && client.forwardedRequests >= MAX_FORWARDED_REQUESTS;
    return hasTooMany ? Rpcs.TOO_MANY : null;
  }

  private void send(Arrival arrival, Peer next) {
    Call call = arrival.call();
    CallValues values = arrival.values();
    if (values == null) {
      outbox.post(next, arrival.skipped().call(), null);
      return;
    }
    Call copy = call.copy();
    copy.serial = call.serial;
    copy.previous = call.previous;
    copy.caller = arrival.caller();
    ClusterClient client = arrival.client();
    Answer answer = rpcs.answerTo(arrival.from(), call);
    Answer counted = answer == null || client == null ? answer : counted(answer, client);
    outbox.ask(next, values.source.toString(), copy, values, counted);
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

  /** Runs a call, after the earlier ones that wait and before those that waited for it. */
  private void runInTurn(Arrival arrival) {
    runWaiting(arrival, earlier -> earlier.call().serial <= arrival.call().serial);
    takeTurn(arrival);
    runWaiting(arrival, this::isDue);
  }

  private void runWaiting(Arrival inLine, Predicate<Arrival> test) {
    for (Arrival next; (next = waiting.pollFirstInLine(inLine, test)) != null; ) {
      takeTurn(next);
    }
  }

  private void takeTurn(Arrival arrival) {
    ActorRecord record = actors.record(arrival.call().netId);
    if (record == null || MigrationState.of(record).takeTurn(arrival, roster)) {
      run(arrival);
    } else if (!arrival.isSkip()) {
      drop(arrival, "a later call has overtaken it");
    }
  }

  private void run(Arrival arrival) {
    Peer caller = arrival.from();
    if (caller.isPartner && !roster.isServer(arrival.caller())) {
      caller = roster.clients.get(arrival.caller());
      arrival.call().via = arrival.from();
    }
    if (caller == null || !caller.isOpen()) {
      drop(arrival, CALLER_GONE);
    } else if (arrival.values() == null) {
      drop(arrival, Rpcs.UNKNOWN);
    } else {
      rpcs.deliverHere(caller, arrival.call(), arrival.values());
    }
  }

  private void drop(Arrival arrival, String why) {
    rpcs.drop(arrival.from(), arrival.call(), why);
  }

  private boolean isDue(Arrival arrival) {
    ActorRecord record = actors.record(arrival.call().netId);
    return record == null
        || arrival.call().previous <= MigrationState.of(record).lastCallOf(arrival.caller());
  }
}
