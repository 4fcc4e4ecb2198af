package dev.statecast.internal.world;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Hides some of a channel's members from one subscriber: those that its filter rejects, those that
 * came from it, and those that it does not accept. A subscription with nothing hidden shares its
 * bytes with the others.
 */
final class Screen {
  private final Engine engine;
  private BitSet scratch = new BitSet();

  Screen(Engine engine) {
    this.engine = engine;
  }

  /** Whether a peer is meant to have an actor. */
  boolean shows(Peer peer, Entry entry) {
    for (Seat seat = entry.seats; seat != null; seat = seat.next) {
      Subscription subscription = peer.subscriptionTo(seat.channel);
      if (subscription != null && showsThrough(subscription, seat, entry)) {
        return true;
      }
    }
    return false;
  }

  /** Those that its calls go to. */
  List<Peer> observers(Entry entry) {
    List<Peer> observers = watchers(entry);
    observers.removeIf(Peer::isSibling);
    return observers;
  }

  /** Those that are meant to have it. */
  List<Peer> watchers(Entry entry) {
    Set<Peer> observers = new LinkedHashSet<>();
    for (Seat seat = entry.seats; seat != null; seat = seat.next) {
      for (Subscription subscription : seat.channel.subscriptions) {
        if (showsThrough(subscription, seat, entry)) {
          observers.add(subscription.peer);
        }
      }
    }
    if (entry.lender() != null) {
      observers.add(entry.lender());
    }
    return new ArrayList<>(observers);
  }

  /**
   * The slots that are hidden now, or null if none is and none was in the last frame. Pass the
   * result to {@link #commit} once it has been sent.
   */
  @Nullable BitSet review(Subscription subscription) {
    Peer peer = subscription.peer;
    Fanout channel = subscription.channel;
    BitSet before = subscription.hidden;
    Backfill backfill = subscription.backfill;
    if (backfill != null && !peer.mayHaveHidden()) {
      scratch.clear();
      backfill.advance(scratch);
      return scratch;
    } else if (backfill != null) {
      backfill.end();
    }
    if (before == null && (!peer.mayHaveHidden() || channel.kind.isForLoans())) {
      return null;
    }
    BitSet now = scratch;
    now.clear();
    boolean all =
        backfill != null || peer.filter != null || peer.screenStamp > subscription.membersSince;
    int since = all ? 0 : subscription.membersSince;
    if (before != null && !all) {
      now.or(before);
      for (int i = channel.firstLeaveAfter(since); i < channel.leaves.size(); i++) {
        now.clear(channel.leaves.get(i).slot());
      }
    }
    int end = all || channel.membersStamp > since ? channel.slotCount() : 0;
    for (int slot = channel.changes.next(0, end, since);
        slot < end;
        slot = channel.changes.next(slot + 1, end, since)) {
      Entry member = channel.member(slot);
      now.set(slot, member != null && hides(peer, channel, member));
    }
    if (!peer.spawns.isEmpty() && channel.kind == Fanout.Kind.SHARED) {
      peer.spawns.addWaiting(channel, now);
    }
    return before == null && now.isEmpty() ? null : now;
  }

  void commit(Subscription subscription, BitSet now) {
    if (now.isEmpty()) {
      if (subscription.backfill != null) {
        subscription.backfill.end();
      }
      subscription.hidden = null;
    } else {
      scratch = subscription.hidden == null ? new BitSet() : subscription.hidden;
      subscription.hidden = now;
    }
  }

  private boolean showsThrough(Subscription subscription, Seat seat, Entry entry) {
    return seat.slot != Seat.HIDDEN
        && !subscription.ending
        && !seat.channel.kind.isForLoans()
        && !hides(subscription.peer, seat.channel, entry);
  }

  /** A child is hidden with its parent, unless that has merely been handed to the peer. */
  private boolean hides(Peer peer, Fanout channel, Entry member) {
    if (member.source() == peer) {
      return true;
    }
    for (Entry entry = member; entry != null; entry = entry.parent()) {
      if ((peer.dialled && !engine.acceptance.isTakenBy(peer, entry))
          || (channel.kind == Fanout.Kind.SHARED && isFilteredOut(peer, entry))) {
        return true;
      }
    }
    return false;
  }

  private boolean isFilteredOut(Peer peer, Entry entry) {
    Predicate<Object> filter = peer.filter;
    if (filter == null) {
      if (peer.needsFilter) {
        engine.warnings.add(
            "a client that has a filter on another server has none here, and so sees only what it owns; set it in Cluster.onGuest too");
      }
      return peer.needsFilter;
    }
    boolean wasDiffing = engine.diffing;
    engine.diffing = true;
    try {
      return entry.actor == null || !filter.test(entry.actor);
    } catch (Throwable thrown) {
      engine.failures.add("the filter of " + peer + " failed on " + entry, thrown);
      return true;
    } finally {
      engine.diffing = wasDiffing;
    }
  }
}
