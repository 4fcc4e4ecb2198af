package dev.statecast.internal.world;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.value.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Seats actors in channels and subscribes peers to them. */
public final class Channels {
  public final Fanout global;

  private final Actors actors;
  private final Context context;

  /** The channels that have leaves to trim, or may have become idle. */
  private final List<Fanout> toSweep = new ArrayList<>();

  private @Nullable Fanout[] byIndex = new Fanout[8];
  private final IntList freeIndexes = new IntList();
  private int nextIndex = Fanout.FIRST_FREE_ID;

  Channels(Actors actors, Context context) {
    this.actors = actors;
    this.context = context;
    global = new Fanout(Fanout.GLOBAL_ID, Fanout.GLOBAL_ID, Fanout.Kind.SHARED);
    byIndex[global.index] = global;
  }

  @Nullable Fanout byIndex(int index) {
    return byIndex[index];
  }

  List<Fanout> shared() {
    List<Fanout> shared = new ArrayList<>();
    for (Fanout channel : byIndex) {
      if (channel != null && channel.kind == Fanout.Kind.SHARED) {
        shared.add(channel);
      }
    }
    return shared;
  }

  Fanout create(Fanout.Kind kind) {
    int index = freeIndexes.size() > 0 ? freeIndexes.removeLast() : nextIndex++;
    if (index == byIndex.length) {
      byIndex = Arrays.copyOf(byIndex, index * 2);
    }
    int id =
        switch (kind) {
          case SHARED -> index;
          case PRIVATE -> Fanout.PRIVATE_ID;
          case LOAN -> Fanout.LOAN_ID;
          case RETURN -> Fanout.RETURN_ID;
        };
    Fanout channel = new Fanout(id, index, kind);
    channel.priority = kind == Fanout.Kind.SHARED ? 1 : Budget.PRIVATE_PRIORITY;
    byIndex[index] = channel;
    return channel;
  }

  /** Empties a channel, and forgets it once its subscribers have been told. */
  void close(Fanout channel) {
    for (Entry entry : channel.seated()) {
      if (entry.parent() == null) {
        remove(entry, channel);
      }
    }
    channel.subscriptions.forEach(subscription -> subscription.ending = true);
    channel.endsWhenIdle = true;
    sweepLater(channel);
  }

  Subscription subscribe(Peer peer, Fanout channel) {
    Subscription subscription = peer.subscriptionsByChannel.get(channel.id);
    if (subscription == null) {
      subscription = new Subscription(peer, channel);
      peer.subscriptionsByChannel.put(channel.id, subscription);
      peer.subscriptions.add(subscription);
      channel.subscriptions.add(subscription);
    }
    subscription.ending = false;
    return subscription;
  }

  void unsubscribe(Peer peer, Fanout channel) {
    Subscription subscription = peer.subscriptionTo(channel);
    if (subscription != null) {
      subscription.ending = true;
    }
  }

  /** Drops a subscription without telling the peer. The caller takes it off the peer's list. */
  void drop(Subscription subscription) {
    if (subscription.backfill != null) {
      subscription.backfill.end();
    }
    subscription.peer.subscriptionsByChannel.remove(subscription.channel.id, subscription);
    subscription.channel.subscriptions.remove(subscription);
    sweepLater(subscription.channel);
  }

  /** Puts a root actor and its descendants in a shared channel, unless another server sends it. */
  void add(Entry root, Fanout channel) {
    if (root.seatIn(channel) == null && !root.isFromSibling()) {
      root.seats = new Seat(channel, root.seats);
      align(root);
    }
  }

  void remove(Entry root, Fanout channel) {
    Seat seat = root.seatIn(channel);
    if (seat != null) {
      unseat(root, seat);
      align(root);
    }
  }

  void replace(Entry root, Fanout from, Fanout to) {
    add(root, to);
    if (from != to) {
      remove(root, from);
    }
  }

  /** Leaves a root actor in one shared channel alone. */
  public void move(Entry root, Fanout to) {
    add(root, to);
    for (Seat seat = root.seats; seat != null; seat = seat.next) {
      if (seat.channel.kind == Fanout.Kind.SHARED && seat.channel != to) {
        unseat(root, seat);
      }
    }
    align(root);
  }

  /** Puts an actor, without its children, in a channel for loans. */
  void seatAlone(Entry entry, Fanout channel) {
    Seat seat = new Seat(channel, entry.seats);
    entry.seats = seat;
    setVisible(entry, seat, true);
    noteOnlySeat(entry);
  }

  void unseatAlone(Entry entry, @Nullable Fanout channel) {
    Seat seat = channel == null ? null : entry.seatIn(channel);
    if (seat != null) {
      unseat(entry, seat);
      noteOnlySeat(entry);
    }
  }

  /** Has an actor sent whole again, which is how its parent travels. */
  void reenter(Entry entry) {
    // Leaving ends its own wait, and would not end that of its children.
    Backfill.hurryEverywhere(entry);
    for (Seat seat = entry.seats; seat != null; seat = seat.next) {
      if (seat.slot != Seat.HIDDEN && !seat.channel.kind.isForLoans()) {
        setShown(entry, seat, false);
        setShown(entry, seat, true);
      }
    }
    noteOnlySeat(entry);
  }

  /** Has the next send decide anew from whom an actor is hidden. */
  void rescreen(Entry entry) {
    for (Seat seat = entry.seats; seat != null; seat = seat.next) {
      if (seat.slot != Seat.HIDDEN) {
        seat.channel.stampChange(seat.slot, context.stamp);
        seat.channel.membersStamp = context.stamp;
      }
    }
  }

