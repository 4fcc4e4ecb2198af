package dev.statecast.internal.cluster;

import dev.statecast.internal.call.Outbox;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.identity.ClusterMessage;
import dev.statecast.internal.identity.OtherServer;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ChannelSlot;
import dev.statecast.internal.state.Subscription;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** A client takes a fixed-id actor from one server. If it loses that, the others send theirs. */
final class FixedActorResends {
  private final Environment env;
  private final Actors actors;
  private final Outbox outbox;

  /** On a server: the clients that have asked, and have not been served. */
  final Set<Peer> asking = new LinkedHashSet<>();

  FixedActorResends(Environment env, Actors actors, Outbox outbox) {
    this.env = env;
    this.actors = actors;
    this.outbox = outbox;
  }

  /** On a client: asks the remaining servers, if any such actor came from the lost one. */
  void askAfterLossOf(Peer lost, List<Peer> remaining) {
    if (fixedActors().anyMatch(record -> record.source() == lost)) {
      outbox.post(remaining, OtherServer.message(ClusterMessage.RESEND, out -> {}), null);
    }
  }

  void maintain() {
    if (!asking.isEmpty()) {
      asking.removeIf(this::resendIfDue);
    }
  }

  /** Pretends that the client's last frame hid them, so that the next one has them whole. */
  private boolean resendIfDue(Peer client) {
    if (!ClusterClient.require(client).fixedActorResends.tryNow()) {
      return false;
    }
    for (ActorRecord record : fixedActors().toArray(ActorRecord[]::new)) {
      for (ChannelSlot slot = record.slots; slot != null; slot = slot.next) {
        Subscription subscription = client.subscriptionTo(slot.channel);
        if (subscription != null && slot.isShown()) {
          subscription.unsettle();
          subscription.hidden = subscription.hidden == null ? new BitSet() : subscription.hidden;
          subscription.hidden.set(slot.index);
          client.filterStamp = env.context.stamp;
        }
      }
    }
    return true;
  }

  private Stream<ActorRecord> fixedActors() {
    return env.schema.classes.stream()
        .map(model -> actors.record(model.fixedNetId))
        .filter(Objects::nonNull);
  }
}
