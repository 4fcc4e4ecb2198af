package dev.statecast.internal.cluster;

import dev.statecast.internal.call.Call;
import dev.statecast.internal.call.CallValues;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.PendingCalls;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The calls to a server's actors that have come before their turn. */
final class WaitingCalls {

  /**
   * @param client null if the caller is a server, or is not here
   * @param values null if the schema lacks the RPC
   * @param bytes the heap that it takes
   */
  record Arrival(
      Peer from,
      UUID caller,
      @Nullable ClusterClient client,
      Call call,
      @Nullable CallValues values,
      long bytes) {}

  private record Place(int netId, UUID caller, long serial) {
    static final Comparator<Place> ORDER =
        Comparator.comparingInt(Place::netId)
            .thenComparing(Place::caller)
            .thenComparingLong(Place::serial);

    static Place of(Arrival arrival) {
      return new Place(arrival.call.netId, arrival.caller, arrival.call.serial);
    }
  }

  private final NavigableMap<Place, Arrival> inLine = new TreeMap<>(Place.ORDER);
  private final PendingCalls<Arrival> byAge;
  private final long maxBytesPerClient;

  WaitingCalls(Environment env) {
    byAge = new PendingCalls<>(env);
    maxBytesPerClient = env.limits.maxHeldBytesPerClient();
  }

  /** Returns false if its caller has no room for it, or its place is taken. */
  boolean add(Arrival arrival) {
    ClusterClient client = arrival.client;
    boolean isFull =
        client != null
            && (client.waitingCalls >= PendingCalls.MAX_PER_PEER
                || client.waitingBytes + arrival.bytes > maxBytesPerClient);
    if (isFull || inLine.putIfAbsent(Place.of(arrival), arrival) != null) {
      return false;
    }
    byAge.add(arrival, arrival.from, arrival.bytes);
    count(arrival, 1);
    return true;
  }

  void remove(Arrival arrival) {
    leaveLine(byAge.remove(arrival));
  }

  /** Takes out the oldest call if it has waited too long; else returns null. */
  @Nullable Arrival pollOverdue() {
    Arrival oldest = byAge.pollOverdue();
    if (oldest != null) {
      leaveLine(oldest);
    }
    return oldest;
  }

  /** The first that waits of those by the same caller on the same actor. */
  @Nullable Arrival firstInLineOf(Arrival any) {
    Place first = inLine.ceilingKey(new Place(any.call.netId, any.caller, Long.MIN_VALUE));
    return first != null && first.netId == any.call.netId && first.caller.equals(any.caller)
        ? inLine.get(first)
        : null;
  }

  List<Arrival> removeAllOn(int netId) {
    Place from = new Place(netId, new UUID(Long.MIN_VALUE, Long.MIN_VALUE), Long.MIN_VALUE);
    Place to = new Place(netId, new UUID(Long.MAX_VALUE, Long.MAX_VALUE), Long.MAX_VALUE);
    List<Arrival> found = new ArrayList<>(inLine.subMap(from, true, to, true).values());
    found.forEach(this::remove);
    return found;
  }

  List<Arrival> removeAllOf(ClusterClient client) {
    List<Arrival> found =
        client.waitingCalls == 0 ? List.of() : byAge.removeIf(arrival -> arrival.client == client);
    found.forEach(this::leaveLine);
    return found;
  }

  private void leaveLine(Arrival arrival) {
    inLine.remove(Place.of(arrival));
    count(arrival, -1);
  }

  private static void count(Arrival arrival, int sign) {
    if (arrival.client != null) {
      arrival.client.waitingCalls += sign;
      arrival.client.waitingBytes += sign * arrival.bytes;
    }
  }
}
