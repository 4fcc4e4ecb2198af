package dev.statecast.internal.world;

import dev.statecast.Login;
import dev.statecast.NetId;
import dev.statecast.internal.wire.MalformedException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Opens a connection. The dialler says hello, and once the game has accepted its token the listener
 * answers with a welcome. If their fingerprints differ, the welcome has the listener's description,
 * and the dialler either refuses it or answers with its own.
 */
final class Handshake {
  private final Engine engine;
  private final ConnectionIds ids;
  final SchemaExchange schemas;

  Handshake(Engine engine, ConnectionIds ids) {
    this.engine = engine;
    this.ids = ids;
    schemas = new SchemaExchange(engine);
  }

  void sayHello(Peer peer) {
    peer.step = Peer.Step.AWAITS_WELCOME;
    peer.session.send(hello(peer).write());
  }

  Greeting hello(Peer peer) {
    Greeting hello = greeting(peer);
    hello.packedVersion = engine.packs ? Encoding.PACKED_VERSION : 0;
    hello.token = peer.token;
    hello.credentials = credentialsFor(peer);
    return hello;
  }

  void handle(Peer peer, Greeting greeting) {
    if (greeting.closeReason != null) {
      peer.joinsAnew =
          peer.dialled && peer.step == Peer.Step.DONE && greeting.resumeToken.length > 0;
      peer.ended(greeting.closeReason);
      return;
    }
    switch (peer.step) {
      case AWAITS_HELLO -> takeHello(peer, greeting);
      case AWAITS_WELCOME -> takeWelcome(peer, greeting);
      case AWAITS_DESCRIPTION -> {
        if (schemas.accept(peer, greeting)) {
          open(peer);
        }
      }
      case TO_GREET, AWAITS_LOGIN, DONE -> {
        if (!peer.dialled || peer.step != Peer.Step.DONE) {
          throw new MalformedException("a handshake message came out of turn");
        }
        takeAccepted(peer, greeting);
        Resumption resumption = peer.session.resumption;
        if (resumption != null && resumption.suspended) {
          resumption.takeAnswer(greeting);
        }
      }
    }
  }

  /** Tells a peer that has been welcomed which classes this world now takes from it. */
  void announceAccepted(Peer peer) {
    peer.session.send(greeting(peer).write());
  }

  private void takeAccepted(Peer peer, Greeting greeting) {
    peer.accepted = greeting.accepted;
    peer.screenStamp = engine.context.stamp;
  }

