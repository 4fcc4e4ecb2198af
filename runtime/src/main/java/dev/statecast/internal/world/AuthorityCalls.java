package dev.statecast.internal.world;

import dev.statecast.internal.world.WaitingCalls.Arrival;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Brings each call to the server that has its actor, and runs one caller's calls on one actor in
 * order, though some took a longer way. Each names the one before it, and waits for that.
 */
final class AuthorityCalls {
  /** For each client, so that one cannot use up what the link to another server can wait for. */
  private static final int MAX_FORWARDED_REQUESTS = 256;

  /** Above this many, the callers of an actor are checked for those that have gone. */
  private static final int FEW_CALLERS = 64;

  private static final String CALLER_GONE = "the caller has gone";

  private final Engine engine;
  private final Membership cluster;

  private final WaitingCalls waiting;

  AuthorityCalls(Engine engine, Membership cluster) {
    this.engine = engine;
    this.cluster = cluster;
    waiting = new WaitingCalls(engine.memory, engine.limits.maxHeldBytesPerClient());
  }

  /** Numbers one of this world's own calls on a replica that comes from a cluster. */
  static void number(Engine engine, Entry entry, Call call, boolean reliable) {
    Journey journey = Journey.of(entry);
    Peer via = journey.lastCallVia;
    call.serial = ++engine.lastCallSerial;
    // What went over a link that has closed may never arrive.
    call.previous = via != null && via.isOpen() && !via.reaped ? journey.lastCall : 0;
    if (engine.cluster != null) {
      call.caller = new UUID(engine.cluster.life, engine.cluster.id);
    }
    if (reliable) {
      journey.lastCall = call.serial;
      journey.lastCallVia = entry.source();
    }
  }

  /**
   * @param values null if the schema lacks the RPC, which takes its turn all the same
   */
  void arrive(Peer from, Call call, @Nullable CallValues values) {
    UUID caller =
        from.client != null ? from.client.key : from.isSibling() ? call.caller : Note.NOBODY;
    Peer known = cluster.clients.find(caller);
    route(
        new Arrival(
            from,
            caller,
            known == null ? null : known.client,
            call,
            values,
            call.heapBytes(values == null ? 0 : values.heapBytes()),
            engine.nowNanos));
  }

  /** Sends on the calls that waited for an actor which has now gone. */
  void retry(int netId) {
    waiting.removeAllOn(netId).forEach(this::route);
  }

  /** Gives up waiting for calls that a closed link has lost. */
  void expire() {
    long expired = engine.nowNanos - engine.limits.callTimeout().toNanos();
    for (Arrival old = waiting.oldest();
        old != null && old.nanos() < expired;
        old = waiting.oldest()) {
      waiting.remove(old);
      runInTurn(old);
    }
  }

  void forget(Client gone) {
    waiting.removeAllOf(gone).forEach(each -> drop(each, CALLER_GONE));
  }

  void forgetGoneCallers(Entry entry) {
    Set<UUID> callers = Journey.of(entry).lastCalls.keySet();
    if (callers.size() > FEW_CALLERS) {
      callers.removeIf(caller -> cluster.clients.find(caller) == null && !isServer(caller));
    }
  }

  private void route(Arrival arrival) {
    Call call = arrival.call();
    Sibling next = nextServer(call.netId);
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

  private void forward(Arrival arrival, Sibling to) {
    Call call = arrival.call();
    CallValues values = arrival.values();
    Client client = arrival.client();
    Peer next = to.openPeer();
    Answer answer = engine.rpcs.answerTo(arrival.from(), call);
    if (values == null) {
      drop(arrival, Rpcs.UNKNOWN);
    } else if (next == null || next.calls.isCrowded()) {
      drop(arrival, "the actor's server cannot take it now");
    } else if (answer != null
        && client != null
        && client.forwardedRequests >= MAX_FORWARDED_REQUESTS) {
      drop(arrival, "too many calls wait");
    } else {
      Call copy = call.copy();
      copy.serial = call.serial;
      copy.previous = call.previous;
      copy.caller = arrival.caller();
      engine.rpcs.send(
          next,
          values.source.toString(),
          copy,
          values,
          answer == null || client == null ? answer : counted(answer, client));
    }
  }

  private static Answer counted(Answer answer, Client client) {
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

  private @Nullable Sibling nextServer(int netId) {
    Sibling forward = cluster.crossings.forwardOf(netId);
    Entry entry = engine.actors.entry(netId);
    Peer source = entry == null ? null : entry.source();
    return forward != null || source == null || source.shard == null
        ? forward
        : source.shard.sibling;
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
    Entry entry = engine.actors.entry(arrival.call().netId);
    if (entry != null && arrival.call().serial <= lastCall(entry, arrival)) {
      drop(arrival, "a later call has overtaken it");
      return;
    } else if (entry != null
        && Journey.of(entry).lastCalls.put(arrival.caller(), arrival.call().serial) == null) {
      forgetGoneCallers(entry);
    }
    run(arrival);
  }

  private void run(Arrival arrival) {
    Peer caller = arrival.from();
    CallValues values = arrival.values();
    if (caller.isSibling() && !isServer(arrival.caller())) {
      caller = cluster.clients.find(arrival.caller());
      arrival.call().via = arrival.from();
    }
    if (caller == null || !caller.isOpen()) {
      drop(arrival, CALLER_GONE);
    } else if (values == null) {
      drop(arrival, Rpcs.UNKNOWN);
    } else {
      engine.rpcs.deliverHere(caller, arrival.call(), values);
    }
  }

  private void drop(Arrival arrival, String why) {
    engine.rpcs.drop(arrival.from(), arrival.call(), why);
  }

  private boolean isDue(Arrival arrival) {
    Entry entry = engine.actors.entry(arrival.call().netId);
    return entry == null || arrival.call().previous <= lastCall(entry, arrival);
  }

  private boolean isServer(UUID caller) {
    long id = caller.getLeastSignificantBits();
    return id == (int) id && cluster.atlas.servers.containsKey((int) id);
  }

  private static long lastCall(Entry entry, Arrival arrival) {
    return Journey.of(entry).lastCalls.getOrDefault(arrival.caller(), 0L);
  }
}
