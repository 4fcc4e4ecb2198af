package dev.statecast.internal.send;

import dev.statecast.Limits;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.CloseCause;
import java.util.List;
import java.util.function.Consumer;

/**
 * Bounds the bytes that wait in all clients' links together. From half of the limit on, a link gets
 * more only while it has less than its share, and stalled ones are closed. Newcomers, whose first
 * frames are large, wait from three quarters on, so that the others keep being served.
 */
final class LinkMemory {
  private final Limits limits;
  private long total;
  private int clients;

  LinkMemory(Limits limits) {
    this.limits = limits;
  }

  /**
   * Starts a send: adds up what waits, and closes stalled clients if memory is scarce.
   *
   * @param measured gets each peer while it is in the cache. The shares are still the last send's.
   */
  void measure(List<Peer> peers, Consumer<Peer> measured) {
    long sum = 0;
    int count = 0;
    for (int i = 0; i < peers.size(); i++) {
      Peer peer = peers.get(i);
      if (peer.isOpen()) {
        peer.session.noteProgress();
        sum += peer.isTrusted() ? 0 : peer.session.waitingBytes;
        count += peer.isTrusted() ? 0 : 1;
      }
      measured.accept(peer);
    }
    total = sum;
    clients = count;
    for (int i = 0; i < peers.size() && isScarce(); i++) {
      Peer peer = peers.get(i);
      if (peer.isOpen() && isOverItsShare(peer) && peer.session.isStalled()) {
        total -= peer.session.waitingBytes;
        peer.abort(
            CloseCause.TOO_SLOW,
            "too slow: it has stopped reading, and the server needs the memory of its link"
                + " (Limits.maxTotalQueuedBytes)");
      }
    }
  }

  boolean isOverItsShare(Peer peer) {
    return isScarce()
        && !peer.isTrusted()
        && peer.session.waitingBytes > limits.maxTotalQueuedBytes() / 2 / clients;
  }

  boolean hasRoomFor(Peer peer) {
    long limit = limits.maxTotalQueuedBytes();
    return peer.isTrusted() || total <= (peer.lastFrameStamp == 0 ? limit / 4 * 3 : limit);
  }

  /** Counts what the peer has just been sent. */
  void afterSending(Peer peer) {
    long grown = peer.session.measureWaiting();
    total += peer.isTrusted() ? 0 : grown;
  }

  private boolean isScarce() {
    return clients > 0 && total > limits.maxTotalQueuedBytes() / 2;
  }
}
