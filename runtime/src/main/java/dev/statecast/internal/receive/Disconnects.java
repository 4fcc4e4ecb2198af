package dev.statecast.internal.receive;

import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.call.Requests;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.Handshake;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.state.Callbacks;
import dev.statecast.internal.state.Channels;
import java.util.Deque;

/** Lets go of closed peers: tells the game, and ends their replicas and what they owned. */
public record Disconnects(
    Environment env,
    Channels channels,
    Callbacks callbacks,
    Peers peers,
    Handshake handshake,
    Authority authority,
    FrameApplier applier) {
  /** Lets go of every closed peer, also those that the callbacks close meanwhile. */
  public void reap() {
    Deque<Peer> lingering = peers.lingering;
    while (!lingering.isEmpty()
        && lingering.element().lingersUntilNanos <= env.nowNanos
        && !env.isClosed) {
      letGo(lingering.remove());
    }
    if (!peers.mayHaveClosed) {
      return;
    }
    int index = 0;
    int newest = peers.lastSerial;
    while (peers.has(index, newest)) {
      Peer peer = peers.all.get(index++);
      if (peer.closeReason() != null) {
        reap(peer);
        index = 0;
      }
    }
    peers.mayHaveClosed = index < peers.all.size();
  }

  void reap(Peer peer) {
    peers.remove(peer);
    handshake.release(peer);
    peers.hooks.forEach(hook -> hook.closed(peer));
    letGo(peer);
    applier.replicas().departAllFrom(peer);
    applier.apply();
    if (peer.group != null) {
      peer.group.afterRelease();
    }
    handshake.findGiverOfId();
  }

  /** Tells the game of a closed peer and ends what it owned, unless that is to wait. */
  public void letGo(Peer peer) {
    if (peer.lingersUntilNanos > env.nowNanos && !peer.ownedRoots.isEmpty()) {
      Requests.of(peer).failAll();
      peers.lingering.add(peer);
      return;
    } else if (peers.hooks.anyMatch(hook -> hook.delaysEnd(peer))) {
      return;
    }
    announceEnd(peer);
    peer.reaped = true;
    Requests.of(peer).failAll();
    peers.hooks.forEach(hook -> hook.released(peer));
    peer.subscriptions.forEach(channels::drop);
    peer.subscriptions.clear();
    peer.steady.unsettleAll();
    peer.unsteady.clear();
    authority.releaseOwned(peer);
    channels.close(peer.privateChannel);
  }

  private void announceEnd(Peer peer) {
    if ((peer.group != null && !peer.group.release(peer))
        || peers.hooks.anyMatch(hook -> hook.hidesEnd(peer))) {
      return;
    }
    Peer known = peer.publicConnection();
    peers.hooks.forEach(hook -> hook.announcingEnd(known));
    if (known.dialled || known.step == Peer.Step.DONE) {
      callbacks.closed.run(known);
    } else if (!known.vanished) {
      callbacks.refused.run(known);
    }
  }
}
