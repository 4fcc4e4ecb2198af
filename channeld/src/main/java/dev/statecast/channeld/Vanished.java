package dev.statecast.channeld;

import java.util.HashMap;
import java.util.Map;

/**
 * The KCP clients that have not answered the end of their link. The gateway never notices that such
 * a client is gone, and would resend to it for ever, so the server has it disconnected.
 */
final class Vanished {
  /** A client that has heard nothing for as long has given the gateway up. */
  static final long PATIENCE_MILLIS = Gateway.SILENCE_MILLIS;

  private final Gateway gateway;
  private final Map<Integer, Long> deadlines = new HashMap<>();

  Vanished(Gateway gateway) {
    this.gateway = gateway;
  }

  void suspect(int peer) {
    deadlines.put(peer, gateway.now() + PATIENCE_MILLIS);
  }

  /** Its socket may carry links to other servers. */
  void heardFrom(int peer) {
    if (!deadlines.isEmpty()) {
      deadlines.remove(peer);
    }
  }

  void disconnectOverdue() {
    for (var each = deadlines.entrySet().iterator(); each.hasNext(); ) {
      Map.Entry<Integer, Long> suspect = each.next();
      if (gateway.now() >= suspect.getValue()) {
        gateway.send(Pack.disconnect(suspect.getKey()));
        each.remove();
      }
    }
  }

  /** A gateway that starts again gives the same ids to others. */
  void clear() {
    deadlines.clear();
  }
}
