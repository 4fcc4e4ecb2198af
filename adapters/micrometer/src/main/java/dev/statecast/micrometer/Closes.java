package dev.statecast.micrometer;

import static dev.statecast.micrometer.Description.meter;

import dev.statecast.internal.net.ConnectionHook;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.CloseCause;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;

/** Counts closed connections by their cause. */
final class Closes implements ConnectionHook {
  private final Map<CloseCause, Long> ofClients;
  private final Map<CloseCause, Long> ofServers;
  private final Map<CloseCause, Long> refusals;

  Closes(Sampler sampler) {
    Description closed = meter("disconnections", "Connections that have closed");
    ofClients = byCause(sampler, closed.tag("peer", "client"));
    ofServers = byCause(sampler, closed.tag("peer", "server"));
    refusals = byCause(sampler, meter("refusals", "Clients that were closed before they got in"));
  }

  @Override
  public void closed(Peer peer) {
    if (!peer.vanished) {
      Map<CloseCause, Long> counts =
          peer.isTrusted() ? ofServers : peer.step == Peer.Step.DONE ? ofClients : refusals;
      counts.merge(Objects.requireNonNull(peer.closeCause()), 1L, Long::sum);
    }
  }

  /** Each is there from the start: a rate would miss the first close of a series born with it. */
  private static Map<CloseCause, Long> byCause(Sampler sampler, Description meter) {
    Map<CloseCause, Long> counts = new EnumMap<>(CloseCause.class);
    for (CloseCause cause : CloseCause.values()) {
      sampler.counter(meter.tag("cause", cause), () -> counts.getOrDefault(cause, 0L));
    }
    return counts;
  }
}
