package dev.statecast.internal.cluster;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ChannelSlot;
import dev.statecast.internal.state.Subscription;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;

/** Sends this server's fixed-id actors again to a client that has lost another server's. */
final class FixedActorResends {
  private static final long RESEND_NANOS = 1_000_000_000;

  private final Environment env;
  private final Actors actors;
  private final Set<Peer> asking = new LinkedHashSet<>();

  FixedActorResends(Environment env, Actors actors) {
    this.env = env;
    this.actors = actors;
  }

  void ask(Peer client) {
    asking.add(client);
  }

  /** Serves each client at most once a second. */
  void maintain() {
    if (asking.isEmpty()) {
      return;
    }
    for (Iterator<Peer> each = asking.iterator(); each.hasNext(); ) {
      Peer peer = each.next();
      ClusterClient client = ClusterClient.require(peer);
      if (env.nowNanos >= client.nextResendNanos) {
        client.nextResendNanos = env.nowNanos + RESEND_NANOS;
        each.remove();
        resend(peer);
      }
    }
  }

  /** Marks them as hidden in its last frame, so that the next one has them whole. */
  private void resend(Peer peer) {
    for (ClassModel model : env.schema.classes) {
      ActorRecord record = actors.record(model.fixedNetId);
      for (ChannelSlot slot = record == null ? null : record.slots;
          slot != null;
          slot = slot.next) {
        Subscription subscription = peer.subscriptionTo(slot.channel);
        if (subscription != null && slot.index != ChannelSlot.HIDDEN) {
          subscription.hidden = subscription.hidden == null ? new BitSet() : subscription.hidden;
          subscription.hidden.set(slot.index);
          peer.filterStamp = env.context.stamp;
        }
      }
    }
  }
}
