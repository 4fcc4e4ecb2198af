package dev.statecast.internal.tick;

import dev.statecast.WorldCounters;
import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.net.TrafficCounters;
import java.util.function.ToLongFunction;
import java.util.stream.DoubleStream;

/** A world's counters: its own times, and the traffic of its closed and its present peers. */
public final class WorldMetrics implements WorldCounters, TrafficCounters.Totals {
  long ticks;
  long receiveNanos;
  long sendNanos;
  private final Peers peers;
  private final Authority authority;

  WorldMetrics(Peers peers, Authority authority) {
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
    DoubleStream rtts = peers.all.stream().mapToDouble(Peer::rttMillis);
    return rtts.filter(rtt -> rtt > 0).average().orElse(0);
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
}
