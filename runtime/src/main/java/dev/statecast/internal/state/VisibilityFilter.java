package dev.statecast.internal.state;

import dev.statecast.NetId;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.model.ClassModel;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Hides some of a channel's members from one subscriber: those that its filter rejects, those that
 * came from it, and those that it does not accept. A subscription with nothing hidden shares its
 * bytes with the others.
 */
public final class VisibilityFilter {
  private final Environment env;
  private final NetIds netIds;
  private BitSet scratch = new BitSet();

  public VisibilityFilter(Environment env, NetIds netIds) {
    this.env = env;
    this.netIds = netIds;
  }

  /** Whether a peer is meant to have an actor. */
  public boolean shows(Remote peer, ActorRecord record) {
    for (ChannelSlot slot = record.slots; slot != null; slot = slot.next) {
      Subscription subscription = peer.subscriptionTo(slot.channel);
      if (subscription != null && showsThrough(subscription, slot, record)) {
        return true;
      }
    }
    return false;
  }

  /** The peers that are meant to have an actor, partners too. */
  public Set<Remote> watchers(ActorRecord record) {
    Set<Remote> watchers = new LinkedHashSet<>();
    for (ChannelSlot slot = record.slots; slot != null; slot = slot.next) {
      for (Subscription subscription : slot.channel.subscriptions) {
        if (showsThrough(subscription, slot, record)) {
          watchers.add(subscription.peer);
        }
      }
    }
    if (record.home() != null) {
      watchers.add(record.home());
    }
    return watchers;
  }

  /**
   * The slots that the peer may not see now, or null if none is and none was in the last frame.
   * Pass the result to {@link #commit} once it has been sent.
   */
  public @Nullable BitSet review(Subscription subscription) {
    Remote peer = subscription.peer;
    ChannelState channel = subscription.channel;
    BitSet before = subscription.hidden;
    Backfill backfill = subscription.backfill;
    if (backfill != null && !peer.mayHaveHidden()) {
      return noneHidden();
    }
    if (before == null && (!peer.mayHaveHidden() || channel.kind.isForDelegation())) {
      return null;
    }
    BitSet now = noneHidden();
    boolean all = peer.hasFilter() || peer.filterStamp > subscription.membersSince();
    int since = all ? 0 : subscription.membersSince();
    if (before != null && !all) {
      now.or(before);
      if (backfill != null) {
        now.andNot(backfill.waiting);
      }
      for (int i = channel.firstLeaveAfter(since); i < channel.leaves.size(); i++) {
        now.clear(channel.leaves.get(i).slot());
      }
    }
    int end = all || channel.membersStamp > since ? channel.slotCount() : 0;
    for (int slot = channel.changes.next(0, end, since);
        slot < end;
        slot = channel.changes.next(slot + 1, end, since)) {
      ActorRecord member = channel.member(slot);
      now.set(slot, member != null && hides(peer, channel, member));
    }
    if (!peer.withheld.isEmpty() && channel.isShared()) {
      peer.withheld.stream()
          .mapToInt(record -> record.indexIn(channel))
          .filter(slot -> slot != ChannelSlot.HIDDEN)
          .forEach(now::set);
    }
    return before == null && now.isEmpty() ? null : now;
  }

  /** An empty set, to be used as one from {@link #review} is. */
  public BitSet noneHidden() {
    scratch.clear();
    return scratch;
  }

  public void commit(Subscription subscription, BitSet now) {
    if (now.isEmpty()) {
      subscription.hidden = null;
    } else {
      scratch = subscription.hidden == null ? new BitSet() : subscription.hidden;
      subscription.hidden = now;
    }
  }

  /** Whether a peer that this world dialled would admit an actor. Warns once of each class. */
  public boolean isTakenBy(Remote peer, ActorRecord record) {
    ClassModel model = record.model();
    if (peer.isPartner) {
      return true;
    } else if (model.fixedNetId == 0 && NetId.connectionId(record.netId) != netIds.connectionId()) {
      return false;
    } else if (!peer.accepts(model) && !peer.declined.get(model.number)) {
      peer.declined.set(model.number);
      String to = peer.remoteAddress();
      env.warnings.add(
          model.name + " is not sent to " + to + ", which has not called World.accept for it");
    }
    return peer.accepts(model);
  }

  private boolean showsThrough(Subscription subscription, ChannelSlot slot, ActorRecord record) {
    boolean isSent =
        slot.isShown() && !subscription.isEnding() && !slot.channel.kind.isForDelegation();
    return isSent && !hides(subscription.peer, slot.channel, record);
  }

  /** A child is hidden with its parent, unless that has merely been handed to the peer. */
  private boolean hides(Remote peer, ChannelState channel, ActorRecord member) {
    if (member.source() == peer) {
      return true;
    }
    for (ActorRecord record = member; record != null; record = record.parent()) {
      if ((peer.dialled && !isTakenBy(peer, record))
          || (channel.isShared() && isFilteredOut(peer, record))) {
        return true;
      }
    }
    return false;
  }

  private boolean isFilteredOut(Remote peer, ActorRecord record) {
    if (peer.filter == null && peer.needsFilter) {
      env.warnings.add(
          "a client that has a filter on another server has none here, and so sees only what it owns; set it in Cluster.onGuest too");
      return true;
    }
    return rejects(peer.filter, null, peer, record)
        || (record.partition() == peer.partition
            && rejects(peer.partitionFilter, peer.partition, peer, record));
  }

  private boolean rejects(
      @Nullable Predicate<Object> filter,
      @Nullable Partition setIn,
      Remote peer,
      ActorRecord record) {
    if (filter == null) {
      return false;
    }
    boolean wasDiffing = env.diffing;
    env.diffing = true;
    Partition outer = env.enter(setIn);
    try {
      return record.actor == null || !filter.test(record.actor);
    } catch (Throwable thrown) {
      env.failures.add("the filter of " + peer + " failed on " + record, thrown);
      return true;
    } finally {
      env.diffing = wasDiffing;
      env.partition = outer;
    }
  }
}
