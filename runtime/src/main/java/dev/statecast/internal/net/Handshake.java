package dev.statecast.internal.net;

import dev.statecast.Login;
import dev.statecast.NetId;
import dev.statecast.internal.encoding.Encodings;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.state.Callbacks;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.state.NetIds;
import dev.statecast.internal.wire.MalformedException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Opens a connection. The dialler says hello, and once the game has accepted its token the listener
 * answers with a welcome. If their fingerprints differ, the welcome has the listener's description,
 * and the dialler either refuses it or answers with its own.
 */
public record Handshake(
    Environment env,
    Channels channels,
    NetIds netIds,
    Callbacks callbacks,
    Encodings encodings,
    Peers peers,
    ConnectionIds connectionIds,
    Admission admission,
    SchemaExchange schemas) {
  /** A world's only connection gives it its id. Any other waits to say hello until it has one. */
  void start(Peer peer, boolean isOnlyConnection) {
    if (isOnlyConnection && netIds.isUncommitted()) {
      netIds.awaitConnectionId();
      peer.givesOurId = true;
    }
    greetIfAble(peer);
  }

  /** Says any hello that is due. Returns false while this world awaits its id from another. */
  public boolean greetIfAble(Peer peer) {
    boolean isAble = peer.givesOurId || netIds.connectionId() != 0;
    if (isAble && peer.step == Peer.Step.TO_GREET) {
      sayHello(peer);
    }
    return isAble;
  }

  public void sayHello(Peer peer) {
    peer.step = Peer.Step.AWAITS_WELCOME;
    peer.session.send(hello(peer).write());
  }

  public HandshakeMessage hello(Peer peer) {
    HandshakeMessage hello = greeting(peer);
    hello.packedVersion = encodings.offeredVersion;
    hello.token = peer.token;
    peers.hooks.forEach(hook -> hook.writeHello(peer, hello));
    return hello;
  }

  public void handle(Peer peer, HandshakeMessage greeting) {
    boolean isLater = peer.dialled && peer.step == Peer.Step.DONE;
    if (isLater) {
      peers.hooks.forEach(hook -> hook.readLater(peer, greeting));
    }
    if (greeting.closeReason != null) {
      // A dialler that cannot talk to our schema says goodbye in the place of its description.
      boolean refuses = peer.step == Peer.Step.AWAITS_DESCRIPTION;
      peer.ended(refuses ? CloseCause.INCOMPATIBLE : CloseCause.REMOTE, greeting.closeReason);
      return;
    }
    switch (peer.step) {
      case AWAITS_HELLO -> {
        peers.hooks.forEach(hook -> hook.readHello(peer, greeting));
        peer.step = Peer.Step.AWAITS_LOGIN;
        peer.hello = greeting;
        advanceLogin(peer);
      }
      case AWAITS_WELCOME -> takeWelcome(peer, greeting);
      case AWAITS_DESCRIPTION -> {
        if (schemas.accept(peer, greeting)) {
          open(peer);
        }
      }
      case TO_GREET, AWAITS_LOGIN, DONE -> {
        if (!isLater) {
          throw new MalformedException("a handshake message came out of turn");
        }
        takeAccepted(peer, greeting);
      }
    }
  }

  /** Lets clients spawn a class and its subclasses here, and tells those already welcomed. */
  public void accept(Class<?> type) {
    List<ClassModel> matching = new ArrayList<>(env.schema.classes);
    matching.removeIf(model -> !type.isAssignableFrom(model.type));
    if (matching.isEmpty()) {
      throw new IllegalArgumentException(
          type.getName()
              + " is not a replicated class of this schema, nor a supertype of one; an event is accepted by giving it a handler");
    }
    matching.forEach(model -> admission.accepted.set(model.number));
    for (Peer peer : peers.all) {
      boolean isWelcomed = peer.step == Peer.Step.DONE || peer.step == Peer.Step.AWAITS_DESCRIPTION;
      if (isWelcomed && !peer.isTrusted() && peer.closeReason() == null) {
        peer.session.send(greeting(peer).write());
      }
    }
  }

  /** Frees a closed peer's connection ids, and its place under the limits on connections. */
  public void release(Peer peer) {
    if (!peer.dialled) {
      admission.leave(peer);
    }
    connectionIds.release(peer);
  }

  /** If the peer that was to give this world its connection id has gone, asks another. */
  public void findGiverOfId() {
    if (netIds.connectionId() != 0 || peers.all.stream().anyMatch(peer -> peer.givesOurId)) {
      return;
    }
    for (Peer peer : peers.all) {
      if (peer.step == Peer.Step.TO_GREET && peer.closeReason() == null) {
        peer.givesOurId = true;
        sayHello(peer);
        return;
      }
    }
    netIds.setConnectionId(1);
  }

  private void takeAccepted(Peer peer, HandshakeMessage greeting) {
    peer.accepted = greeting.accepted;
    peer.filterStamp = env.context.stamp;
  }

  /** Has a peer's hello checked, and welcomes or refuses it once the verdict has come. */
  public void advanceLogin(Peer peer) {
    HandshakeMessage hello = peer.hello;
    if (hello == null
        || peer.closeReason() != null
        || (peer.predecessor != null && !peer.predecessor.reaped)) {
      return;
    }
    peer.predecessor = null;
    CompletableFuture<Login> verdict = peer.verdict != null ? peer.verdict : check(peer, hello);
    peer.verdict = verdict;
    if (verdict.isDone() && peer.closeReason() == null) {
      peer.hello = null;
      peer.verdict = null;
      if (admission.letsIn(peer, verdict)) {
        welcome(peer, hello);
      }
    }
  }

  private CompletableFuture<Login> check(Peer peer, HandshakeMessage hello) {
    for (ConnectionHook hook : peers.hooks.all) {
      CompletableFuture<Login> verdict = hook.admit(peer, hello);
      if (verdict != null) {
        return verdict;
      }
    }
    return admission.check(peer, hello.token);
  }

  /** A peer that dialled in gets only one connection id, so that it cannot take them all. */
  private void welcome(Peer peer, HandshakeMessage hello) {
    if (peer.id != 0) {
      // A hook has set its id. A client whose id is taken is still let in, but cannot spawn.
      peer.idCount = !peer.isPartner && connectionIds.claim(peer.id, 1) ? 1 : 0;
    } else if (hello.connectionId == 0
        || (peer.replacesLost && !connectionIds.isFree(hello.connectionId))) {
      peer.id = connectionIds.assign();
      if (peer.id == 0) {
        peer.abort(
            CloseCause.FULL,
            "the server is full: all " + NetId.MAX_CONNECTION_ID + " connection ids are taken");
        return;
      }
    } else if (!connectionIds.claimFor(peer, hello.connectionId, 1)) {
      return;
    }
    peer.maxFrameBytes = hello.maxFrameBytes;
    peer.session.link.limitMessages(peer.maxIncomingBytes());
    HandshakeMessage welcome = greeting(peer);
    welcome.assignedId = peer.id;
    welcome.messagesPerSecond = peer.isPartner ? 0 : env.limits.maxClientMessagesPerSecond();
    welcome.bytesPerSecond = env.limits.maxClientBytesPerSecond();
    welcome.callsPerFrame = env.limits.maxCallsPerClientFrame();
    welcome.maxHeldBytes = env.limits.maxHeldBytesPerClient();
    peers.hooks.forEach(hook -> hook.writeWelcome(peer, welcome));
    if (schemas.isOurs(hello)) {
      peer.encoding = encodings.choose(hello.packedVersion);
      welcome.packedVersion = peer.encoding.version;
      peer.session.send(welcome.write());
      open(peer);
    } else if (schemas.describe(peer, welcome)) {
      peer.step = Peer.Step.AWAITS_DESCRIPTION;
    }
  }

  private void takeWelcome(Peer peer, HandshakeMessage welcome) {
    if (welcome.connectionId == 0 || welcome.assignedId == 0) {
      throw new MalformedException("the welcome lacks a connection id");
    }
    peer.encoding = encodings.choose(schemas.isOurs(welcome) ? welcome.packedVersion : 0);
    if (peer.encoding.version != welcome.packedVersion) {
      throw new MalformedException("the welcome names a packed encoding that was not offered");
    }
    if (peer.givesOurId) {
      netIds.setConnectionId(welcome.assignedId);
    } else if (peer.replacesLost && !connectionIds.takeAssigned(peer, welcome.assignedId)) {
      return;
    }
    peer.replacesLost = false;
    peer.session.recovery = null;
    peer.maxFrameBytes = welcome.maxFrameBytes;
    takeAccepted(peer, welcome);
    peer.session.pacer =
        welcome.messagesPerSecond == 0 ? null : new ClientPacer(welcome, env.limits, env.nowNanos);
    int id = welcome.connectionId;
    if (!peer.isPartner && peer.expectedId != 0 && peer.expectedId != id) {
      throw new MalformedException("server " + id + " answers for server " + peer.expectedId);
    } else if (!peer.isPartner
        && !connectionIds.claimFor(peer, id, 1 + welcome.moreConnectionIds)) {
      return;
    }
    peers.hooks.forEach(hook -> hook.readWelcome(peer, welcome));
    if (peer.session.recovery == null) {
      // Nothing will dial again, and a secret is not kept longer than it is needed.
      peer.token = "";
    }
    if (peer.closeReason() == null
        && (schemas.isOurs(welcome)
            || (schemas.accept(peer, welcome) && schemas.describe(peer, greeting(peer))))) {
      open(peer);
    }
  }

  private void open(Peer peer) {
    peer.step = Peer.Step.DONE;
    if (!peer.isPartner && (peer.group == null || peer.group.isHome(peer))) {
      channels.subscribe(peer, channels.global);
      channels.subscribe(peer, peer.privateChannel);
    }
    boolean isHidden = peer.isPartner || peer.publicConnection() != peer;
    for (ConnectionHook hook : peers.hooks.all) {
      isHidden |= hook.hidesOpening(peer);
    }
    if (!isHidden) {
      callbacks.opened.run(peer);
    }
  }

  /** The fields that every handshake message from this world has. */
  public HandshakeMessage greeting(Peer peer) {
    HandshakeMessage greeting = new HandshakeMessage();
    greeting.fingerprint = env.schema.fingerprint;
    greeting.locked = env.schema.locked;
    greeting.connectionId = netIds.connectionId();
    greeting.moreConnectionIds = netIds.connectionIdCount() - 1;
    greeting.maxFrameBytes = peer.maxIncomingBytes();
    if (!peer.dialled) {
      greeting.accepted = admission.accepted;
    }
    return greeting;
  }
}