  /** Has a peer's hello checked, and welcomes or refuses it once the verdict has come. */
  void advanceLogin(Peer peer) {
    Greeting hello = peer.hello;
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
      if (engine.door.letsIn(peer, verdict)) {
        welcome(peer, hello);
      }
    }
  }

  private CompletableFuture<Login> check(Peer peer, Greeting hello) {
    if (engine.cluster != null) {
      return engine.cluster.check(peer, hello);
    } else if (hello.credentials != null) {
      return CompletableFuture.completedFuture(Login.refuse("this server is in no cluster"));
    }
    return engine.door.check(peer, hello.token);
  }

  private @Nullable Credentials credentialsFor(Peer peer) {
    if (peer.isSibling()) {
      return Objects.requireNonNull(engine.cluster).credentials();
    } else if (peer.dialled) {
      return peer.shard == null || peer.shard.group == null ? null : peer.shard.group.credentials();
    }
    return engine.cluster == null ? null : engine.cluster.clients.welcome(peer);
  }

  private void takeHello(Peer peer, Greeting hello) {
    if (hello.asksToResume()) {
      engine.door.resume(peer, hello);
      return;
    } else if (hello.resumeToken.length > 0) {
      engine.door.replace(peer, hello);
    }
    peer.step = Peer.Step.AWAITS_LOGIN;
    peer.hello = hello;
    advanceLogin(peer);
  }

  private void welcome(Peer peer, Greeting hello) {
    if (peer.isSibling() || peer.isGuest()) {
      // Its id is known. A guest is let in though another has chosen the same, but cannot spawn.
      peer.idCount = peer.isGuest() && ids.claim(peer.id, 1) ? 1 : 0;
    } else if (hello.connectionId == 0
        || (hello.resumeToken.length > 0 && !ids.isFree(hello.connectionId))) {
      // A peer that joins anew may find its old id taken, as after a restart.
      peer.id = ids.assign();
      if (peer.id == 0) {
        peer.abort(
            "the server is full: all " + NetId.MAX_CONNECTION_ID + " connection ids are taken");
        return;
      }
    } else if (!ids.claimFor(peer, hello.connectionId, 1)) {
      return;
    }
    peer.maxFrameBytes = hello.maxFrameBytes;
    peer.session.link.limitMessages(peer.maxIncomingBytes());
    Greeting welcome = greeting(peer);
    welcome.assignedId = peer.id;
    welcome.messagesPerSecond = peer.isSibling() ? 0 : engine.limits.maxClientMessagesPerSecond();
    welcome.bytesPerSecond = engine.limits.maxClientBytesPerSecond();
    welcome.callsPerFrame = engine.limits.maxCallsPerClientFrame();
    welcome.maxHeldBytes = engine.limits.maxHeldBytesPerClient();
    welcome.credentials = credentialsFor(peer);
    engine.door.offerResume(peer, welcome);
    if (schemas.isOurs(hello)) {
      if (engine.packs && hello.packedVersion >= Encoding.PACKED_VERSION) {
        welcome.packedVersion = Encoding.PACKED_VERSION;
        peer.encoding = Encoding.PACKED;
      }
      peer.session.send(welcome.write());
      open(peer);
    } else if (schemas.describe(peer, welcome)) {
      peer.step = Peer.Step.AWAITS_DESCRIPTION;
    }
  }

  private void takeWelcome(Peer peer, Greeting welcome) {
    if (welcome.connectionId == 0 || welcome.assignedId == 0) {
      throw new MalformedException("the welcome lacks a connection id");
    }
    if (welcome.packedVersion != 0) {
      if (!engine.packs
          || welcome.packedVersion != Encoding.PACKED_VERSION
          || !schemas.isOurs(welcome)) {
        throw new MalformedException("the welcome names a packed encoding that was not offered");
      }
      peer.encoding = Encoding.PACKED;
    }
    if (peer.givesOurId) {
      engine.netIds.setConnectionId(welcome.assignedId);
    } else if (peer.rejoin != null && !ids.takeAssigned(peer, welcome.assignedId)) {
      return;
    }
    peer.rejoin = null;
    peer.maxFrameBytes = welcome.maxFrameBytes;
    takeAccepted(peer, welcome);
    peer.session.pace =
        welcome.messagesPerSecond == 0 ? null : new Pace(welcome, engine.limits, engine.nowNanos);
    if (welcome.resumeToken.length > 0) {
      peer.session.resumption =
          new Resumption(
              peer, welcome.resumeToken, TimeUnit.MILLISECONDS.toNanos(welcome.graceMillis));
    } else {
      peer.token = "";
    }
    if (!identify(peer, welcome)) {
      return;
    }
    if (schemas.isOurs(welcome)
        || (schemas.accept(peer, welcome) && schemas.describe(peer, greeting(peer)))) {
      open(peer);
    }
  }

  /** Settles who has welcomed this world, or closes the connection. */
  private boolean identify(Peer peer, Greeting welcome) {
    Shard shard = peer.shard;
    if (shard != null && shard.sibling != null) {
      return Objects.requireNonNull(engine.cluster).acceptWelcome(peer, shard.sibling, welcome);
    } else if (shard != null && shard.id != welcome.connectionId) {
      throw new MalformedException(
          "server " + welcome.connectionId + " answers for server " + shard.id);
    } else if (!ids.claimFor(peer, welcome.connectionId, 1 + welcome.moreConnectionIds)) {
      return false;
    } else if (shard == null && welcome.credentials != null) {
      ServerGroup group = new ServerGroup(peer, welcome.credentials);
      engine.network.groups.add(group);
      engine.succession.addLink(peer, new Shard(peer.id, group, null));
    }
    return true;
  }

  private void open(Peer peer) {
    peer.step = Peer.Step.DONE;
    if (peer.shard != null && peer.shard.sibling != null) {
      Objects.requireNonNull(engine.cluster).open(peer.shard.sibling);
      return;
    } else if (peer.shard != null && !Objects.requireNonNull(peer.shard.group).isHome(peer)) {
      return;
    }
    engine.channels.subscribe(peer, engine.channels.global);
    engine.channels.subscribe(peer, peer.privateChannel);
    if (peer.filter != null) {
      // The authenticator has set it, before the other servers could be told.
      peer.setFilter(peer.filter);
    }
    if (peer.client != null && peer.client.isGuest) {
      Objects.requireNonNull(engine.cluster).interests.applyAll(peer, peer.client);
      engine.callbacks.guests.run(peer);
    } else if (peer.face() == peer) {
      engine.callbacks.opened.run(peer);
    }
  }

  Greeting greeting(Peer peer) {
    Greeting greeting = new Greeting();
    greeting.fingerprint = engine.schema.fingerprint;
    greeting.locked = engine.schema.locked;
    greeting.connectionId = engine.netIds.connectionId();
    greeting.moreConnectionIds = engine.netIds.connectionIdCount() - 1;
    greeting.maxFrameBytes = peer.maxIncomingBytes();
    if (!peer.dialled) {
      greeting.accepted = engine.acceptance.accepted();
    }
    return greeting;
  }
}
