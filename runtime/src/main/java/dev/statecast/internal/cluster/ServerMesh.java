package dev.statecast.internal.cluster;

import dev.statecast.Login;
import dev.statecast.internal.call.Outbox;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.identity.ClusterMessage;
import dev.statecast.internal.identity.IdentityRegistry;
import dev.statecast.internal.identity.OtherServer;
import dev.statecast.internal.net.ConnectionHook;
import dev.statecast.internal.net.HandshakeMessage;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.wire.WireWriter;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** This server's links to the others: it dials them, checks who answers, and keeps the clocks. */
final class ServerMesh implements ConnectionHook {
  private static final long JOIN_WAIT_NANOS = 3_000_000_000L;
  private static final long REFUSAL_NANOS = 2_500_000_000L;

  /** A dead server's clock may have run ahead of what anyone heard, but not by this much. */
  private static final long CLOCK_LEAP = 1 << 20;

  private final Environment env;
  private final Outbox outbox;
  private final IdentityRegistry identities;
  private final ClusterDialler dialler;
  private final Roster roster;
  private final ForeignIds foreignIds;
  private final ClusterClients clients;
  private final Migrations migrations;
  private final long joinedNanos;

  ServerMesh(
      Environment env,
      Outbox outbox,
      IdentityRegistry identities,
      ClusterDialler dialler,
      Roster roster,
      ForeignIds foreignIds,
      ClusterClients clients,
      Migrations migrations) {
    this.env = env;
    this.outbox = outbox;
    this.identities = identities;
    this.dialler = dialler;
    this.roster = roster;
    this.foreignIds = foreignIds;
    this.clients = clients;
    this.migrations = migrations;
    joinedNanos = env.readClock();
  }

  void maintain() {
    if (roster.isReady && roster.serving.complete(true)) {
      roster.others.values().forEach(this::watch);
    }
    for (ClusterServer server : roster.others.values()) {
      // The higher id dials. A new server knocks at the others, in case they wait for its past.
      boolean isOursToDial = server.id < roster.id;
      if (server.peer == null && (isOursToDial || !roster.isReady) && server.redials.tryNow()) {
        Peer peer = dialler.dial(server.address, new ServerLink(server.id, null, server));
        if (peer == null) {
          server.refusesUntilNanos = env.nowNanos + REFUSAL_NANOS;
        }
        server.peer = isOursToDial ? peer : null;
      }
    }
  }

  /** A silent server may be alive and have NetIds of this one, until all would give up on it. */
  boolean awaitsAny() {
    for (ClusterServer server : roster.others.values()) {
      long patience =
          env.nowNanos < server.refusesUntilNanos
              ? JOIN_WAIT_NANOS
              : Math.max(JOIN_WAIT_NANOS, env.limits.timeout().toNanos());
      if (!server.introduced && env.nowNanos - joinedNanos < patience) {
        return true;
      }
    }
    return false;
  }

  /** Not before its first message, or its actors could come under NetIds that are taken here. */
  void watch(ClusterServer server) {
    if (roster.serving.isDone() && server.introduced) {
      server.tell(ClusterMessage.WATCH, out -> {});
    }
  }

  /** Puts the marks in a frame to a client or another server, if they have changed. */
  void sendMarks(Peer peer) {
    ClusterClient client = ClusterClient.of(peer);
    ServerLink serverLink = peer.isPartner ? ServerLink.of(peer) : null;
    long clock = roster.clock;
    long since =
        client != null ? client.clockSent : serverLink != null ? serverLink.clockSent : clock;
    if (since == clock) {
      return;
    } else if (client != null) {
      client.clockSent = clock;
    } else if (serverLink != null) {
      serverLink.clockSent = clock;
    }
    Consumer<WireWriter> marks =
        out -> {
          out.varint64(clock);
          for (ClusterServer server : roster.others.values()) {
            if (server.takenAt > since) {
              out.varint(server.id);
              out.varint64(server.taken);
            }
          }
        };
    peer.calls.add(outbox.encode(OtherServer.message(ClusterMessage.MARKS, marks), null));
  }

  void takeMarks(ClusterServer from, ServerLink marks) {
    roster.clock = Math.max(roster.clock, marks.clock);
    migrations.confirm(from, marks.taken.getOrDefault(roster.id, 0L));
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
      server.peer.abort("server " + server.id + " has dialled again");
    }
    ServerLink serverLink = new ServerLink(server.id, null, server);
    if (server.id < roster.id) {
      serverLink.attachTo(peer);
      server.redials.reset();
      peer.abort("this server will dial");
    } else {
      dialler.takeover.addLink(peer, serverLink);
      server.peer = peer;
      meet(server, shown.incarnation);
    }
    return CompletableFuture.completedFuture(Login.accept());
  }

  @Override
  public void readWelcome(Peer peer, HandshakeMessage welcome) {
    ClusterServer server = ServerLink.serverOf(peer);
    if (server != null) {
      Credentials shown = Credentials.in(welcome);
      shown = shown == null ? new Credentials() : shown;
      String refusal = refusal(welcome, shown, welcome.connectionId == server.id ? server : null);
      if (refusal != null) {
        peer.abort(refusal);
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
      foreignIds.introduce(server, migrations::netIdsOnTheirWay);
      migrations.resume(server);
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

  private void meet(ClusterServer server, long itsIncarnation) {
    Objects.requireNonNull(server.peer).id = server.id;
    server.peer.idCount = 0;
    server.metadata = MigrationMetadata.NONE;
    server.watches = false;
    if (server.incarnation != itsIncarnation) {
      if (server.incarnation != 0) {
        identities.references.awaitActorsOf(server);
        roster.clock += CLOCK_LEAP;
      }
      server.incarnation = itsIncarnation;
      server.started = false;
      server.settled = server.taken;
      server.freed.truncate(0);
      roster.orphans.addAll(server.unconfirmed);
      server.unconfirmed.clear();
    }
  }

  private @Nullable String refusal(
      HandshakeMessage greeting, Credentials shown, @Nullable ClusterServer claimed) {
    if (!MessageDigest.isEqual(shown.proof, roster.regionMap.proof)) {
      return "the cluster's secret is wrong";
    } else if (claimed == null) {
      return "the cluster expects no server " + greeting.connectionId + " there";
    } else if (!Arrays.equals(shown.plan, roster.regionMap.fingerprint())) {
      return "the cluster's servers have different plans";
    } else if (!Arrays.equals(greeting.fingerprint, env.schema.fingerprint)) {
      return "the cluster's servers have different schemas";
    }
    return null;
  }
}
