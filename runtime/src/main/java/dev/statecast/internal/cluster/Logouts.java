package dev.statecast.internal.cluster;

import dev.statecast.internal.call.Call;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.identity.ClusterMessage;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.resume.Resumption;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/**
 * Ends a client on every server once one has ended it. The latest are remembered, so that neither a
 * lost note nor a race lets a key in again.
 */
final class Logouts {

  /**
   * @param mayRejoin whether the cause was a lost link, after which a client joins anew by itself
   */
  private record Logout(UUID key, boolean mayRejoin, String reason) {
    void write(WireWriter out) {
      out.uuid(key);
      out.varint(mayRejoin ? 1 : 0);
      out.string(reason);
    }
  }

  private final Environment env;
  private final Roster roster;
  private final Map<UUID, Logout> latest = new LinkedHashMap<>();

  Logouts(Environment env, Roster roster) {
    this.env = env;
    this.roster = roster;
  }

  void announce(Peer closed, ClusterClient client) {
    if (!latest.containsKey(client.key)) {
      boolean mayRejoin = !closed.isDismissed && closed.session.isSuspended();
      Logout logout =
          new Logout(client.key, mayRejoin, Objects.requireNonNull(closed.closeReason()));
      remember(logout);
      roster.tellAll(ClusterMessage.LOGOUT, logout::write);
    }
  }

  void take(WireReader in) {
    Logout logout = new Logout(in.uuid(), in.varint() != 0, in.string(Call.MAX_TEXT_BYTES));
    remember(logout);
    Peer peer = roster.clients.get(logout.key);
    if (peer != null) {
      end(peer, logout);
    }
  }

  /** Closes a guest if its key has been logged out. */
  void turnAway(Peer guest, UUID key) {
    Logout logout = latest.get(key);
    if (logout != null) {
      end(guest, logout);
    }
  }

  /** Tells a server that still speaks of a client, if that has been logged out. */
  void remind(ClusterServer server, UUID key) {
    Logout logout = latest.get(key);
    if (logout != null) {
      server.tell(ClusterMessage.LOGOUT, logout::write);
    }
  }

  private static void end(Peer peer, Logout logout) {
    if (logout.mayRejoin) {
      Resumption.closeForRejoin(peer, logout.reason);
    } else {
      peer.dismiss(logout.reason);
    }
  }

  private void remember(Logout logout) {
    latest.put(logout.key, logout);
    if (latest.size() > env.limits.maxConnections()) {
      latest.remove(latest.keySet().iterator().next());
    }
  }
}
