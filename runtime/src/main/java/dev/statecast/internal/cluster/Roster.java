package dev.statecast.internal.cluster;

import dev.statecast.internal.call.Call;
import dev.statecast.internal.call.Outbox;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.identity.ClusterMessage;
import dev.statecast.internal.identity.ExpiringMap;
import dev.statecast.internal.identity.OtherServer;
import dev.statecast.internal.identity.ServerSet;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.resume.ResumeTokens;
import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.wire.WireWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Who is in this server's cluster, and this server's logical clock. */
final class Roster extends ServerSet<ClusterServer> {
  /** The clock in the last {@link ClusterMessage#CLOCK} that a peer was sent. */
  private static final Attachments.Key<Long> CLOCK_SENT = new Attachments.Key<>();

  /**
   * A cut link must resume, since the client's connection outlives it. A dead server is noticed
   * only after this long, so it is half of the default {@code Limits.callTimeout}.
   */
  private static final Duration DEFAULT_GRACE = Duration.ofSeconds(5);

  final RegionMap regionMap;

  /** The other servers, for the loops of each tick: an iterator would be garbage. */
  final ClusterServer[] otherArray;

  /** Whether the game has chosen no grace, and so does not expect its clients to join anew. */
  final boolean hasDefaultGrace;

  /** The {@link CallOrder#longestDelay} on this server's links. */
  final Duration longestDelay;

  /** What this server signs its own calls with. */
  final UUID asCaller = new UUID(incarnation, id);

  /** The clients that have a link to this server, by their keys. */
  final Map<UUID, Peer> clients = new LinkedHashMap<>();

  /** By NetId, where an actor has migrated lately, for the calls that still come here. */
  final ExpiringMap<ClusterServer> forwards;

  /** The unconfirmed payloads whose taker has been replaced, which this server is to take back. */
  final List<MigrationPayload> orphans = new ArrayList<>();

  /** See {@link ServerLink#clock}. */
  long clock = 1;

  /** Whether every other server has been heard from, or waited for. */
  boolean isReady;

  private final Outbox outbox;

  Roster(Environment env, Outbox outbox, ResumeTokens resuming, int id, RegionMap regionMap) {
    super(id);
    this.outbox = outbox;
    this.regionMap = regionMap;
    hasDefaultGrace = resuming.offerGrace(DEFAULT_GRACE);
    longestDelay = CallOrder.longestDelay(env.limits, resuming.grace());
    forwards = new ExpiringMap<>(env, longestDelay);
    regionMap.servers.forEach((it, uri) -> others.put(it, new ClusterServer(env, outbox, it, uri)));
    others.remove(id);
    otherArray = others.values().toArray(new ClusterServer[0]);
  }

  ClusterClient addClient(Peer peer, UUID key, boolean isGuest) {
    clients.put(key, peer);
    return peer.getOrCreate(ClusterClient.KEY, () -> new ClusterClient(peer, key, isGuest));
  }

  @Nullable ClusterClient client(UUID key) {
    Peer peer = clients.get(key);
    return peer == null ? null : ClusterClient.of(peer);
  }

  /** Whether a caller is some server's {@link #asCaller}. */
  boolean isServer(UUID caller) {
    long low = caller.getLeastSignificantBits();
    return low == (int) low && regionMap.servers.containsKey((int) low);
  }

  /** Forgets old migrations, but none that still waits for a link. */
  void expireForwards() {
    for (ClusterServer server : otherArray) {
      if (server.openPeer() == null) {
        server.unconfirmed.forEach(each -> each.netIds().forEach(it -> forwards.put(it, server)));
      }
    }
    forwards.expire();
  }

  /** Each server gives out its own share of the connection ids. */
  boolean mayAssign(int connectionId) {
    return connectionId % regionMap.servers.size() == regionMap.servers.headMap(id).size()
        && !regionMap.servers.containsKey(connectionId);
  }

  @Override
  public boolean isUnconfirmed(int taker, long epoch) {
    return Objects.requireNonNull(others.get(taker)).hasUnconfirmed(epoch)
        || orphans.stream().anyMatch(each -> each.epoch() == epoch);
  }

  /** Puts the clock in a frame to a client or a server if it has changed, with what was taken. */
  void sendClock(Peer peer) {
    Long sent = peer.get(CLOCK_SENT);
    long since = sent == null ? 0 : sent;
    if (since != clock && (peer.isPartner || ClusterClient.of(peer) != null)) {
      peer.set(CLOCK_SENT, clock);
      Call message = OtherServer.message(ClusterMessage.CLOCK, out -> writeClock(out, since));
      peer.calls.add(outbox.encode(message, null));
    }
  }

  private void writeClock(WireWriter out, long since) {
    out.varint64(clock);
    for (ClusterServer server : others.values()) {
      if (server.takenAt > since) {
        out.varint(server.id);
        out.varint64(server.taken);
      }
    }
  }
}
