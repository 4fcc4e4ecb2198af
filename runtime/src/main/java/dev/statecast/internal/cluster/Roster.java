package dev.statecast.internal.cluster;

import dev.statecast.internal.call.Outbox;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.identity.ServerSet;
import dev.statecast.internal.net.Peer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** Who is in this server's cluster: the other servers and the clients, with this server's clock. */
final class Roster extends ServerSet<ClusterServer> {
  final RegionMap regionMap;

  /** The clients that have a link to this server, by their keys. */
  final Map<UUID, Peer> clients = new LinkedHashMap<>();

  /** The families whose taker has died, which this server is to take back. */
  final List<ClusterServer.Transfer> orphans = new ArrayList<>();

  /** See {@link ServerLink#clock}. */
  long clock = 1;

  /** Whether every other server has been heard from, or waited for. */
  boolean isReady;

  Roster(Environment env, Outbox outbox, int id, RegionMap regionMap) {
    super(id);
    this.regionMap = regionMap;
    regionMap.servers.forEach(
        (other, address) -> others.put(other, new ClusterServer(env, outbox, other, address)));
    others.remove(id);
  }

  /** Each server gives out its own share of the connection ids. */
  boolean mayAssign(int connectionId) {
    return connectionId % regionMap.servers.size() == regionMap.servers.headMap(id).size()
        && !regionMap.servers.containsKey(connectionId);
  }

  @Override
  public boolean isUnconfirmed(int taker, long epoch) {
    ClusterServer.Transfer oldest = Objects.requireNonNull(others.get(taker)).unconfirmed.peek();
    return (oldest != null && oldest.payload().epoch() <= epoch)
        || orphans.stream().anyMatch(each -> each.payload().epoch() == epoch);
  }
}
