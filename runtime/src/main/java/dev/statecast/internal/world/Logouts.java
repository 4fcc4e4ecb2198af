package dev.statecast.internal.world;

import dev.statecast.internal.wire.WireReader;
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
    Call toNote() {
      return Note.LOGOUT.with(
          out -> {
            Note.writeKey(out, key);
            out.varint(mayRejoin ? 1 : 0);
            out.string(reason);
          });
    }
  }

  private final Engine engine;
  private final Membership cluster;
  private final Map<UUID, Logout> latest = new LinkedHashMap<>();

  Logouts(Engine engine, Membership cluster) {
    this.engine = engine;
    this.cluster = cluster;
  }

  void announce(Peer closed, Client client) {
    if (!latest.containsKey(client.key)) {
      boolean mayRejoin = !client.isDismissed && closed.session.isSuspended();
      Logout logout =
          new Logout(client.key, mayRejoin, Objects.requireNonNull(closed.closeReason()));
      remember(logout);
      cluster.tellAll(logout.toNote());
    }
  }

  void take(WireReader in) {
    Logout logout = new Logout(Note.readKey(in), in.varint() != 0, in.string(Note.MAX_TEXT_BYTES));
    remember(logout);
    Peer peer = cluster.clients.find(logout.key);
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
  void remind(Sibling sibling, UUID key) {
    Logout logout = latest.get(key);
    if (logout != null) {
      sibling.tell(logout.toNote());
    }
  }

  private void end(Peer peer, Logout logout) {
    Greeting goodbye = new Greeting();
    if (!logout.mayRejoin) {
      engine.door.noteDismissal(peer, logout.reason);
    } else if (peer.session.resumption != null) {
      goodbye.resumeToken = peer.session.resumption.token;
    }
    peer.abort(logout.reason, goodbye);
  }

  private void remember(Logout logout) {
    latest.put(logout.key, logout);
    if (latest.size() > engine.limits.maxConnections()) {
      latest.remove(latest.keySet().iterator().next());
    }
  }
}
