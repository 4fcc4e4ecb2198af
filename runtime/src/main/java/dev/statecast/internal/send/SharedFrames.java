package dev.statecast.internal.send;

import dev.statecast.internal.encoding.SharedUpdates;
import dev.statecast.internal.encoding.StateEncoding;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.Subscription;
import dev.statecast.spi.Link;
import dev.statecast.spi.SharedParts;
import dev.statecast.spi.SharingLink;
import java.util.ArrayList;
import java.util.List;

/** Tells links through a gateway which bytes of their frames are shared, and when a tick ends. */
final class SharedFrames {
  final SharedParts parts = new SharedParts();
  private final List<SharingLink> waiting = new ArrayList<>();

  /**
   * Notes that the frame goes on with the update that is selected in the subscription's channel.
   */
  void note(
      Peer peer, Subscription subscription, SharedUpdates shared, long tick, int frameOffset) {
    if (peer.session.link instanceof SharingLink
        && subscription.hasStarted()
        && shared.length > 0) {
      parts.add(
          groupOf(subscription, peer.encoding),
          tick << 32 | shared.offset,
          frameOffset,
          shared.length);
    }
  }

  /** Has a link flushed at the end of the tick, if its frame had shared parts. */
  void noteSent(Link link) {
    if (parts.count() > 0) {
      waiting.add((SharingLink) link);
    }
  }

  void flush() {
    for (int i = 0; i < waiting.size(); i++) {
      waiting.get(i).flush();
    }
    waiting.clear();
  }

  private static long groupOf(Subscription subscription, StateEncoding encoding) {
    return (long) subscription.channel.id << 34
        | (long) encoding.version << 32
        | subscription.intervalNanos / 1_000_000;
  }
}
