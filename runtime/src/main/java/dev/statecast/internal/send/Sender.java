package dev.statecast.internal.send;

import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.call.Outbox;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.state.Subscription;
import dev.statecast.internal.wire.WireWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Decides which peers get a frame in a send, and closes those that are too far behind. */
public final class Sender {
  /** A channel keeps its leaves for its slowest subscriber. One this far behind is closed. */
  private static final int MAX_LEAVES_BEHIND = 1 << 20;

  public final FrameWriter frames;

  /** Run before each frame of a send is built, so that they can put calls in it. */
  public final List<Consumer<Peer>> beforeFrame = new ArrayList<>();

  private final LinkMemory links;
  private final Environment env;
  private final Peers peers;
  private final Authority authority;
  private final Outbox outbox;
  private final WireWriter heartbeat = new WireWriter();

  /** Kept, so that a send makes no garbage. */
  private final Consumer<Peer> decide = this::decideOnFrame;

  private boolean sending;

  public Sender(
      Environment env, Peers peers, Authority authority, Outbox outbox, FrameWriter frames) {
    this.env = env;
    this.peers = peers;
    this.authority = authority;
    this.outbox = outbox;
    this.frames = frames;
    links = new LinkMemory(env.limits);
  }

  public void sendFrames() {
    List<Peer> all = peers.all;
    links.measure(all, decide);
    sending = true;
    try {
      outbox.flush();
      frames.startTick(all);
      long start = System.nanoTime();
      for (int i = 0; i < all.size(); i++) {
        Peer peer = all.get(i);
        serve(peer);
        long end = System.nanoTime();
        peer.session.traffic.sendNanos += end - start;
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
  public void sendLastFrames(List<Peer> leaving) {
    if (sending || env.diffing) {
      return;
    }
    List<Peer> owed = new ArrayList<>(leaving);
    owed.removeIf(peer -> !peer.isOpen() || peer.isSuspended());
    owed.removeIf(peer -> !outbox.flushTo(peer) && peer.lastFrameStamp == 0);
    if (owed.isEmpty()) {
      return;
    }
    sending = true;
    try {
      authority.diff(/* endsTick= */ env.isClosed);
      while (!owed.isEmpty()) {
        frames.startTick(peers.all);
        owed.forEach(peer -> frames.sendFrame(peer, /* isLast= */ true));
        frames.endTick();
        env.context.stamp++;
        owed.removeIf(peer -> !peer.isOpen() || !peer.calls.hasLeftovers());
      }
    } finally {
      sending = false;
    }
  }

  private void serve(Peer peer) {
    if (peer.isOpen() && (peer.needsSureFrame || (peer.takesFrame && links.hasRoomFor(peer)))) {
      for (int i = 0; i < beforeFrame.size(); i++) {
        beforeFrame.get(i).accept(peer);
      }
      frames.sendFrame(peer, /* isLast= */ false);
    } else if (isTooManyLeavesBehind(peer)) {
      peer.abort(
          CloseCause.TOO_SLOW,
          "too slow: over " + MAX_LEAVES_BEHIND + " actors have left since its last frame");
    }
    if (peer.calls.bytes() > 0) {
      peer.calls.closeIfOverfull();
    }
    if (peer.isOpen() && !peer.session.isSuspended()) {
      peer.session.sendHeartbeat(heartbeat);
      links.afterSending(peer);
    }
    peer.congestion.endSend();
  }

  private void decideOnFrame(Peer peer) {
    peer.takesFrame =
        peer.isOpen()
            && !peer.session.isSuspended()
            && peer.session.keepsPace()
            && hasRoom(peer)
            && (peer.budget == null || peer.budget.earn(env.nowNanos));
  }

  /** While a link is full nothing is encoded for it. One later frame has all the changes since. */
  private boolean hasRoom(Peer peer) {
    if (!peer.session.isFull() && !links.isOverItsShare(peer)) {
      peer.fullSinceNanos = Peer.NOT_FULL;
      return true;
    }
    peer.fullSinceNanos = Math.min(peer.fullSinceNanos, env.nowNanos);
    Duration horizon = env.limits.horizon();
    if (env.nowNanos - peer.fullSinceNanos > horizon.toNanos()) {
      long millis = horizon.toMillis();
      peer.abort(
          CloseCause.TOO_SLOW,
          "too slow: the link has been full for over " + millis + " ms (Limits.horizon)");
    }
    return false;
  }

  private static boolean isTooManyLeavesBehind(Peer peer) {
    for (int i = 0; i < peer.subscriptions.size(); i++) {
      Subscription subscription = peer.subscriptions.get(i);
      List<ChannelState.Leave> leaves = subscription.channel.leaves;
      int excess = leaves.size() - MAX_LEAVES_BEHIND;
      if (excess > 0
          && subscription.hasStarted()
          && leaves.get(excess - 1).left() > subscription.membersSince()) {
        return true;
      }
    }
    return false;
  }
}
