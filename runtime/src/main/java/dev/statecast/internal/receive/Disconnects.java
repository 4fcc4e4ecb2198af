package dev.statecast.internal.receive;

import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.call.Requests;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.Admission;
import dev.statecast.internal.net.ConnectionHook;
import dev.statecast.internal.net.ConnectionIds;
import dev.statecast.internal.net.Handshake;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.state.Callbacks;
import dev.statecast.internal.state.Channels;
import java.util.ArrayDeque;
import java.util.Deque;

/** Lets go of closed peers: tells the game, and ends their replicas and what they owned. */
public final class Disconnects {
  /** Closed peers whose actors are to stay a little longer, oldest first. */
  private final Deque<Peer> lingering = new ArrayDeque<>();

  private final Environment env;
  private final Channels channels;
  private final Callbacks callbacks;
  private final Peers peers;
  private final ConnectionIds connectionIds;
  private final Admission admission;
  private final Handshake handshake;
  private final Authority authority;
  private final Replicas replicas;
  private final FrameApplier applier;

  public Disconnects(
      Environment env,
      Channels channels,
      Callbacks callbacks,
      Peers peers,
      ConnectionIds connectionIds,
      Admission admission,
      Handshake handshake,
      Authority authority,
      Replicas replicas,
      FrameApplier applier) {
    this.env = env;
    this.channels = channels;
    this.callbacks = callbacks;
    this.peers = peers;
    this.connectionIds = connectionIds;
    this.admission = admission;
    this.handshake = handshake;
    this.authority = authority;
    this.replicas = replicas;
    this.applier = applier;
  }

  /** Lets go of every closed peer, also those that the callbacks close meanwhile. */
  public void reap() {
    while (!lingering.isEmpty()
        && lingering.element().lingersUntilNanos <= env.nowNanos
        && !env.isClosed) {
      letGo(lingering.remove());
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
  }

  void reap(Peer peer) {
    peers.all.remove(peer);
    peer.releaseMemory();
    peers.past.addTraffic(peer.session.traffic);
    if (!peer.dialled) {
      admission.leave(peer);
    }
    connectionIds.release(peer);
    for (ConnectionHook hook : peer.hooks.all) {
      hook.closed(peer);
    }
    letGo(peer);
    replicas.departAllFrom(peer);
    applier.apply();
    if (peer.group != null) {
      peer.group.afterRelease();
    }
    handshake.findGiverOfId();
  }

  /** Tells the game of a closed peer, and ends what it owned; or not yet, if more is on its way. */
  public void letGo(Peer peer) {
    if (peer.lingersUntilNanos > env.nowNanos && !peer.ownedRoots.isEmpty()) {
      Requests.of(peer).failAll();
      lingering.add(peer);
      return;
    }
    for (ConnectionHook hook : peer.hooks.all) {
      if (hook.delaysEnd(peer)) {
        return;
      }
    }
    announceEnd(peer);
    peer.reaped = true;
    Requests.of(peer).failAll();
    for (ConnectionHook hook : peer.hooks.all) {
      hook.released(peer);
    }
    peer.subscriptions.forEach(channels::drop);
    peer.subscriptions.clear();
    authority.releaseOwned(peer);
    channels.close(peer.privateChannel);
  }

  private void announceEnd(Peer peer) {
    if (peer.group != null && !peer.group.release(peer)) {
      return;
    }
    for (ConnectionHook hook : peer.hooks.all) {
      if (hook.hidesEnd(peer)) {
        return;
      }
    }
    Peer known = peer.publicConnection();
    for (ConnectionHook hook : peer.hooks.all) {
      hook.announcingEnd(known);
    }
    if (known.dialled || known.step == Peer.Step.DONE) {
      callbacks.closed.run(known);
    } else if (!known.vanished) {
      callbacks.refused.run(known);
    }
  }
}
