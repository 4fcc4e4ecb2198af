package dev.statecast.internal.state;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Collection;
import java.util.Objects;
import java.util.Queue;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The members of a channel that wait for their turn to be shown to one subscriber. They are hidden
 * as a filter would hide them. A family always comes together, and an actor with those that its
 * constructor takes.
 */
public final class Backfill {
  /** A smaller channel is encoded in a few milliseconds. */
  private static final int LARGE_CHANNEL = 32_768;

  private static final int FRAMES = 16;
  private static final int MIN_PER_FRAME = 4096;

  /** The first frame's tick also pays for finding the members that wait. */
  private static final int IN_FIRST_FRAME = 512;

  /** Backfills share no bytes. A crowd of joiners is served faster by one frame for all. */
  private static final int MAX_SPREAD_AT_ONCE = 4;

  private static final int NO_LIMIT = Integer.MAX_VALUE;

  final BitSet waiting = new BitSet();
  private final Predicate<ActorRecord> isWaiting = this::isWaiting;
  private final BiConsumer<ActorRecord, Collection<ActorRecord>> findNeeded;
  private final Queue<ActorRecord> needed = new ArrayDeque<>();

  @SuppressWarnings("NullAway.Init") // Set from its start to its end.
  private Subscription subscription;

  private int perFrame;

  /** Turns go round the slots, so that newcomers in freed slots cannot starve the others. */
  private int nextSlot;

  /** The size of an actor in a frame; null unless the subscriber's budget sets the pace. */
  private @Nullable ToIntFunction<ActorRecord> sizes;

  private long shownBytes;

  /** By how much the shown members' changes have outweighed the members that came. */
  private long lag;

  /** {@code findNeeded} adds the actors that must come no later than a given one. */
  public Backfill(BiConsumer<ActorRecord, Collection<ActorRecord>> findNeeded) {
    this.findNeeded = findNeeded;
  }

  public static boolean isLarge(ChannelState channel) {
    return channel.memberCount() >= LARGE_CHANNEL;
  }

  /** Whether a subscription's first frame would be a long tick that can be avoided. */
  public static boolean isWorthSpreading(Subscription subscription) {
    return !subscription.hasStarted()
        && isLarge(subscription.channel)
        && subscription.channel.spreadBackfills < MAX_SPREAD_AT_ONCE
        && !subscription.peer.mayHaveHidden();
  }

  /**
   * Takes a subscription on. If it {@code spreads}, a frame has a limited number of turns, so that
   * the other subscribers do not wait for one long tick.
   */
  public void start(Subscription next, boolean spreads) {
    subscription = next;
    next.backfill = this;
    nextSlot = 0;
    lag = 0;
    int share = Math.max(MIN_PER_FRAME, next.channel.memberCount() / (FRAMES - 1) + 1);
    perFrame = spreads ? share : NO_LIMIT;
    next.channel.spreadBackfills += spreads ? 1 : 0;
  }

  /**
   * Starts a frame, by queueing the members that the subscriber lacks.
   *
   * @param filteredOut the slots that it may not see, if any
   * @param sizesOnBudget null if there is no budget to keep to
   */
  public void queueNewcomers(
      @Nullable BitSet filteredOut, @Nullable ToIntFunction<ActorRecord> sizesOnBudget) {
    ChannelState channel = subscription.channel;
    int since = subscription.membersSince();
    sizes = sizesOnBudget;
    shownBytes = 0;
    if (subscription.hidden != null) {
      waiting.or(subscription.hidden);
      for (int i = channel.firstLeaveAfter(since); i < channel.leaves.size(); i++) {
        waiting.clear(channel.leaves.get(i).slot());
      }
    }
    for (int slot = channel.nextEntered(0, since);
        slot >= 0;
        slot = channel.nextEntered(slot + 1, since)) {
      waiting.set(slot);
    }
    if (filteredOut != null) {
      waiting.andNot(filteredOut);
    }
    for (int slot = subscription.hasStarted() ? channel.nextEntered(0, since) : -1;
        slot >= 0;
        slot = channel.nextEntered(slot + 1, since)) {
      ActorRecord member = Objects.requireNonNull(channel.member(slot));
      boolean joinsShown = member.parent() != null && !isWaiting(member.parent());
      if (sizes == null || joinsShown || member.model().fixedNetId != 0) {
        hurry(member);
      }
    }
  }

  /** Has an actor sent in this frame, with its ancestors and all that they hold. */
  public void hurry(ActorRecord record) {
    showWithFamily(record);
    showNeeded();
  }

  public void hurryAll() {
    waiting.clear();
  }

  /** Gives members their turn until they take so many bytes. */
  public void advance(long room) {
    int turns = subscription.hasStarted() || !isSpread() ? perFrame : IN_FIRST_FRAME;
    for (; turns > 0 && shownBytes < room && !waiting.isEmpty(); turns--) {
      int slot = waiting.nextSetBit(nextSlot);
      slot = slot >= 0 ? slot : waiting.nextSetBit(0);
      nextSlot = slot + 1;
      ActorRecord member = Objects.requireNonNull(subscription.channel.member(slot));
      if (hasFamily(member)) {
        showWithFamily(member);
      } else {
        show(member, slot);
      }
      showNeeded();
    }
  }

  /** Notes the size of the channel's update in this frame. */
  public void sent(int bytes) {
    lag = sizes == null ? 0 : Math.max(0, lag + bytes - 2 * shownBytes);
  }

  /** Whether changes are to wait. They get half of a budget that is too small for both. */
  public boolean isLagging() {
    return lag > 0;
  }

  public boolean isDone() {
    return waiting.isEmpty();
  }

  public void addWaitingTo(BitSet hidden) {
    hidden.or(waiting);
  }

  /** Leaves it ready for another subscription, if it is done. */
  @SuppressWarnings("NullAway")
  public void end() {
    subscription.channel.spreadBackfills -= isSpread() ? 1 : 0;
    subscription.backfill = null;
    subscription = null;
  }

  private boolean isSpread() {
    return perFrame != NO_LIMIT;
  }

  private static boolean hasFamily(ActorRecord record) {
    return record.parent() != null || !record.children().isEmpty();
  }

  private void showNeeded() {
    for (ActorRecord next = needed.poll(); next != null; next = needed.poll()) {
      showWithFamily(next);
    }
  }

  private void showWithFamily(ActorRecord record) {
    if (hasFamily(record)) {
      record.familyOfHighest(isWaiting).forEach(this::show);
    } else {
      show(record);
    }
  }

  private void show(ActorRecord record) {
    show(record, record.indexIn(subscription.channel));
  }

  private void show(ActorRecord record, int slot) {
    if (slot != ChannelSlot.HIDDEN && waiting.get(slot)) {
      waiting.clear(slot);
      shownBytes += sizes == null ? 0 : sizes.applyAsInt(record);
      findNeeded.accept(record, needed);
    }
  }

  private boolean isWaiting(ActorRecord record) {
    int slot = record.indexIn(subscription.channel);
    return slot != ChannelSlot.HIDDEN && waiting.get(slot);
  }
}
