package dev.statecast.internal.world;

import dev.statecast.Limits;
import dev.statecast.internal.wire.MalformedException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Takes what each peer has sent, and applies it a frame at a time. */
final class Receiver {
  /** A peer that floods gets this many messages per receive; its link then fills and stalls it. */
  private static final int MAX_MESSAGES_PER_RECEIVE = 1024;

  /** A reader that is congested by calls which no client is known to have caused. */
  @Nullable Congestion unexplained;

  private final Engine engine;
  private final Network network;
  private final FrameDecoder decoder;
  private final FrameHeader header = new FrameHeader();

  /** How many clients' calls were held back in the last receive, and so far in this one. */
  private int wereThrottled;

  private int areThrottled;

  Receiver(Engine engine) {
    this.engine = engine;
    network = engine.network;
    decoder = new FrameDecoder(engine);
  }

  void receive() {
    // The game may have spawned or despawned what a replica refers to.
    engine.applier.apply();
    network.reap();
    if (engine.cluster != null && !engine.isClosed()) {
      engine.cluster.beforeReceive();
    }
    network.accept();
    measureCongestion();
    wereThrottled = areThrottled;
    areThrottled = 0;
    int index = 0;
    int newest = network.lastSerial;
    while (network.hasPeer(index, newest)) {
      Peer peer = network.peers.get(index);
      serve(peer);
      areThrottled += peer.throttle.isHolding() ? 1 : 0;
      if (peer.closeReason() == null) {
        index++;
      } else if (!engine.isClosed()) {
        // At once, so that the rows of a bad frame go before another frame is applied.
        network.reap(peer);
      }
    }
    network.reap();
    engine.loans.endOverdue();
    engine.replicaCalls.release();
    engine.succession.maintain();
    for (int i = 0; i < network.groups.size(); i++) {
      network.groups.get(i).maintain();
    }
  }

  private void measureCongestion() {
    unexplained = null;
    for (int i = 0; i < network.peers.size(); i++) {
      Congestion each = network.peers.get(i).congestion;
      each.startReceive();
      unexplained = each.hasUnknownCause() ? each : unexplained;
    }
  }

  private void serve(Peer peer) {
    Resumption resumption = peer.session.resumption;
    if (engine.netIds.connectionId() != 0 || peer.givesOurId) {
      if (peer.step == Peer.Step.TO_GREET) {
        network.handshake.sayHello(peer);
      }
      try {
        peer.throttle.resume(wereThrottled);
        if (peer.throttle.pausesReading()) {
          peer.session.skipReceiving();
        } else if (peer.session.hasLink()) {
          drain(peer);
        }
        network.handshake.advanceLogin(peer);
      } catch (MalformedException e) {
        peer.abort("bad input: " + e.getMessage());
      }
    }
    peer.requests.expire(engine.nowNanos);
    peer.heldCalls.expire(engine.nowNanos);
    peer.forwardedCalls.expire(engine.nowNanos);
    checkDeadlines(peer);
    if (resumption != null) {
      resumption.maintain();
    }
  }

  private void checkDeadlines(Peer peer) {
    Limits limits = engine.limits;
    Session session = peer.session;
    if (peer.closeReason() != null) {
      return;
    } else if (peer.rejoin != null) {
      peer.rejoin.maintain();
    } else if (peer.step != Peer.Step.DONE) {
      if (engine.nowNanos - peer.startedNanos > limits.handshakeTimeout().toNanos()) {
        peer.abort(
            "no handshake within "
                + limits.handshakeTimeout().toMillis()
                + " ms (Limits.handshakeTimeout)");
      }
    } else if (!session.isSuspended()
        && session.heartbeat.hasTimedOut(engine.nowNanos)
        // A link that is full has a deadline of its own, and a reason that says more.
        && (peer.fullSinceNanos == Peer.NOT_FULL || session.resumption != null)) {
      session.lost(
          "timed out: nothing came for " + limits.timeout().toMillis() + " ms (Limits.timeout)");
    }
  }

  private void drain(Peer peer) {
    Session session = peer.session;
    session.startReceiving();
    // Read first: a last message may arrive between an empty poll and the end.
    String linkEnd = session.link.closeReason();
    if (drain(peer, /* datagrams= */ false) && linkEnd != null) {
      session.lost(linkEnd);
    } else if (peer.step == Peer.Step.DONE && !session.isSuspended()) {
      drain(peer, /* datagrams= */ true);
    }
  }

  /** Returns whether all has been read. */
  private boolean drain(Peer peer, boolean datagrams) {
    Session session = peer.session;
    long maxBytes = session.tally.bytesReceived + peer.maxIncomingBytes();
    for (int count = 0;
        count < MAX_MESSAGES_PER_RECEIVE
            && session.tally.bytesReceived < maxBytes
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
      session.tally.receiveNanos += System.nanoTime() - start;
    }
    return false;
  }

  private void take(Peer peer, byte[] bytes, int offset, int length, boolean isDatagram) {
    if (!isDatagram
        && (peer.step != Peer.Step.DONE
            || peer.session.isSuspended()
            || Greeting.startsLikeOne(bytes, offset, length))) {
      network.handshake.handle(peer, Greeting.read(bytes, offset, length));
      return;
    }
    header.read(bytes, offset, length);
    if (peer.session.admits(header, length, isDatagram)) {
      long stepsBefore = engine.context.steps;
      decoder.decode(peer, bytes, offset, length);
      engine.applier.apply(peer);
      peer.throttle.noteWork(engine.context.steps - stepsBefore);
    }
  }
}
