package dev.statecast.internal.resume;

import dev.statecast.internal.environment.ErrorLog;
import dev.statecast.internal.net.Admission;
import dev.statecast.internal.net.ConnectionHook;
import dev.statecast.internal.net.Handshake;
import dev.statecast.internal.net.HandshakeMessage;
import dev.statecast.internal.net.Network;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.schema.WireNumbers.GreetingField;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.state.NetIds;
import dev.statecast.internal.tick.Core;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives out the tokens with which connections resume or join anew, and takes them back. */
public final class ResumeTokens implements ConnectionHook {
  private static final int TOKEN_BYTES = 16;

  /** The connection that holds a token's place, and the number of the try that won it. */
  private record Successor(Peer peer, int attempt) {}

  private final NetIds netIds;
  private final Peers peers;
  private final Handshake handshake;
  private final Network network;
  private final Admission admission;
  private final boolean isGraceChosen;
  private final Map<ByteBuffer, Resumption> byToken = new HashMap<>();

  /** The peers that have joined anew, by their old tokens, since a welcome may be lost. */
  private final Map<ByteBuffer, Successor> successors = new HashMap<>();

  private final Map<Peer, ByteBuffer> formerTokens = new HashMap<>();

  /** Why the game closed its latest connections, whose peers may not have heard it. */
  private final Map<ByteBuffer, String> dismissals = new LinkedHashMap<>();

  private long graceNanos;
  private @Nullable SecureRandom random;

  /**
   * With no grace, this world gives out no tokens but still takes a server's.
   *
   * @param grace null if the game has chosen none
   */
  public ResumeTokens(Core core, @Nullable Duration grace) {
    netIds = core.netIds;
    peers = core.peers;
    handshake = core.handshake;
    network = core.network;
    admission = core.admission;
    isGraceChosen = grace != null;
    setGrace(grace == null ? Duration.ZERO : grace);
  }

  public Duration grace() {
    return Duration.ofNanos(graceNanos);
  }

  /** Sets the grace unless the game has chosen one, and returns whether it has set it. */
  public boolean offerGrace(Duration grace) {
    if (!isGraceChosen) {
      setGrace(grace);
    }
    return !isGraceChosen;
  }

  @Override
  public void readHello(Peer newcomer, HandshakeMessage hello) {
    byte[] token = tokenIn(hello);
    // A hello that asks to resume has no other fields; one that joins anew is a full one.
    if (token.length > 0 && hello.maxFrameBytes == 0) {
      resume(newcomer, hello, token);
    } else if (token.length > 0) {
      replace(newcomer, ByteBuffer.wrap(token), hello.extensionNumber(GreetingField.ATTEMPT));
    }
  }

  @Override
  public void writeWelcome(Peer peer, HandshakeMessage welcome) {
    if (graceNanos > 0) {
      random = random == null ? new SecureRandom() : random;
      byte[] token = new byte[TOKEN_BYTES];
      random.nextBytes(token);
      Resumption resumption = new Resumption(network, peer, token, graceNanos);
      peer.session.recovery = resumption;
      byToken.put(ByteBuffer.wrap(token), resumption);
      Resumption.withToken(welcome, token, (int) Math.max(1, graceNanos / 1_000_000), 0);
    }
  }

  @Override
  public void readWelcome(Peer peer, HandshakeMessage welcome) {
    byte[] token = tokenIn(welcome);
    if (token.length > 0) {
      long nanos = welcome.extensionNumber(GreetingField.GRACE_MILLIS) * 1_000_000L;
      peer.session.recovery = new Resumption(network, peer, token, nanos);
    }
  }

  @Override
  public void readLater(Peer peer, HandshakeMessage message) {
    Resumption resumption = Resumption.of(peer);
    if (resumption != null && message.closeReason != null) {
      // A token in a goodbye says that the server does not know it.
      resumption.joinsAnew = tokenIn(message).length > 0;
    } else if (resumption != null && resumption.isSuspended()) {
      resumption.takeAnswer(message);
    }
  }

  /** Keeps the game's reason, so that a peer which misses it does not come back by itself. */
  @Override
  public void dismissing(Peer peer, String reason) {
    Resumption resumption = Resumption.of(peer);
    if (resumption != null && !peer.dialled) {
      dismissals.put(ByteBuffer.wrap(resumption.token), ErrorLog.oneLine(reason));
      if (dismissals.size() > peer.env.limits.maxConnections()) {
        dismissals.remove(dismissals.keySet().iterator().next());
      }
    }
  }

  @Override
  public void closed(Peer peer) {
    Resumption resumption = Resumption.of(peer);
    if (resumption != null && !peer.dialled) {
      byToken.remove(ByteBuffer.wrap(resumption.token));
    }
    successors.remove(formerTokens.remove(peer));
  }

  @Override
  public void announcingEnd(Peer former) {
    Resumption resumption = Resumption.of(former);
    if (resumption != null && resumption.joinsAnew && resumption.mayJoinAnew) {
      Peer peer = peers.add(former.session.link, /* dialled= */ true);
      peer.uri = former.uri;
      peer.token = former.token;
      peer.step = Peer.Step.AWAITS_WELCOME;
      peer.replacesLost = true;
      peer.session.recovery = new Rejoin(netIds, handshake, network, peer, resumption);
      former.successor = peer;
    }
  }

  private void setGrace(Duration grace) {
    graceNanos = grace.toNanos();
    admission.waitsForHello |= graceNanos > 0;
  }

  private void resume(Peer newcomer, HandshakeMessage hello, byte[] token) {
    Resumption resumption = byToken.get(ByteBuffer.wrap(token));
    if (resumption != null && resumption.takeOver(newcomer.session.link, hello, handshake)) {
      newcomer.vanish();
    } else if (!repeatsDismissal(newcomer, ByteBuffer.wrap(token))) {
      String reason = "the connection cannot resume: the server no longer has it";
      newcomer.abort(CloseCause.STALE, reason, Resumption.goodbyeWith(token));
    }
  }

  /** Ends what is left here of the connection that a newcomer takes the place of. */
  private void replace(Peer newcomer, ByteBuffer token, int attempt) {
    if (repeatsDismissal(newcomer, token)) {
      return;
    }
    Resumption first = byToken.get(token);
    Successor last = successors.get(token);
    if (last == null && first != null) {
      last = new Successor(first.peer, first.attempt);
    }
    if (attempt <= (last == null ? 0 : last.attempt)) {
      newcomer.abort(CloseCause.STALE, "a later try to join has come first");
      return;
    } else if (last != null) {
      formerTokens.remove(last.peer);
      last.peer.isDismissed = true;
      last.peer.abort(CloseCause.LINK_LOST, "the link was lost, and the peer has joined anew");
      newcomer.predecessor = last.peer;
    }
    newcomer.replacesLost = true;
    successors.put(token, new Successor(newcomer, attempt));
    formerTokens.put(newcomer, token);
  }

  private boolean repeatsDismissal(Peer newcomer, ByteBuffer token) {
    String reason = dismissals.get(token);
    if (reason != null) {
      newcomer.abort(CloseCause.STALE, reason);
    }
    return reason != null;
  }

  private static byte[] tokenIn(HandshakeMessage message) {
    WireReader in = message.extension(GreetingField.RESUME_TOKEN, Tags.DELIMITED);
    return in == null ? new byte[0] : in.bytes(HandshakeMessage.MAX_SHORT_BYTES);
  }
}
