package dev.statecast.prediction.internal.peer;

import dev.statecast.internal.environment.ErrorLog;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.prediction.internal.match.Settings;
import org.jspecify.annotations.Nullable;

/** One connection of a world that is in a match. */
final class Neighbour {
  /** What a player has when it asks another to become the host. */
  record Follow(
      long confirmed, long sealed, int rosterVersion, int lastSerial, WireReader roster) {}

  final Peer peer;
  final Mailbox mail;
  final Tracks log;
  final Tracks hints;

  /** The seat that it has shown to be its own, if it is another player; else 0. */
  int serial;

  @Nullable Follow follow;

  /** Null unless the connection is to be closed at the end of the tick. */
  @Nullable String closeFor;

  CloseCause closeCause = CloseCause.LOCAL;

  Neighbour(Peer peer) {
    this.peer = peer;
    mail = new Mailbox(peer);
    log = new Tracks(peer, Message.LOG);
    hints = new Tracks(peer, Message.HINTS);
  }

  boolean isClosed() {
    return closeFor != null || peer.closeReason() != null;
  }

  /** Tells the peer that its match is over, so that it does not look for another host. */
  void dismiss(CloseCause cause, String reason) {
    if (!isClosed()) {
      closeCause = cause;
      closeFor = reason;
      sayGoodbye(reason);
    }
  }

  void sayGoodbye(String reason) {
    mail.post(Message.GOODBYE, out -> out.string(ErrorLog.oneLine(reason)));
  }

  double roundTripMillis() {
    return Math.min(peer.rttMillis(), Settings.MAX_ROUND_TRIP_MILLIS);
  }
}
