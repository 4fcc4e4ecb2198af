package dev.statecast.internal.resume;

import dev.statecast.internal.net.Handshake;
import dev.statecast.internal.net.HandshakeMessage;
import dev.statecast.internal.net.LinkRecovery;
import dev.statecast.internal.net.Network;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Redialler;
import dev.statecast.internal.schema.WireNumbers.GreetingField;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.spi.Link;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Lets one connection outlive its link. The dialler dials again and shows its token; each side says
 * which tick it has applied, and the other sends the frames after that once more.
 */
public final class Resumption implements LinkRecovery {
  final Peer peer;
  final byte[] token;

  /** Counts the dialler's tries, so that a late one cannot take the place of a newer one. */
  int attempt;

  /** Whether it could not resume, so that another connection is to take its place. */
  boolean joinsAnew;

  boolean mayJoinAnew = true;

  private final long graceNanos;
  private final ResendBuffer resendBuffer = new ResendBuffer();
  private final Redialler redialler;
  private boolean suspended;
  private CloseCause lossCause = CloseCause.LINK_LOST;
  private String lossReason = "";
  private long suspendedNanos;

  Resumption(Network network, Peer peer, byte[] token, long graceNanos) {
    this.peer = peer;
    this.token = token;
    this.graceNanos = graceNanos;
    long patienceNanos = Math.min(peer.env.limits.handshakeTimeout().toNanos(), graceNanos / 3);
    redialler = new Redialler(network, peer, patienceNanos, graceNanos);
  }

  /** Null unless the connection can resume. */
  static @Nullable Resumption of(Peer peer) {
    return peer.session.recovery instanceof Resumption resumption ? resumption : null;
  }

  /** Zero unless the connection can resume. */
  public static Duration graceOf(Peer peer) {
    Resumption resumption = of(peer);
    return Duration.ofNanos(resumption == null ? 0 : resumption.graceNanos);
  }

  /** Has a connection that cannot resume stay closed. It then needs its login's token no more. */
  public static void forgoRejoin(Peer connection) {
    Resumption resumption = of(connection);
    if (resumption != null) {
      resumption.mayJoinAnew = false;
      connection.token = "";
    }
  }

  /** Adds a token to a message. Only a welcome has a grace, and only a hello an attempt. */
  static HandshakeMessage withToken(
      HandshakeMessage to, byte[] token, int graceMillis, int attempt) {
    to.extensions.bytesField(GreetingField.RESUME_TOKEN, token);
    to.extensions.varintField(GreetingField.GRACE_MILLIS, graceMillis);
    to.extensions.varintField(GreetingField.ATTEMPT, attempt);
    return to;
  }

  /** A goodbye that repeats a token tells its holder to join anew. */
  static HandshakeMessage goodbyeWith(byte[] token) {
    HandshakeMessage goodbye = new HandshakeMessage();
    goodbye.extensions.bytesField(GreetingField.RESUME_TOKEN, token);
    return goodbye;
  }

  /** Closes a client with a goodbye that has it join anew, if it is one that can. */
  public static void closeForRejoin(Peer client, CloseCause cause, String reason) {
    Resumption resumption = of(client);
    client.abort(
        cause, reason, resumption == null ? new HandshakeMessage() : goodbyeWith(resumption.token));
  }

  /** Has a group's connection join anew if its last link would have. */
  public static void inheritRejoin(Peer connection, Peer lastLink) {
    Resumption heir = of(connection);
    Resumption last = of(lastLink);
    if (heir != null) {
      heir.joinsAnew = last != null && last.joinsAnew;
    }
  }

  @Override
  public void lost(CloseCause cause, String reason) {
    if (peer.step != Peer.Step.DONE) {
      peer.abort(cause, reason);
    }
    if (peer.closeReason() != null) {
      return;
    }
    peer.session.link.close();
    if (suspended) {
      redialler.fail();
    } else {
      suspended = true;
      lossCause = cause;
      lossReason = reason;
      suspendedNanos = peer.env.nowNanos;
      redialler.reset();
    }
  }

  @Override
  public boolean hasLink() {
    return !suspended || redialler.isDialling();
  }

  @Override
  public void maintain() {
    if (!suspended) {
      return;
    } else if (peer.env.nowNanos - suspendedNanos > graceNanos) {
      joinsAnew = peer.dialled;
      peer.abort(
          lossCause,
          lossReason
              + ", and the connection did not resume within "
              + graceNanos / 1_000_000
              + " ms");
    } else if (peer.dialled && redialler.step()) {
      sendWithAck(withToken(new HandshakeMessage(), token, 0, ++attempt));
    }
  }

  @Override
  public boolean isSuspended() {
    return suspended;
  }

  @Override
  public int keptBytes() {
    return resendBuffer.size();
  }

  @Override
  public void sent(long tick, WireWriter frame) {
    resendBuffer.add(tick, frame);
  }

  @Override
  public void acknowledged(long tick) {
    resendBuffer.dropUpTo(tick);
  }

  /** The listener's side: moves the connection to the link on which its token has come. */
  boolean takeOver(Link link, HandshakeMessage hello, Handshake handshake) {
    int shown = hello.extensionNumber(GreetingField.ATTEMPT);
    if (shown <= attempt || !peer.isOpen()) {
      return false;
    }
    takeAck(hello);
    attempt = shown;
    peer.session.link.close();
    peer.session.link = link;
    link.limitMessages(peer.maxIncomingBytes());
    sendWithAck(handshake.greeting(peer));
    resume();
    return true;
  }

  /** The dialler's side: the listener has answered over the new link. */
  void takeAnswer(HandshakeMessage answer) {
    takeAck(answer);
    resume();
  }

  private void takeAck(HandshakeMessage message) {
    WireReader ack = message.extension(GreetingField.ACK, Tags.VARINT);
    peer.session.takeAck(ack == null ? 0 : ack.varint64());
  }

  private void sendWithAck(HandshakeMessage message) {
    if (peer.session.applied > 0) {
      message.extensions.varint64Field(GreetingField.ACK, peer.session.applied);
    }
    peer.session.send(message.write());
  }

  private void resume() {
    suspended = false;
    peer.fullSinceNanos = Peer.NOT_FULL;
    peer.session.heartbeat.heard(peer.env.nowNanos);
    resendBuffer.sendAgain(peer.session);
  }
}
