package dev.statecast.internal.state;

import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Shows a very large channel to a late joiner over several frames, so that the other subscribers do
 * not wait for one long tick. The members that have not had their turn are hidden as a filter would
 * hide them, and a family always comes together. The join costs a little more than one snapshot
 * would, since each frame also carries the changes.
 */
public final class Backfill {
  /** A smaller channel is encoded in a few milliseconds. */
  private static final int MIN_MEMBERS = 32_768;

  private static final int FRAMES = 16;
  private static final int MIN_PER_FRAME = 4096;

  /** The first frame's tick also pays for finding the members that wait. */
  private static final int IN_FIRST_FRAME = 512;

  /** Backfills share no bytes. A crowd of joiners is served faster by one frame for all. */
  private static final int MAX_AT_ONCE = 4;

  private final Subscription subscription;
  private final ChannelState channel;
  private final BitSet waiting;
  private final int perFrame;
  private final Predicate<ActorRecord> isWaiting = this::isWaiting;

  private Backfill(Subscription subscription) {
    this.subscription = subscription;
    channel = subscription.channel;
    waiting = new BitSet(channel.slotCount());
    perFrame = Math.max(MIN_PER_FRAME, channel.memberCount() / (FRAMES - 1) + 1);
  }

  /** Starts one for a subscription that has had no frame, if its channel is that large. */
  public static @Nullable Backfill startIfDue(Subscription subscription, List<ClassTable> tables) {
    ChannelState channel = subscription.channel;
    if (channel.memberCount() >= MIN_MEMBERS
        && channel.isShared()
        && channel.backfills.size() < MAX_AT_ONCE
        && !subscription.peer.mayHaveHidden()
        // Among several servers, an actor that is missing from a frame counts as out of sight.
        && !subscription.peer.env.hasPartners) {
      Backfill backfill = new Backfill(subscription);
      backfill.holdBack(tables);
      subscription.backfill = backfill;
      channel.backfills.add(backfill);
      return backfill;
    }
    return null;
  }

  /** Lets an actor and its family skip every queue that they wait in. */
  static void hurryEverywhere(ActorRecord record) {
    for (ChannelSlot slot = record.slots; slot != null; slot = slot.next) {
      for (int i = 0; i < slot.channel.backfills.size(); i++) {
        slot.channel.backfills.get(i).hurry(record);
      }
    }
  }

  /** Has an actor sent in the next frame, with its ancestors and all that they hold. */
  public void hurry(ActorRecord record) {
    for (ActorRecord each : record.familyOfHighest(isWaiting)) {
      if (isWaiting(each)) {
        waiting.clear(each.indexIn(channel));
      }
    }
  }

  public void hurryAll() {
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
      ActorRecord member = Objects.requireNonNull(channel.member(slot));
      if (member.parent() != null || !member.children().isEmpty()) {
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
   * Picks the members that wait. A game expects its fixed-id actors at once. So too those that are
   * or just were in another channel: the peer may have them, and must not see them go.
   */
  private void holdBack(List<ClassTable> tables) {
    for (ClassTable table : tables) {
      for (int row = 0; table.model.fixedNetId == 0 && row < table.size(); row++) {
        if (table.onlyChannel(row) == channel.index) {
          waiting.set(table.onlySlot(row));
        }
      }
    }
    int lastFrame = subscription.peer.lastFrameStamp;
    for (int slot = 0; slot < channel.slotCount(); slot++) {
      ActorRecord member = channel.member(slot);
      if (member != null
          && (!waiting.get(slot) || (lastFrame != 0 && channel.enteredStamp(slot) > lastFrame))) {
        // Only an actor that waits brings its children.
        waiting.set(slot);
        hurry(member);
      }
    }
  }

  private boolean isWaiting(ActorRecord record) {
    int slot = record.indexIn(channel);
    return slot != ChannelSlot.HIDDEN && waiting.get(slot);
  }
}
