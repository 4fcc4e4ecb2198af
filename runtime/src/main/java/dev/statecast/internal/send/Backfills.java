package dev.statecast.internal.send;

import dev.statecast.internal.encoding.Encodings;
import dev.statecast.internal.encoding.StateWriter;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Backfill;
import dev.statecast.internal.state.ChannelSlot;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.internal.state.Subscription;
import dev.statecast.internal.state.VisibilityFilter;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of the actors that a peer lacks go in its frame: as many as its budget has room
 * for, and of a very large channel no more than a tick has time for.
 */
final class Backfills {
  /** What an actor's NetId and class add to its state. */
  private static final int ENTER_BYTES = 5;

  private final Actors actors;
  private final VisibilityFilter visibility;
  private final ConstructorTargets targets;
  private final WireWriter scratch = new WireWriter();

  /** By the index of their encoding. */
  private final StateWriter[] writers;

  private final ToIntFunction<ActorRecord> sizes = this::sizeOf;

  /**
   * The actors that cannot wait: the peer has them and must not see them go, calls name them, or
   * the constructors of its own take them.
   */
  private final List<ActorRecord> urgent = new ArrayList<>();

  private final Consumer<ActorRecord> addUrgent = urgent::add;
  private @Nullable Backfill spare;

  // Of the current frame.
  private StateWriter writer;
  private boolean isActive;
  private boolean isOnBudget;
  private boolean maySpread;
  private boolean isLast;

  Backfills(Environment env, Actors actors, VisibilityFilter visibility, Encodings encodings) {
    this.actors = actors;
    this.visibility = visibility;
    targets = new ConstructorTargets(actors, env.context);
    writers = encodings.newWriters();
    writer = writers[0];
  }

  /** Call it before any of the peer's subscriptions is served or ended. */
  void startFrame(Peer peer, boolean othersWait, boolean isLastFrame) {
    isActive = false;
    if (peer.budget == null && !peer.mayBackfill) {
      return;
    }
    // Among several servers, an actor that is missing from a frame counts as out of sight.
    boolean mayHoldBack = !isLastFrame && !peer.env.hasPartners && !peer.dialled;
    isOnBudget = mayHoldBack && peer.budget != null;
    maySpread = mayHoldBack && othersWait;
    isLast = isLastFrame;
    writer = writers[peer.encoding.index];
    peer.mayBackfill = false;
    for (int i = 0; i < peer.unsteady.size(); i++) {
      Subscription subscription = peer.unsteady.get(i);
      isActive |= mayHaveWaiting(subscription) || subscription.whenFilled != null;
    }
    if (isActive) {
      findUrgent(peer);
    }
    peer.alreadyHeld.clear();
  }

  /**
   * Adds the members that are to wait to the hidden slots, which are null if there are none.
   *
   * @param frameBytes what the frame has taken of the peer's budget so far
   */
  @Nullable BitSet holdBack(
      Peer peer, Subscription subscription, @Nullable BitSet hidden, int frameBytes) {
    if (!isActive || !mayHaveWaiting(subscription)) {
      return hidden;
    }
    Backfill backfill = subscription.backfill != null ? subscription.backfill : start(subscription);
    backfill.queueNewcomers(hidden, isOnBudget ? sizes : null);
    for (int i = 0; i < urgent.size() && !backfill.isDone(); i++) {
      backfill.hurry(urgent.get(i));
    }
    if (isLast) {
      backfill.hurryAll();
    } else if (!subscription.hasStarted()) {
      hurryFixedIds(backfill);
    }
    backfill.advance(
        isOnBudget && peer.budget != null ? peer.budget.leftAfter(frameBytes) : Long.MAX_VALUE);
    if (backfill.isDone()) {
      return hidden;
    }
    BitSet all = hidden != null ? hidden : visibility.noneHidden();
    backfill.addWaitingTo(all);
    return all;
  }

  /** Call it after each subscription's update, with its size. */
  void written(Subscription subscription, int bytes) {
    if (!isActive) {
      return;
    }
    Backfill backfill = subscription.backfill;
    if (backfill != null && backfill.isDone()) {
      backfill.end();
      spare = backfill;
    } else if (backfill != null) {
      backfill.sent(bytes);
      subscription.peer.mayBackfill = true;
    }
    if (subscription.backfill == null
        || subscription.peer.env.nowNanos >= subscription.fillDeadlineNanos) {
      subscription.filled();
    }
  }

  void endFrame() {
    urgent.clear();
  }

  private boolean mayHaveWaiting(Subscription subscription) {
    ChannelState channel = subscription.channel;
    boolean mayShowMore =
        channel.membersStamp > subscription.membersSince() || subscription.hidden != null;
    return subscription.backfill != null
        || (channel.isShared()
            && ((isOnBudget && mayShowMore)
                || (maySpread && Backfill.isWorthSpreading(subscription))));
  }

  private Backfill start(Subscription subscription) {
    Backfill backfill = spare != null ? spare : new Backfill(this::findNeeded);
    spare = null;
    backfill.start(subscription, maySpread && Backfill.isWorthSpreading(subscription));
    return backfill;
  }

  private void findUrgent(Peer peer) {
    peer.alreadyHeld.forEach(addUrgent);
    for (int i = 0; i < peer.subscriptions.size(); i++) {
      peer.subscriptions.get(i).forEachGoing(addUrgent);
    }
    findTakenByOwned(peer);
    // A new subscription must not wait for its turn with one of these.
    for (int i = 0; i < urgent.size(); i++) {
      for (ChannelSlot slot = urgent.get(i).slots; slot != null; slot = slot.next) {
        Subscription subscription = peer.subscriptionTo(slot.channel);
        if (subscription != null && !subscription.hasStarted()) {
          subscription.force();
        }
      }
    }
    if (peer.calls.bytes() > 0) {
      peer.calls.forEachNamed(actors, addUrgent);
    }
  }

  private void findTakenByOwned(Peer peer) {
    ChannelState owned = peer.privateChannel;
    Subscription subscription = peer.subscriptionTo(owned);
    int since = subscription == null ? Integer.MAX_VALUE : subscription.membersSince();
    for (int slot = owned.nextEntered(0, since);
        slot >= 0;
        slot = owned.nextEntered(slot + 1, since)) {
      targets.find(Objects.requireNonNull(owned.member(slot)), /* forOwner= */ true, urgent);
    }
  }

  private void findNeeded(ActorRecord record, Collection<ActorRecord> into) {
    targets.find(record, /* forOwner= */ false, into);
  }

  /** A game expects these at once. */
  private void hurryFixedIds(Backfill backfill) {
    for (int i = 0; i < actors.tables.size(); i++) {
      ClassTable table = actors.tables.get(i);
      for (int row = 0; table.model.fixedNetId != 0 && row < table.size(); row++) {
        backfill.hurry(table.record(row));
      }
    }
  }

  /** A little more than it takes among others. What a frame leaves unused goes to the next. */
  private int sizeOf(ActorRecord record) {
    writer.addActor(scratch, record, /* since= */ 0, /* toOwner= */ false);
    writer.finish(scratch);
    int bytes = ENTER_BYTES + scratch.size();
    scratch.reset();
    return bytes;
  }
}
