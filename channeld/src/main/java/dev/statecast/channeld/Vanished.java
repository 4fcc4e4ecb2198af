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

  private record Suspect(long deadline, boolean hasNothingToLose) {}

  private final Gateway gateway;
  private final Map<Integer, Suspect> suspects = new HashMap<>();

  Vanished(Gateway gateway) {
    this.gateway = gateway;
  }

  /**
   * @param hasNothingToLose whether it was silent already, and its socket had no other link
   */
  void suspect(int peer, boolean hasNothingToLose) {
    suspects.put(peer, new Suspect(gateway.now() + PATIENCE_MILLIS, hasNothingToLose));
  }

  /** Its socket may carry links to other servers. */
  void heardFrom(int peer) {
    if (!suspects.isEmpty()) {
      suspects.remove(peer);
    }
  }

  /**
   * @param lastChance whether the server is leaving, and cannot wait. A client with other links is
   *     then left to their servers.
   */
  void disconnectOverdue(boolean lastChance) {
    for (var each = suspects.entrySet().iterator(); each.hasNext(); ) {
      Map.Entry<Integer, Suspect> entry = each.next();
      Suspect suspect = entry.getValue();
      if (gateway.now() >= suspect.deadline() || (lastChance && suspect.hasNothingToLose())) {
        gateway.send(Pack.disconnect(entry.getKey()));
        each.remove();
      }
    }
  }

  /** A gateway that starts again gives the same ids to others. */
  void clear() {
    suspects.clear();
  }
}
