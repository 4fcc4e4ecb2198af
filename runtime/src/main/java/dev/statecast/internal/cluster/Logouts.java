package dev.statecast.internal.cluster;

import dev.statecast.internal.call.Call;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.identity.ClusterMessage;
import dev.statecast.internal.net.ConnectionHook;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.receive.Disconnects;
import dev.statecast.internal.resume.Resumption;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;

/**
 * Ends a client on every server once one has ended it. The latest logouts are remembered, so that
 * neither a lost message nor a race lets a key in again.
 */
final class Logouts implements ConnectionHook {
  /** A client may rejoin if the cause was a lost link. */
  private record Logout(UUID key, boolean mayRejoin, String reason) {
    void write(WireWriter out) {
      out.uuid(key);
      out.varint(mayRejoin ? 1 : 0);
      out.string(reason);
    }
  }

  private final Environment env;
  private final Disconnects disconnects;
  private final Roster roster;
  private final AuthorityCalls calls;
  private final Map<UUID, Logout> latest = new LinkedHashMap<>();

  /** Closed clients whose actors are migrating here. The game hears of their end afterwards. */
  private final Set<Peer> lingering = new LinkedHashSet<>();

  Logouts(Environment env, Disconnects disconnects, Roster roster, AuthorityCalls calls) {
    this.env = env;
    this.disconnects = disconnects;
    this.roster = roster;
    this.calls = calls;
  }

  @Override
  public boolean delaysEnd(Peer peer) {
    ClusterClient client = ClusterClient.of(peer);
    if (client != null
        && client.expected.values().stream().anyMatch(until -> until >= env.nowNanos)) {
      lingering.add(peer);
      return true;
    }
    lingering.remove(peer);
    return false;
  }

  /** A guest that owned nothing here has lost only one of its links: it plays on, and redials. */
  @Override
  public boolean hidesEnd(Peer peer) {
    ClusterClient client = ClusterClient.of(peer);
    if (client == null) {
      return false;
    }
    roster.clients.remove(client.key);
    boolean owns = !peer.ownedRoots.isEmpty();
    if ((owns || peer.isDismissed) && !latest.containsKey(client.key)) {
      boolean mayRejoin = !peer.isDismissed && peer.session.isSuspended();
      Logout logout = new Logout(client.key, mayRejoin, Objects.requireNonNull(peer.closeReason()));
      remember(logout);
      roster.tellAll(ClusterMessage.LOGOUT, logout::write);
    }
    calls.forget(client);
    return !owns && client.isGuest;
  }

  void maintain() {
    if (!lingering.isEmpty()) {
      List.copyOf(lingering).forEach(disconnects::letGo);
    }
  }

  void take(WireReader in) {
    Logout logout = new Logout(in.uuid(), in.varint() != 0, in.string(Call.MAX_TEXT_BYTES));
    remember(logout);
    Peer peer = roster.clients.get(logout.key);
    if (peer != null) {
      closeIfLoggedOut(peer, logout.key);
    }
  }

  void closeIfLoggedOut(Peer peer, UUID key) {
    Logout logout = latest.get(key);
    if (logout != null && logout.mayRejoin) {
      Resumption.closeForRejoin(peer, CloseCause.OTHER_SERVER, logout.reason);
    } else if (logout != null) {
      peer.dismiss(CloseCause.OTHER_SERVER, logout.reason);
    }
  }

  /** Repeats a client's logout, if there has been one, to a server that still vouches for it. */
  void remind(ClusterServer server, UUID key) {
    Logout logout = latest.get(key);
    if (logout != null) {
      server.tell(ClusterMessage.LOGOUT, logout::write);
    }
  }

  private void remember(Logout logout) {
    latest.put(logout.key, logout);
    if (latest.size() > env.limits.maxConnections()) {
      latest.remove(latest.keySet().iterator().next());
    }
  }
}
