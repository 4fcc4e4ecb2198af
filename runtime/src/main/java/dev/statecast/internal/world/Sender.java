package dev.statecast.internal.world;

import dev.statecast.internal.wire.WireWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Decides which peers get a frame in a send, and closes those that are too far behind. */
final class Sender {
  /** The horizon in leaves: a peer with more than this many still to hear of is too slow. */
  private static final int MAX_LEAVES_BEHIND = 1 << 20;

  final FrameWriter frames;

  private final LinkMemory links;
  private final Engine engine;
  private final WireWriter heartbeat = new WireWriter();
  private boolean sending;

  Sender(Engine engine) {
    this.engine = engine;
    frames = new FrameWriter(engine);
    links = new LinkMemory(engine.limits);
  }

  void sendFrames() {
    List<Peer> peers = engine.network.peers;
    links.measure(peers);
    for (int i = 0; i < peers.size(); i++) {
      peers.get(i).takesFrame = takesFrame(peers.get(i));
    }
    sending = true;
    try {
      engine.outbox.flush();
      frames.startTick();
      long start = System.nanoTime();
      for (int i = 0; i < peers.size(); i++) {
        Peer peer = peers.get(i);
        serve(peer);
        long end = System.nanoTime();
        peer.session.tally.sendNanos += end - start;
        start = end;
      }
      frames.endTick();
    } finally {
      sending = false;
    }
  }

  /**
   * Gives peers that are about to be closed their pending calls and state. One that is turned away
   * before its first frame gets state only for the sake of a call.
   */
  void sendLastFrames(List<Peer> leaving) {
    if (sending || engine.diffing) {
      return;
    }
    List<Peer> owed = new ArrayList<>(leaving);
    owed.removeIf(
        peer ->
            !peer.isOpen()
                || peer.isSuspended()
                || !(engine.outbox.flushTo(peer) || peer.lastFrameStamp != 0));
    if (owed.isEmpty()) {
      return;
    }
    sending = true;
    try {
      engine.diff(/* endsTick= */ engine.isClosed());
      while (!owed.isEmpty()) {
        frames.startTick();
        owed.forEach(peer -> frames.sendFrame(peer, /* isLast= */ true));
        frames.endTick();
        engine.context.stamp++;
        owed.removeIf(peer -> !peer.isOpen() || !peer.calls.hasLeftovers());
      }
    } finally {
      sending = false;
    }
  }

  private void serve(Peer peer) {
    if (peer.takesFrame && peer.isOpen() && links.hasRoomFor(peer)) {
      if (engine.cluster != null) {
        engine.cluster.mark(peer);
      }
      frames.sendFrame(peer, /* isLast= */ false);
    } else if (holdsBackLeaves(peer)) {
      peer.abort("too slow: over " + MAX_LEAVES_BEHIND + " actors have left since its last frame");
    }
    if (peer.calls.bytes() > 0) {
      checkWaitingCalls(peer);
    }
    if (peer.isOpen() && !peer.session.isSuspended()) {
      peer.session.sendHeartbeat(heartbeat);
      links.afterSending(peer);
    }
    peer.congestion.endSend();
  }

  private boolean takesFrame(Peer peer) {
    return peer.isOpen()
        && !peer.session.isSuspended()
        && peer.session.keepsPace()
        && hasRoom(peer)
        && (peer.budget == null || peer.budget.earn(engine.nowNanos));
  }

  /** While a link is full nothing is encoded for it: its stamps age, and one frame catches up. */
  private boolean hasRoom(Peer peer) {
    if (!peer.session.isFull() && !links.isOverItsShare(peer)) {
      peer.fullSinceNanos = Peer.NOT_FULL;
      return true;
    }
    if (peer.fullSinceNanos == Peer.NOT_FULL) {
      peer.fullSinceNanos = engine.nowNanos;
    }
    Duration horizon = engine.limits.horizon();
    if (engine.nowNanos - peer.fullSinceNanos > horizon.toNanos()) {
      peer.abort(
          "too slow: the link has been full for over "
              + horizon.toMillis()
              + " ms (Limits.horizon)");
    }
    return false;
  }

  private void checkWaitingCalls(Peer peer) {
    int maxBytes = engine.limits.maxQueuedCallBytes();
    Pace pace = peer.session.pace;
    long horizonMillis = engine.limits.horizon().toMillis();
    String passed = pace == null ? null : pace.limitPassedBy(peer.calls, horizonMillis / 1e3);
    if (passed != null) {
      peer.abort(
          "the events and calls that wait would take over "
              + horizonMillis
              + " ms at the server's rate ("
              + passed
              + ")");
    } else if (pace == null && peer.calls.bytes() > maxBytes) {
      peer.abort(
          "too slow: over "
              + maxBytes
              + " bytes of events and calls wait for it (Limits.maxQueuedCallBytes)");
    }
  }

  private static boolean holdsBackLeaves(Peer peer) {
    for (int i = 0; i < peer.subscriptions.size(); i++) {
      Subscription subscription = peer.subscriptions.get(i);
      List<Fanout.Leave> leaves = subscription.channel.leaves;
      int excess = leaves.size() - MAX_LEAVES_BEHIND;
      if (excess > 0
          && subscription.hasStarted()
          && leaves.get(excess - 1).left() > subscription.membersSince) {
        return true;
      }
    }
    return false;
  }
}