  /** Makes the seats of an actor and its descendants agree with their parents and owners. */
  void align(Entry top) {
    for (Entry entry : top.family()) {
      Entry parent = entry.parent();
      if (parent != null) {
        entry.setOwner(parent.owner());
        for (Seat seat = parent.seats; seat != null; seat = seat.next) {
          if (seat.channel.kind == Fanout.Kind.SHARED && entry.seatIn(seat.channel) == null) {
            entry.seats = new Seat(seat.channel, entry.seats);
          }
        }
      }
      if (entry.owner() != null && entry.seatIn(entry.owner().privateChannel) == null) {
        entry.seats = new Seat(entry.owner().privateChannel, entry.seats);
      }
      for (Seat seat = entry.seats; seat != null; seat = seat.next) {
        if (belongs(entry, seat.channel)) {
          setVisible(entry, seat, isVisible(entry, seat.channel));
        } else {
          unseat(entry, seat);
        }
      }
      noteOnlySeat(entry);
    }
  }

  void removeFromAll(Entry entry) {
    for (Seat seat = entry.seats; seat != null; seat = seat.next) {
      vacate(entry, seat);
    }
    entry.seats = null;
  }

  /** Visits the actors that have left any channel after a stamp, while it had a subscriber. */
  void forEachLeaver(int since, Consumer<Entry> visitor) {
    for (Fanout channel : toSweep) {
      for (int i = channel.firstLeaveAfter(since); i < channel.leaves.size(); i++) {
        visitor.accept(channel.leaves.get(i).entry());
      }
    }
  }

  /** Drops the leaves that everyone has been sent, and forgets the channels that are done with. */
  void sweep() {
    int kept = 0;
    for (int i = 0; i < toSweep.size(); i++) {
      Fanout channel = toSweep.get(i);
      channel.trimLeaves();
      if (!channel.leaves.isEmpty()) {
        toSweep.set(kept++, channel);
        continue;
      }
      channel.awaitsSweep = false;
      if (channel.endsWhenIdle && channel.isIdle() && byIndex[channel.index] == channel) {
        forget(channel);
      }
    }
    while (toSweep.size() > kept) {
      toSweep.remove(toSweep.size() - 1);
    }
  }

  void age(int by) {
    Arrays.stream(byIndex).filter(Objects::nonNull).forEach(channel -> channel.age(by));
  }

  private void sweepLater(Fanout channel) {
    if (!channel.awaitsSweep) {
      channel.awaitsSweep = true;
      toSweep.add(channel);
    }
  }

  private void forget(Fanout channel) {
    byIndex[channel.index] = null;
    freeIndexes.add(channel.index);
    if (channel.cell != null) {
      channel.cell.grid.forget(channel.cell);
    }
  }

  private static boolean belongs(Entry entry, Fanout channel) {
    return switch (channel.kind) {
      case SHARED -> entry.parent() == null || entry.parent().seatIn(channel) != null;
      case PRIVATE -> entry.owner() != null && entry.owner().privateChannel == channel;
      case LOAN, RETURN -> true;
    };
  }

  /** A child is seen only where its parent is. */
  private static boolean isVisible(Entry entry, Fanout channel) {
    Seat ofParent = entry.parent() == null ? null : entry.parent().seatIn(channel);
    return (ofParent == null || ofParent.slot != Seat.HIDDEN)
        && lets(entry.model().condition, channel)
        && lets(entry.audience(), channel);
  }

  private static boolean lets(@Nullable Condition condition, Fanout channel) {
    return condition != Condition.SERVER_ONLY
        && (condition != Condition.OWNER_ONLY || channel.kind != Fanout.Kind.SHARED);
  }

  private void vacate(Entry entry, Seat seat) {
    setShown(entry, seat, false);
    seat.channel.setUnseen(entry, false);
    sweepLater(seat.channel);
  }

  private void setVisible(Entry entry, Seat seat, boolean visible) {
    setShown(entry, seat, visible);
    seat.channel.setUnseen(entry, !visible);
  }

  private void setShown(Entry entry, Seat seat, boolean visible) {
    if (visible && seat.slot == Seat.HIDDEN) {
      seat.slot = seat.channel.enter(entry, context.stamp);
      Backfill.hurryEverywhere(entry);
    } else if (!visible && seat.slot != Seat.HIDDEN) {
      seat.channel.leave(seat.slot, context.stamp);
      seat.slot = Seat.HIDDEN;
      sweepLater(seat.channel);
    }
  }

  /** Leaves {@code seat.next} as it is, so that a walk over the seats can go on. */
  private void unseat(Entry entry, Seat seat) {
    vacate(entry, seat);
    if (entry.seats == seat) {
      entry.seats = seat.next;
    }
    for (Seat other = entry.seats; other != null; other = other.next) {
      if (other.next == seat) {
        other.next = seat.next;
      }
    }
  }

  /** Most actors are in one shared channel, and their rows then say which. */
  private void noteOnlySeat(Entry entry) {
    actors.stir(entry);
    Seat seat = entry.seats;
    Seat only =
        seat != null
                && seat.next == null
                && seat.slot != Seat.HIDDEN
                && seat.channel.kind == Fanout.Kind.SHARED
            ? seat
            : null;
    entry.table.setOnlySeat(
        entry.row, only == null ? 0 : only.channel.index, only == null ? 0 : only.slot);
  }
}
