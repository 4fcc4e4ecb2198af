package dev.statecast.internal.world;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The calls to a server's actors that have come before their turn. */
final class WaitingCalls {
  private static final int MAX_PER_CLIENT = 1024;

  /**
   * @param client null if the caller is a server, or is not here
   * @param values null if the schema lacks the RPC
   * @param bytes the heap that it takes
   */
  record Arrival(
      Peer from,
      UUID caller,
      @Nullable Client client,
      Call call,
      @Nullable CallValues values,
      long bytes,
      long nanos) {}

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
  private final Set<Arrival> byAge = new LinkedHashSet<>();
  private final HeldMemory memory;
  private final long maxBytesPerClient;

  WaitingCalls(HeldMemory memory, long maxBytesPerClient) {
    this.memory = memory;
    this.maxBytesPerClient = maxBytesPerClient;
  }

  /** Returns false if its caller has no room for it, or its place is taken. */
  boolean add(Arrival arrival) {
    Client client = arrival.client;
    boolean isFull =
        client != null
            && (client.waitingCalls >= MAX_PER_CLIENT
                || client.waitingBytes + arrival.bytes > maxBytesPerClient);
    if (isFull || inLine.putIfAbsent(Place.of(arrival), arrival) != null) {
      return false;
    }
    byAge.add(arrival);
    count(arrival, 1);
    return true;
  }

  void remove(Arrival arrival) {
    inLine.remove(Place.of(arrival));
    byAge.remove(arrival);
    count(arrival, -1);
  }

  @Nullable Arrival oldest() {
    return byAge.isEmpty() ? null : byAge.iterator().next();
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

  List<Arrival> removeAllOf(Client client) {
    List<Arrival> found = new ArrayList<>(client.waitingCalls == 0 ? List.of() : byAge);
    found.removeIf(arrival -> arrival.client != client);
    found.forEach(this::remove);
    return found;
  }

  private void count(Arrival arrival, int sign) {
    memory.add(arrival.from, sign * arrival.bytes);
    if (arrival.client != null) {
      arrival.client.waitingCalls += sign;
      arrival.client.waitingBytes += sign * arrival.bytes;
    }
  }
}
