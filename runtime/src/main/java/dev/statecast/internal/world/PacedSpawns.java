package dev.statecast.internal.world;

import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Spreads a client's new actors over frames when one might not hold them all. Those that wait are
 * hidden as a filter would hide them. A family comes together, and an actor before a call that
 * names it.
 */
final class PacedSpawns {
  /** Bounds what an actor's NetId, class and tags take. */
  private static final int ACTOR_BYTES = 32;

  private final Peer server;
  private final Set<Entry> waiting = new LinkedHashSet<>(0);

  PacedSpawns(Peer server) {
    this.server = server;
  }

  boolean isEmpty() {
    return waiting.isEmpty();
  }

  /** Decides which of the actors that the server lacks go in the next frame. */
  void startFrame() {
    boolean wereWaiting = !waiting.isEmpty();
    for (int i = 0; i < server.subscriptions.size(); i++) {
      addEntrants(server.subscriptions.get(i));
    }
    // Values take more bytes on the heap than in a frame.
    if (wereWaiting
        || (!waiting.isEmpty()
            && waiting.stream().mapToLong(PacedSpawns::sizeOf).sum() > server.maxFrameBytes)) {
      server.screenStamp = server.engine.context.stamp;
      admitUpTo(server.maxFrameBytes / 2);
    } else {
      waiting.clear();
    }
  }

  void addWaiting(Fanout channel, BitSet hidden) {
    for (Entry entry : waiting) {
      Seat seat = entry.seatIn(channel);
      if (seat != null && seat.slot != Seat.HIDDEN) {
        hidden.set(seat.slot);
      }
    }
  }

  private void addEntrants(Subscription subscription) {
    Fanout channel = subscription.channel;
    int since = subscription.membersSince;
    int end =
        channel.kind == Fanout.Kind.SHARED && channel.membersStamp > since
            ? channel.slotCount()
            : 0;
    for (int slot = channel.changes.next(0, end, since);
        slot < end;
        slot = channel.changes.next(slot + 1, end, since)) {
      Entry member = channel.member(slot);
      if (member != null
          && member.replica == null
          && channel.enteredStamp(slot) > since
          && Objects.requireNonNull(member.seats).next == null) {
        waiting.add(member);
      }
    }
  }

  private void admitUpTo(long room) {
    long[] left = {room};
    waiting.removeIf(entry -> !entry.isPresent());
    // One that the server has had through another channel must not be seen to go.
    server.engine.channels.forEachLeaver(server.lastFrameStamp, entry -> left[0] -= admit(entry));
    server.calls.forEachNamed(
        netId -> {
          Entry named = server.engine.actors.entry(netId);
          left[0] -= named == null ? 0 : admit(named);
        });
    while (left[0] > 0 && !waiting.isEmpty()) {
      left[0] -= admit(waiting.iterator().next());
    }
  }

  /** Returns the size of the family that stops waiting. */
  private long admit(Entry entry) {
    Entry top = null;
    for (Entry above = entry; above != null; above = above.parent()) {
      top = waiting.contains(above) ? above : top;
    }
    long bytes = 0;
    for (Entry each : top == null ? List.<Entry>of() : top.family()) {
      bytes += waiting.remove(each) ? sizeOf(each) : 0;
    }
    return bytes;
  }

  private static long sizeOf(Entry entry) {
    return ACTOR_BYTES + entry.valueBytes();
  }
}
