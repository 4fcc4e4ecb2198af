package dev.statecast.internal.world;

import dev.statecast.spi.Link;

/**
 * Lets one connection outlive its link. The dialler dials again and shows its token; each side says
 * which tick it has applied, and the other sends the frames after that once more.
 */
final class Resumption {
  final byte[] token;
  final long graceNanos;
  final Backlog backlog = new Backlog();
  boolean suspended;
  final Peer peer;
  private final Engine engine;
  private String cause = "";
  private long suspendedNanos;

  /** Counts the dialler's tries, so that a late one cannot take the place of a newer one. */
  int attempt;

  private final Redialler redialler;

  Resumption(Peer peer, byte[] token, long graceNanos) {
    this.peer = peer;
    this.token = token;
    this.graceNanos = graceNanos;
    engine = peer.engine;
    redialler =
        new Redialler(peer, Math.min(engine.limits.handshakeTimeout().toNanos(), graceNanos / 3));
  }

  void suspend(String reason) {
    if (suspended) {
      redialler.fail();
    } else {
      cause = reason;
      suspendedNanos = engine.nowNanos;
      redialler.reset();
    }
    suspended = true;
  }

  /** Whether there is a new link on which an answer may come. */
  boolean isDialling() {
    return redialler.isDialling();
  }

  /** Gives up or tries again, if the time has come. */
  void maintain() {
    if (!suspended || peer.closeReason() != null) {
      return;
    } else if (engine.nowNanos - suspendedNanos > graceNanos) {
      peer.joinsAnew = peer.dialled;
      peer.abort(
          cause + ", and the connection did not resume within " + graceNanos / 1_000_000 + " ms");
    } else if (peer.dialled && redialler.step()) {
      askToResume();
    }
  }

  /** The listener's side: moves the connection to the link on which its token has come. */
  boolean takeOver(Link link, Greeting hello) {
    if (hello.attempt <= attempt || !peer.isOpen()) {
      return false;
    }
    peer.session.takeAck(hello.ack);
    attempt = hello.attempt;
    peer.session.link.close();
    peer.session.link = link;
    link.limitMessages(peer.maxIncomingBytes());
    Greeting answer = engine.network.handshake.greeting(peer);
    answer.ack = peer.session.applied;
    peer.session.send(answer.write());
    resume();
    return true;
  }

  /** The dialler's side. */
  void takeAnswer(Greeting answer) {
    peer.session.takeAck(answer.ack);
    resume();
  }

  private void askToResume() {
    Greeting hello = new Greeting();
    hello.resumeToken = token;
    hello.attempt = ++attempt;
    hello.ack = peer.session.applied;
    peer.session.send(hello.write());
  }

  private void resume() {
    suspended = false;
    peer.fullSinceNanos = Peer.NOT_FULL;
    peer.session.heartbeat.heard(engine.nowNanos);
    backlog.sendAgain(peer.session);
  }
}
