package dev.statecast.internal.cluster;

import dev.statecast.Login;
import dev.statecast.internal.call.Outbox;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.ErrorLog;
import dev.statecast.internal.net.ConnectionHook;
import dev.statecast.internal.net.Handshake;
import dev.statecast.internal.net.HandshakeMessage;
import dev.statecast.internal.net.Network;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.send.Sender;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.NetIds;
import dev.statecast.internal.tick.Core;
import dev.statecast.internal.tick.TickHook;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The part of a cluster that every world has, since any client may dial one: it dials the cluster's
 * servers, and joins a client's links to them into one connection.
 */
public final class ClusterDialler implements ConnectionHook, TickHook {
  final ReplicaTakeover takeover;
  final ReplicaCalls replicaCalls;
  private final Environment env;
  private final Actors actors;
  private final NetIds netIds;
  private final Peers peers;
  private final Handshake handshake;
  private final Network network;
  private final Outbox outbox;
  private final Sender sender;

  private ClusterDialler(
      Environment env,
      Actors actors,
      NetIds netIds,
      Peers peers,
      Handshake handshake,
      Network network,
      Outbox outbox,
      Sender sender,
      ReplicaTakeover takeover,
      ReplicaCalls replicaCalls) {
    this.env = env;
    this.actors = actors;
    this.netIds = netIds;
    this.peers = peers;
    this.handshake = handshake;
    this.network = network;
    this.outbox = outbox;
    this.sender = sender;
    this.takeover = takeover;
    this.replicaCalls = replicaCalls;
  }

  public static ClusterDialler install(Core core) {
    ReplicaTakeover takeover =
        new ReplicaTakeover(core.env, core.actors, core.replicas, core.applier);
    ReplicaCalls replicaCalls = new ReplicaCalls(core.env, core.rpcs, takeover);
    ClusterDialler links =
        new ClusterDialler(
            core.env,
            core.actors,
            core.netIds,
            core.peers,
            core.handshake,
            core.network,
            core.outbox,
            core.sender,
            takeover,
            replicaCalls);
    core.replicas.hooks.add(takeover);
    core.inbox.routers.add(takeover);
    core.inbox.routers.add(replicaCalls);
    core.peers.hooks.add(links);
    core.loop.hooks.add(links);
    return links;
  }

  /** Dials a server; null if its address cannot be used, which is a warning. */
  @Nullable Peer dial(URI uri, ServerLink serverLink) {
    Peer peer;
    try {
      peer = network.addDialled(uri);
    } catch (RuntimeException e) {
      env.warnings.add(
          "cannot dial server " + serverLink.id + ": " + ErrorLog.oneLine(e.toString()));
      return null;
    }
    if (serverLink.server != null && serverLink.id > netIds.connectionId()) {
      // It only asks that server to dial.
      serverLink.attachTo(peer);
    } else {
      takeover.addLink(peer, serverLink);
    }
    handshake.sayHello(peer);
    return peer;
  }

  @Override
  public void writeHello(Peer peer, HandshakeMessage hello) {
    if (peer.group instanceof ServerGroup group) {
      group.credentials().addTo(hello);
    }
  }

  @Override
  public @Nullable CompletableFuture<Login> admit(Peer peer, HandshakeMessage hello) {
    return env.hasPartners || Credentials.in(hello) == null
        ? null
        : CompletableFuture.completedFuture(Login.refuse("this server is in no cluster"));
  }

  @Override
  public void readWelcome(Peer peer, HandshakeMessage welcome) {
    Credentials given = Credentials.in(welcome);
    if (given != null && !peer.sharesActors) {
      ServerGroup group = new ServerGroup(env, actors, peers, outbox, sender, this, peer, given);
      peers.groups.add(group);
      takeover.addLink(peer, new ServerLink(peer.id, group, null));
    }
  }

  @Override
  public void afterReceive() {
    replicaCalls.release();
    takeover.maintain();
    for (int i = 0; i < peers.groups.size(); i++) {
      if (peers.groups.get(i) instanceof ServerGroup group) {
        group.maintain();
      }
    }
  }
}
