package dev.statecast.internal.cluster;

import dev.statecast.internal.call.Call;
import dev.statecast.internal.call.CallValues;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.PendingCalls;
import dev.statecast.internal.schema.CallKind;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The calls that have come before their turn, in one line for each caller and actor. */
final class WaitingCalls {
  /**
   * A call that has reached this server.
   *
   * @param client null if the caller is a server, or has no link here
   * @param values null for a {@linkplain CallOrder#skip skip}, or if the schema lacks the RPC
   */
  record Arrival(
      Peer from,
      UUID caller,
      @Nullable ClusterClient client,
      Call call,
      @Nullable CallValues values) {
    boolean isSkip() {
      return call.kind == CallKind.NOTE;
    }

    /** What takes its turn if it is dropped on the way. */
    Arrival skipped() {
      Call skip = CallOrder.skip(call.netId, caller, call.serial, call.previous);
      return new Arrival(from, caller, client, skip, null);
    }

    long heapBytes() {
      return call.heapBytes(values == null ? 0 : values.heapBytes());
    }

    private Place place() {
      return new Place(call.netId, caller, call.serial);
    }
  }

  private record Place(int netId, UUID caller, long serial) {}

  private final NavigableMap<Place, Arrival> lines =
      new TreeMap<>(
          Comparator.comparingInt(Place::netId)
              .thenComparing(Place::caller)
              .thenComparingLong(Place::serial));
  private final PendingCalls<Arrival> byAge;
  private final long maxBytesPerClient;
  private final Duration timeout;

  WaitingCalls(Environment env, Duration timeout) {
    this.timeout = timeout;
    byAge = new PendingCalls<>(env);
    maxBytesPerClient = env.limits.maxHeldBytesPerClient();
  }

  /** Returns false if its caller has no room for it. One that waits already is not added again. */
  boolean add(Arrival arrival) {
    long bytes = arrival.heapBytes();
    PendingCalls<Arrival> ofClient = arrival.client == null ? null : arrival.client.waiting;
    if (lines.containsKey(arrival.place())) {
      return true;
    } else if (ofClient != null && ofClient.bytes() + bytes > maxBytesPerClient) {
      return false;
    } else if (ofClient != null) {
      ofClient.add(arrival, null, bytes);
    }
    lines.put(arrival.place(), arrival);
    // Its client pays even if a server has passed it on, or nobody could be closed for a flood.
    Peer payer = arrival.client == null ? arrival.from : arrival.client.peer;
    byAge.add(arrival, payer, bytes, timeout);
    return true;
  }

  /** Takes out the oldest call if it has waited too long; else returns null. */
  @Nullable Arrival pollOverdue() {
    Arrival oldest = byAge.pollOverdue();
    return oldest == null ? null : leaveLine(oldest);
  }

  /** Takes out the first in the line of a call's caller and actor, if it passes a test. */
  @Nullable Arrival pollFirstInLine(Arrival any, Predicate<Arrival> test) {
    var entry = lines.ceilingEntry(new Place(any.call.netId, any.caller, Long.MIN_VALUE));
    Arrival first = entry == null ? null : entry.getValue();
    return first != null
            && first.call.netId == any.call.netId
            && first.caller.equals(any.caller)
            && test.test(first)
        ? leaveLine(byAge.remove(first))
        : null;
  }

  List<Arrival> removeAllOn(int netId) {
    Place from = new Place(netId, new UUID(Long.MIN_VALUE, Long.MIN_VALUE), Long.MIN_VALUE);
    Place to = new Place(netId, new UUID(Long.MAX_VALUE, Long.MAX_VALUE), Long.MAX_VALUE);
    return removeAll(List.copyOf(lines.subMap(from, true, to, true).values()));
  }

  List<Arrival> removeAll(List<Arrival> arrivals) {
    arrivals.forEach(each -> leaveLine(byAge.remove(each)));
    return arrivals;
  }

  private Arrival leaveLine(Arrival arrival) {
    lines.remove(arrival.place());
    if (arrival.client != null) {
      arrival.client.waiting.remove(arrival);
    }
    return arrival;
  }
}
