package dev.statecast.internal.conditions;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One direction of a link: what is on its way, and when each part arrives. */
public final class SimulatedPath {
  /** What fits in one packet on nearly every path of the internet. */
  public static final int PACKET_BYTES = 1200;

  private static final long LONGEST_DATAGRAM_WAIT_NANOS = 250_000_000;
  private static final int MAX_DATAGRAMS = 4096;

  /** A message or a datagram on its way. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared for equality.
  private record InFlight(byte[] bytes, long arrivalNanos, long earlierWaitNanos, long serial) {}

  private final LinkSimulator simulator;
  private final Queue<InFlight> stream = new ArrayDeque<>();
  private final Queue<InFlight> datagrams =
      new PriorityQueue<>(
          Comparator.comparingLong(InFlight::arrivalNanos).thenComparingLong(InFlight::serial));
  private long streamBytes;
  private long serial;
  private long lastArrivalNanos;
  private long waitsSinceNanos;

  /** When the bandwidth cap will have let through all that has been put in. */
  private long freeNanos;

  public SimulatedPath(LinkSimulator simulator) {
    this.simulator = simulator;
  }

  public void put(byte[] message) {
    put(message, 0);
  }

  /** Puts in a message that has waited elsewhere, which counts in {@link #waitedNanos}. */
  void put(byte[] message, long earlierWaitNanos) {
    long travel = 0;
    for (int packets = 1 + message.length / PACKET_BYTES; packets > 0; packets--) {
      travel = Math.max(travel, simulator.reliableTravelNanos());
    }
    // A message that is held up by the one before it is still on its way.
    lastArrivalNanos = Math.max(lastArrivalNanos, depart(message) + travel);
    stream.add(new InFlight(message, lastArrivalNanos, earlierWaitNanos, serial++));
    streamBytes += message.length;
  }

  public void putDatagram(byte[] datagram) {
    putDatagram(datagram, 0);
  }

  void putDatagram(byte[] datagram, long earlierWaitNanos) {
    if (freeNanos - simulator.now() > LONGEST_DATAGRAM_WAIT_NANOS) {
      return;
    }
    long departure = depart(datagram);
    for (int copies = simulator.loses() ? 0 : simulator.duplicates() ? 2 : 1;
        copies > 0;
        copies--) {
      datagrams.add(
          new InFlight(datagram, departure + simulator.travelNanos(), earlierWaitNanos, serial++));
    }
    while (datagrams.size() > MAX_DATAGRAMS) {
      datagrams.remove();
    }
  }

  /** The stream's next message, if it has arrived. */
  public byte @Nullable [] take() {
    return hasArrived(stream.peek()) ? takeEarly() : null;
  }

  public byte @Nullable [] takeDatagram() {
    return hasArrived(datagrams.peek()) ? taken(datagrams.remove()) : null;
  }

  /** How long the message or datagram that was taken last has waited since it arrived. */
  public long waitedNanos() {
    return simulator.now() - waitsSinceNanos;
  }

  /** The size of the stream's messages that have not been taken. */
  public long streamBytes() {
    return streamBytes;
  }

  public boolean isStreamEmpty() {
    return stream.isEmpty();
  }

  /** Whether any message or datagram that has not been taken passes a test. */
  public boolean holds(Predicate<byte[]> test) {
    return stream.stream().anyMatch(packet -> test.test(packet.bytes))
        || datagrams.stream().anyMatch(packet -> test.test(packet.bytes));
  }

  public void clear() {
    stream.clear();
    datagrams.clear();
    streamBytes = 0;
    lastArrivalNanos = 0;
  }

  /** The stream's next message, whether or not it is due. */
  byte @Nullable [] takeEarly() {
    InFlight next = stream.poll();
    if (next == null) {
      return null;
    }
    streamBytes -= next.bytes.length;
    return taken(next);
  }

  private byte[] taken(InFlight packet) {
    waitsSinceNanos = packet.arrivalNanos - packet.earlierWaitNanos;
    return packet.bytes;
  }

  private boolean hasArrived(@Nullable InFlight packet) {
    return packet != null && packet.arrivalNanos <= simulator.now();
  }

  private long depart(byte[] bytes) {
    freeNanos = Math.max(freeNanos, simulator.now()) + simulator.nanosToSend(bytes.length);
    return freeNanos;
  }
}
