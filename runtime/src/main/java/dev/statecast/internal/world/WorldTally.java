package dev.statecast.internal.world;

import dev.statecast.WorldCounters;
import java.util.function.ToLongFunction;

/** A world's counters: its own times, and the traffic of its closed and its present peers. */
public final class WorldTally implements WorldCounters {
  final Tally past = new Tally();
  long ticks;
  long diffNanos;
  private final Engine engine;

  WorldTally(Engine engine) {
    this.engine = engine;
  }

  @Override
  public long ticks() {
    return ticks;
  }

  @Override
  public long diffNanos() {
    return diffNanos;
  }

  @Override
  public long bytesSent() {
    return past.bytesSent + sum(peer -> peer.session.tally.bytesSent);
  }

  @Override
  public long bytesReceived() {
    return past.bytesReceived + sum(peer -> peer.session.tally.bytesReceived);
  }

  @Override
  public long messagesSent() {
    return past.messagesSent + sum(peer -> peer.session.tally.messagesSent);
  }

  @Override
  public long messagesReceived() {
    return past.messagesReceived + sum(peer -> peer.session.tally.messagesReceived);
  }

  @Override
  public long queuedBytes() {
    return sum(Peer::queuedBytes);
  }

  @Override
  public double rttMillis() {
    return engine.network.peers.stream()
        .mapToDouble(Peer::rttMillis)
        .filter(rtt -> rtt > 0)
        .average()
        .orElse(0);
  }

  @Override
  public long receiveNanos() {
    return past.receiveNanos;
  }

  @Override
  public long sendNanos() {
    return past.sendNanos;
  }

  private long sum(ToLongFunction<Peer> counter) {
    return engine.network.peers.stream().mapToLong(counter).sum();
  }
}
