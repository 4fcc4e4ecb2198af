package dev.statecast.internal.cluster;

import dev.statecast.Login;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.identity.ClusterMessage;
import dev.statecast.internal.identity.IdentityRegistry;
import dev.statecast.internal.net.ConnectionHook;
import dev.statecast.internal.net.HandshakeMessage;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.wire.WireReader;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** This server's links to the others: it dials them, and checks who answers. */
final class ServerMesh implements ConnectionHook {
  private static final long JOIN_WAIT_NANOS = 3_000_000_000L;
  private static final long REFUSAL_NANOS = 2_500_000_000L;

  /** A dead server's clock may have run ahead of what anyone heard, but not by this much. */
  private static final long CLOCK_LEAP = 1 << 20;

  private final Environment env;

  private final IdentityRegistry identities;
  private final ClusterDialler dialler;
  private final Roster roster;
  private final ForeignIds foreignIds;
  private final ClusterClients clients;
  private final long joinedNanos;

  ServerMesh(
      Environment env,
      IdentityRegistry identities,
      ClusterDialler dialler,
      Roster roster,
      ForeignIds foreignIds,
      ClusterClients clients) {
    this.env = env;
    this.identities = identities;
    this.dialler = dialler;
    this.roster = roster;
    this.foreignIds = foreignIds;
    this.clients = clients;
    joinedNanos = env.readClock();
  }

  void maintain() {
    if (roster.isReady && roster.serving.complete(true)) {
      roster.others.values().forEach(this::watch);
    }
    for (ClusterServer server : roster.otherArray) {
      // The higher id dials. A new server with a lower one dials only to be dialled back at once.
      boolean isOursToDial = server.id < roster.id;
      if (server.peer == null && (isOursToDial || !roster.isReady) && server.redials.tryNow()) {
        Peer peer = dialler.dial(server.address, new ServerLink(server.id, null, server));
        if (peer == null) {
          server.refusesUntilNanos = env.nowNanos + REFUSAL_NANOS;
        } else if (isOursToDial) {
          server.peer = peer;
          dialler.takeover.addLink(peer);
        }
      }
    }
  }

  /** A silent server may be alive and hold NetIds of this one, so it gets the full timeout. */
  boolean awaitsAny() {
    long waited = env.nowNanos - joinedNanos;
    boolean awaitsSilent = waited < env.limits.timeout().toNanos();
    return roster.others.values().stream()
        .filter(server -> !server.isIntroduced)
        .anyMatch(
            it ->
                waited < JOIN_WAIT_NANOS || (awaitsSilent && env.nowNanos >= it.refusesUntilNanos));
  }

  void takeHeld(ClusterServer from, WireReader in) {
    boolean isFirst = !from.isIntroduced;
    foreignIds.takeHeld(from, in);
    if (isFirst) {
      watch(from);
    }
  }

  /** Asks for a server's actors. Before it is introduced, their NetIds could be taken here. */
  private void watch(ClusterServer server) {
    if (roster.serving.isDone() && server.isIntroduced) {
      server.tell(ClusterMessage.WATCH, out -> {});
    }
  }

  @Override
  public void writeHello(Peer peer, HandshakeMessage message) {
    if (peer.isPartner) {
      Credentials own = new Credentials();
      own.proof = roster.regionMap.proof;
      own.plan = roster.regionMap.fingerprint();
      own.incarnation = roster.incarnation;
      own.addTo(message);
    }
  }

  @Override
  public void writeWelcome(Peer peer, HandshakeMessage welcome) {
    writeHello(peer, welcome);
  }

  @Override
  public @Nullable CompletableFuture<Login> admit(Peer peer, HandshakeMessage hello) {
    Credentials shown = Credentials.in(hello);
    if (shown == null || shown.proof.length == 0) {
      return null;
    }
    ClusterServer server = roster.others.get(hello.connectionId);
    String refusal = refusal(hello, shown, server);
    if (refusal != null || server == null) {
      return CompletableFuture.completedFuture(Login.refuse(String.valueOf(refusal)));
    }
    if (server.peer != null
        && (server.id > roster.id
            || (server.incarnation != shown.incarnation && server.peer.isOpen()))) {
      server.peer.abort(CloseCause.STALE, "server " + server.id + " has dialled again");
    }
    new ServerLink(server.id, null, server).attachTo(peer);
    if (server.id < roster.id) {
      server.redials.reset();
      peer.abort(CloseCause.STALE, "this server will dial");
    } else {
      dialler.takeover.addLink(peer);
      server.peer = peer;
      meet(server, shown.incarnation);
    }
    return CompletableFuture.completedFuture(Login.accept());
  }

  @Override
  public void readWelcome(Peer peer, HandshakeMessage welcome) {
    ClusterServer server = ServerLink.serverOf(peer);
    if (server != null) {
      Credentials shown = Optional.ofNullable(Credentials.in(welcome)).orElseGet(Credentials::new);
      String refusal = refusal(welcome, shown, welcome.connectionId == server.id ? server : null);
      if (refusal != null) {
        peer.abort(CloseCause.LOGIN_REFUSED, refusal);
      } else {
        meet(server, shown.incarnation);
      }
    }
  }

  @Override
  public boolean hidesOpening(Peer peer) {
    ClusterServer server = ServerLink.serverOf(peer);
    if (server != null) {
      // First, so that a server which is ready knows which of its saved actors live elsewhere.
      identities.introduce(server);
      identities.backups.introduce(server);
      foreignIds.introduce(server);
      server.resend();
      clients.introduce(server);
      watch(server);
    }
    return server != null;
  }

  @Override
  public boolean hidesEnd(Peer peer) {
    ClusterServer server = ServerLink.serverOf(peer);
    if (server == null) {
      return false;
    }
    if (peer.step != Peer.Step.DONE
        && env.nowNanos - peer.startedNanos <= env.limits.handshakeTimeout().toNanos()) {
      server.refusesUntilNanos = env.nowNanos + REFUSAL_NANOS;
    }
    if (server.peer == peer) {
      server.peer = null;
      server.watches = false;
      // A server that gives no answer has not started yet, which is nothing to warn of.
      if (peer.session.traffic.messagesReceived > 0) {
        env.warnings.add("the link to server " + server.id + " has closed: " + peer.closeReason());
      }
    }
    return true;
  }

  /** A link has opened. With a new incarnation, the server is a replacement that knows nothing. */
  private void meet(ClusterServer server, long incarnation) {
    Objects.requireNonNull(server.peer).id = server.id;
    server.peer.idCount = 0;
    server.nextMetadata = MigrationMetadata.NONE;
    server.watches = false;
    if (server.incarnation != incarnation) {
      if (server.incarnation != 0) {
        identities.references.awaitActorsOf(server);
        roster.clock += CLOCK_LEAP;
      }
      server.incarnation = incarnation;
      server.hasStarted = false;
      server.settled = server.taken;
      server.freed.truncate(0);
      roster.orphans.addAll(server.unconfirmed);
      server.unconfirmed.clear();
    }
  }

  private @Nullable String refusal(
      HandshakeMessage message, Credentials shown, @Nullable ClusterServer claimed) {
    if (!MessageDigest.isEqual(shown.proof, roster.regionMap.proof)) {
      return "the cluster's secret is wrong";
    } else if (claimed == null) {
      return "the cluster expects no server " + message.connectionId + " there";
    } else if (!Arrays.equals(shown.plan, roster.regionMap.fingerprint())) {
      return "the cluster's servers have different plans";
    } else if (!Arrays.equals(message.fingerprint, env.schema.fingerprint)) {
      return "the cluster's servers have different schemas";
    }
    return null;
  }
}
