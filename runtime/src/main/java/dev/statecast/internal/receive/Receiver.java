package dev.statecast.internal.receive;

import dev.statecast.Limits;
import dev.statecast.internal.call.Inbox;
import dev.statecast.internal.call.Requests;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.Handshake;
import dev.statecast.internal.net.HandshakeMessage;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.net.Session;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.wire.MalformedException;
import java.nio.ByteBuffer;

/** Takes what each peer has sent, and applies it a frame at a time. */
public record Receiver(
    Environment env,
    Peers peers,
    Handshake handshake,
    Inbox inbox,
    FrameDecoder decoder,
    FrameApplier applier,
    Disconnects disconnects) {
  /** A peer that floods gets this many messages per receive; its link then fills and stalls it. */
  private static final int MAX_MESSAGES_PER_RECEIVE = 1024;

  public void receive() {
    int throttled = inbox.startReceive(peers.all);
    int index = 0;
    int newest = peers.lastSerial;
    while (peers.has(index, newest)) {
      Peer peer = peers.all.get(index);
      serve(peer, throttled);
      if (peer.closeReason() == null) {
        index++;
      } else if (!env.isClosed) {
        // At once, so that the rows of a bad frame go before another frame is applied.
        disconnects.reap(peer);
      }
    }
    disconnects.reap();
  }

  private void serve(Peer peer, int throttled) {
    if (handshake.greetIfAble(peer)) {
      try {
        peer.throttle.startReceive(throttled);
        if (peer.session.startReceive()) {
          drain(peer);
        }
        handshake.advanceLogin(peer);
      } catch (MalformedException e) {
        peer.abort(CloseCause.BAD_INPUT, "bad input: " + e.getMessage());
      }
    }
    if (peer.hasBeenAsked) {
      Requests.of(peer).expire(env.nowNanos);
    }
    checkDeadlines(peer);
    if (peer.session.recovery != null && peer.closeReason() == null) {
      peer.session.recovery.maintain();
    }
  }

  private void checkDeadlines(Peer peer) {
    Limits limits = env.limits;
    Session session = peer.session;
    if (peer.closeReason() != null || peer.isReconnecting()) {
      return;
    } else if (peer.step != Peer.Step.DONE) {
      if (env.nowNanos - peer.startedNanos > limits.handshakeTimeout().toNanos()) {
        long millis = limits.handshakeTimeout().toMillis();
        peer.abort(
            CloseCause.TIMEOUT, "no handshake within " + millis + " ms (Limits.handshakeTimeout)");
      }
    } else if (!session.isSuspended()
        && session.heartbeat.hasTimedOut(env.nowNanos)
        // A link that is full has a deadline of its own, and a reason that says more.
        && (peer.fullSinceNanos == Peer.NOT_FULL || session.recovery != null)) {
      session.lost(
          CloseCause.TIMEOUT,
          "timed out: nothing came for " + limits.timeout().toMillis() + " ms (Limits.timeout)");
    }
  }

  private void drain(Peer peer) {
    Session session = peer.session;
    // Before polling, since a last message may arrive between an empty poll and the link's end.
    String linkEnd = session.link.closeReason();
    if (drain(peer, /* datagrams= */ false) && linkEnd != null) {
      session.lost(CloseCause.LINK_LOST, linkEnd);
    } else if (peer.step == Peer.Step.DONE && !session.isSuspended()) {
      drain(peer, /* datagrams= */ true);
    }
  }

  /** Returns whether all has been read. */
  private boolean drain(Peer peer, boolean datagrams) {
    Session session = peer.session;
    long maxBytes = session.traffic.bytesReceived + peer.maxIncomingBytes();
    for (int count = 0;
        count < MAX_MESSAGES_PER_RECEIVE
            && session.traffic.bytesReceived < maxBytes
            && peer.closeReason() == null
            && !peer.throttle.pausesReading();
        count++) {
      ByteBuffer message = datagrams ? session.link.pollDatagram() : session.link.poll();
      if (message == null) {
        return true;
      }
      long start = System.nanoTime();
      int length = message.remaining();
      session.countReceived(length);
      if (message.hasArray()) {
        take(peer, message.array(), message.arrayOffset() + message.position(), length, datagrams);
      } else {
        byte[] copy = new byte[length];
        message.get(copy);
        take(peer, copy, 0, length, datagrams);
      }
      session.traffic.receiveNanos += System.nanoTime() - start;
    }
    return false;
  }

  private void take(Peer peer, byte[] bytes, int offset, int length, boolean isDatagram) {
    boolean awaitsHandshake = peer.step != Peer.Step.DONE || peer.session.isSuspended();
    if (!isDatagram && (awaitsHandshake || HandshakeMessage.startsLikeOne(bytes, offset, length))) {
      handshake.handle(peer, HandshakeMessage.read(bytes, offset, length));
      return;
    }
    long stepsBefore = env.context.steps;
    if (decoder.decode(peer, bytes, offset, length, isDatagram)) {
      applier.apply(peer);
      peer.throttle.noteWork(env.context.steps - stepsBefore);
    }
  }
}
