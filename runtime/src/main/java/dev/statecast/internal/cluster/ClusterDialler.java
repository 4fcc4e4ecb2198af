package dev.statecast.internal.cluster;

import dev.statecast.Login;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.ErrorLog;
import dev.statecast.internal.net.ConnectionHook;
import dev.statecast.internal.net.Handshake;
import dev.statecast.internal.net.HandshakeMessage;
import dev.statecast.internal.net.Network;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.resume.Resumption;
import dev.statecast.internal.send.Sender;
import dev.statecast.internal.tick.Core;
import dev.statecast.internal.tick.TickHook;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The part of a cluster that every world has, since any may dial one: its links to the servers. */
public final class ClusterDialler implements ConnectionHook, TickHook {
  final ReplicaTakeover takeover;
  final FixedActorResends fixedActors;
  private final Environment env;
  private final Peers peers;
  private final Handshake handshake;
  private final Network network;
  private final Sender sender;
  private final ReplicaCalls replicaCalls;

  /** Builds that part, and installs it in the core. */
  public ClusterDialler(Core core) {
    env = core.env;
    peers = core.peers;
    handshake = core.handshake;
    network = core.network;
    sender = core.sender;
    takeover = new ReplicaTakeover(env, core.actors, core.replicas, core.applier);
    replicaCalls = new ReplicaCalls(env, core.actors, core.outbox, core.rpcs, takeover);
    fixedActors = new FixedActorResends(env, core.actors, core.outbox);
    core.replicas.hooks.add(takeover);
    core.inbox.routers.add(takeover);
    core.inbox.routers.add(replicaCalls);
    peers.hooks.add(this);
    core.loop.hooks.add(this);
  }

  /** Dials a server. If its address cannot be used, warns and returns null. */
  @Nullable Peer dial(URI uri, ServerLink link) {
    Peer peer;
    try {
      peer = network.addDialled(uri);
    } catch (RuntimeException e) {
      env.warnings.add("cannot dial server " + link.id + ": " + ErrorLog.oneLine(e.toString()));
      return null;
    }
    link.attachTo(peer);
    handshake.sayHello(peer);
    return peer;
  }

  @Override
  public void writeHello(Peer peer, HandshakeMessage hello) {
    if (peer.group instanceof ServerGroup group) {
      group.credentials.addTo(hello);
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
      ServerGroup group = new ServerGroup(peers, sender, this, peer, given);
      peers.groups.add(group);
      new ServerLink(peer.id, group, null).attachTo(peer);
      takeover.addLink(peer);
      if (given.noRejoin) {
        Resumption.forgoRejoin(peer);
      }
    }
  }

  @Override
  public void closed(Peer peer) {
    if (peer.sharesActors && peer.step == Peer.Step.DONE) {
      replicaCalls.skipThoseSentOver(peer);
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
