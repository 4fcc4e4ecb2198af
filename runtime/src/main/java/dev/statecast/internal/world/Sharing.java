package dev.statecast.internal.world;

import dev.statecast.internal.wire.WireWriter;
import dev.statecast.spi.SharedParts;
import dev.statecast.spi.SharingLink;
import java.util.ArrayList;
import java.util.List;

/** Tells links through a gateway which bytes of their frames are shared, and when a tick ends. */
final class Sharing {
  final SharedParts parts = new SharedParts();
  private final List<SharingLink> waiting = new ArrayList<>();

  /**
   * Notes that the frame goes on with the update that is selected in the subscription's channel.
   */
  void note(Subscription subscription, long tick, int frameOffset) {
    SharedUpdates shared = subscription.channel.shared(subscription.peer.encoding);
    if (subscription.peer.session.link instanceof SharingLink
        && subscription.hasStarted()
        && shared.length > 0) {
      parts.add(groupOf(subscription), tick << 32 | shared.offset, frameOffset, shared.length);
    }
  }

  boolean hasParts() {
    return parts.count() > 0;
  }

  void send(SharingLink link, WireWriter frame) {
    link.sendFrame(frame.array(), frame.size(), parts);
    waiting.add(link);
  }

  void flush() {
    for (int i = 0; i < waiting.size(); i++) {
      waiting.get(i).flush();
    }
    waiting.clear();
  }

  @SuppressWarnings("EnumOrdinal") // The number never leaves this world.
  private static long groupOf(Subscription subscription) {
    return (long) subscription.channel.id << 34
        | (long) subscription.peer.encoding.ordinal() << 32
        | subscription.intervalNanos / 1_000_000;
  }
}
