package dev.statecast.internal.world;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;

/**
 * Shows a very large channel to a late joiner over several frames, so that the other subscribers do
 * not wait for one long tick. The members that have not had their turn are hidden as a filter would
 * hide them, and a family always comes together.
 */
final class Backfill {
  /** A smaller channel is encoded in a few milliseconds. */
  private static final int MIN_MEMBERS = 32_768;

  private static final int FRAMES = 16;
  private static final int MIN_PER_FRAME = 4096;

  /** The first frame's tick also pays for finding the members that wait. */
  private static final int IN_FIRST_FRAME = 512;

  /** Backfills share no bytes. A crowd of joiners is served faster by one frame for all. */
  private static final int MAX_AT_ONCE = 4;

  private final Subscription subscription;
  private final Fanout channel;
  private final BitSet waiting;
  private final int perFrame;

  private Backfill(Subscription subscription) {
    this.subscription = subscription;
    channel = subscription.channel;
    waiting = new BitSet(channel.slotCount());
    perFrame = Math.max(MIN_PER_FRAME, channel.memberCount() / (FRAMES - 1) + 1);
  }

  /** Starts one for a subscription that has had no frame, if its channel is that large. */
  static void startIfDue(Subscription subscription) {
    Fanout channel = subscription.channel;
    if (channel.memberCount() >= MIN_MEMBERS
        && channel.kind == Fanout.Kind.SHARED
        && channel.backfills.size() < MAX_AT_ONCE
        && !subscription.peer.mayHaveHidden()
        // In a cluster, an actor that is missing from a frame counts as out of sight.
        && subscription.peer.engine.cluster == null) {
      Backfill backfill = new Backfill(subscription);
      backfill.holdBack();
      backfill.hurryNamed();
      subscription.backfill = backfill;
      channel.backfills.add(backfill);
    }
  }

  /** Lets an actor and its family skip every queue that they wait in. */
  static void hurryEverywhere(Entry entry) {
    for (Seat seat = entry.seats; seat != null; seat = seat.next) {
      for (int i = 0; i < seat.channel.backfills.size(); i++) {
        seat.channel.backfills.get(i).hurry(entry);
      }
    }
  }

  /** Has an actor sent in the next frame, with its ancestors and all that they hold. */
  void hurry(Entry entry) {
    Entry top = null;
    for (Entry above = entry; above != null; above = above.parent()) {
      top = isWaiting(above) ? above : top;
    }
    for (Entry each : top == null ? List.<Entry>of() : top.family()) {
      if (isWaiting(each)) {
        waiting.clear(Objects.requireNonNull(each.seatIn(channel)).slot);
      }
    }
  }

  void hurryAll() {
    waiting.clear();
  }

  void forget(int slot) {
    waiting.clear(slot);
  }

  /** Gives the next members their turn, and adds those that still wait to {@code hidden}. */
  void advance(BitSet hidden) {
    int turns = subscription.hasStarted() ? perFrame : IN_FIRST_FRAME;
    int slot = waiting.nextSetBit(0);
    for (int i = 0; i < turns && slot >= 0; i++, slot = waiting.nextSetBit(slot + 1)) {
      Entry member = Objects.requireNonNull(channel.member(slot));
      if (member.parent() != null || member.children() != null) {
        hurry(member);
      }
      waiting.clear(slot);
    }
    hidden.or(waiting);
  }

  void end() {
    subscription.backfill = null;
    channel.backfills.remove(this);
  }

  /**
   * A game expects its fixed-id actors at once. And the peer may already have one that is in
   * another channel too, or was until now: that must not be seen to go.
   */
  private void holdBack() {
    for (ClassTable table : subscription.peer.engine.actors.tables) {
      for (int row = 0; table.model.fixedNetId == 0 && row < table.size(); row++) {
        if (table.onlyChannel(row) == channel.index) {
          waiting.set(table.onlySlot(row));
        }
      }
    }
    int slots = channel.slotCount();
    for (int slot = waiting.nextClearBit(0); slot < slots; slot = waiting.nextClearBit(slot + 1)) {
      exempt(slot);
    }
    int lastFrame = subscription.peer.lastFrameStamp;
    if (lastFrame != 0) {
      for (int slot = 0; slot < slots; slot++) {
        if (channel.enteredStamp(slot) > lastFrame) {
          exempt(slot);
        }
      }
      subscription.peer.engine.channels.forEachLeaver(lastFrame, this::hurry);
    }
  }

  private void exempt(int slot) {
    Entry member = channel.member(slot);
    if (member != null) {
      // Only an actor that waits brings its children.
      waiting.set(slot);
      hurry(member);
    }
  }

  /** The calls of the first frame were queued before there was a backfill to tell. */
  private void hurryNamed() {
    subscription.peer.calls.forEachNamed(
        netId -> {
          Entry entry = subscription.peer.engine.actors.entry(netId);
          if (entry != null) {
            hurry(entry);
          }
        });
  }

  private boolean isWaiting(Entry entry) {
    Seat seat = entry.seatIn(channel);
    return seat != null && seat.slot != Seat.HIDDEN && waiting.get(seat.slot);
  }
}
