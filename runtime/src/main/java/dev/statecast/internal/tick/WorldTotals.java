package dev.statecast.internal.tick;

import dev.statecast.WorldCounters;
import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.net.TrafficCounters;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** A world's counters: its own times, and the traffic of its closed and its present peers. */
public final class WorldTotals implements WorldCounters, TrafficCounters.Totals {
  long ticks;
  long receiveNanos;
  long sendNanos;
  private final Peers peers;
  private final Authority authority;

  WorldTotals(Peers peers, Authority authority) {
    this.peers = peers;
    this.authority = authority;
  }

  @Override
  public long ticks() {
    return ticks;
  }

  @Override
  public long diffNanos() {
    return authority.diffNanos;
  }

  @Override
  public long queuedBytes() {
    return peers.all.stream().mapToLong(Peer::queuedBytes).sum();
  }

  @Override
  public double rttMillis() {
    return meanOfMeasured(Peer::rttMillis);
  }

  @Override
  public double networkRttMillis() {
    return meanOfMeasured(Peer::networkRttMillis);
  }

  @Override
  public long receiveNanos() {
    return receiveNanos;
  }

  @Override
  public long sendNanos() {
    return sendNanos;
  }

  @Override
  public long total(ToLongFunction<TrafficCounters> counter) {
    return counter.applyAsLong(peers.past)
        + peers.all.stream().mapToLong(peer -> counter.applyAsLong(peer.session.traffic)).sum();
  }

  private double meanOfMeasured(ToDoubleFunction<Peer> millis) {
    return peers.all.stream()
        .filter(peer -> peer.rttMillis() > 0)
        .mapToDouble(millis)
        .average()
        .orElse(0);
  }
}
