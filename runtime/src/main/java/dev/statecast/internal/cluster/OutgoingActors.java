package dev.statecast.internal.cluster;

import dev.statecast.internal.call.Outbox;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.identity.ActorIdentity;
import dev.statecast.internal.identity.ClusterMessage;
import dev.statecast.internal.identity.OtherServer;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.ReferenceTracker;
import dev.statecast.internal.state.Replica;
import dev.statecast.internal.state.VisibilityFilter;
import dev.statecast.internal.wire.WireWriter;
import java.util.List;
import java.util.function.Consumer;

/** Turns the actors that this server gives away into replicas of the taker's. */
record OutgoingActors(
    Environment env,
    Channels channels,
    ReferenceTracker targets,
    VisibilityFilter visibility,
    Outbox outbox,
    ReplicaTakeover takeover) {
  /** Call it while the actor still has its owner and its channels. */
  void tellObservers(ActorRecord record, int taker, long epoch) {
    outbox.leaving(record);
    Consumer<WireWriter> moved =
        out -> {
          out.varint(record.netId);
          out.varint(taker);
          out.varint64(epoch);
        };
    outbox.post(
        List.copyOf(visibility.watchers(record)),
        OtherServer.message(ClusterMessage.MOVED, moved),
        null);
  }

  void becomeReplicas(List<ActorRecord> family, Peer taker, MigrationState.Hop hop) {
    for (ActorRecord record : family) {
      channels.removeFromAll(record);
      record.replica = new Replica(taker, record.model().views);
      // So that the owner's values are cleared once the taker sends the actor.
      record.replica.owned = true;
      record.replica.appliedStamp = env.context.stamp;
      record.relations().set(MigrationState.KEY, null);
      ActorIdentity.set(record, null);
      record.relations().secrecy = null;
      taker.replicaCount++;
      record.table.handOver(record);
      targets.track(record);
      takeover.await(record, hop, taker.expectedId);
    }
    channels.align(family.get(0));
  }
}
