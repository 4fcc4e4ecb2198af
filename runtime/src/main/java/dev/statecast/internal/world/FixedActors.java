package dev.statecast.internal.world;

import dev.statecast.internal.model.ClassModel;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;

/** Sends this server's fixed-id actors again to a client that has lost another server's. */
final class FixedActors {
  private static final long RESEND_NANOS = 1_000_000_000;

  private final Engine engine;
  private final Set<Peer> asking = new LinkedHashSet<>();

  FixedActors(Engine engine) {
    this.engine = engine;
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
      Client client = Objects.requireNonNull(peer.client);
      if (engine.nowNanos >= client.nextResendNanos) {
        client.nextResendNanos = engine.nowNanos + RESEND_NANOS;
        each.remove();
        resend(peer);
      }
    }
  }

  /** Marks them as hidden in its last frame, so that the next one has them whole. */
  private void resend(Peer peer) {
    for (ClassModel model : engine.schema.classes) {
      Entry entry = engine.actors.entry(model.fixedNetId);
      for (Seat seat = entry == null ? null : entry.seats; seat != null; seat = seat.next) {
        Subscription subscription = peer.subscriptionTo(seat.channel);
        if (subscription != null && seat.slot != Seat.HIDDEN) {
          subscription.hidden = subscription.hidden == null ? new BitSet() : subscription.hidden;
          subscription.hidden.set(seat.slot);
          peer.screenStamp = engine.context.stamp;
        }
      }
    }
  }
}
