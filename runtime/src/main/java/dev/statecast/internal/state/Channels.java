package dev.statecast.internal.state;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.value.Context;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts actors in channels, and subscribes peers to them. */
public final class Channels {
  private static final Attachments.Key<ChannelState> GLOBAL = new Attachments.Key<>();

  public final ChannelState global;

  private final Actors actors;
  private final Environment env;
  private final Context context;

  /** How many actors are in channels of the kind {@code HOME}. */
  private int inHomeChannels;

  /** The channels that have leaves to trim, or may have become idle. */
  private final List<ChannelState> toSweep = new ArrayList<>();

  private @Nullable ChannelState[] byIndex = new ChannelState[8];
  private final IntList freeIndexes = new IntList();
  private int nextIndex = ChannelState.FIRST_FREE_ID;

  public Channels(Environment env, Actors actors) {
    this.env = env;
    this.actors = actors;
    context = env.context;
    global = new ChannelState(ChannelState.GLOBAL_ID, ChannelState.Kind.SHARED);
    byIndex[global.index] = global;
  }

  public @Nullable ChannelState byIndex(int index) {
    return byIndex[index];
  }

  public List<ChannelState> shared() {
    return Arrays.stream(byIndex)
        .filter(channel -> channel != null && channel.isShared())
        .collect(Collectors.toList());
  }

  public ChannelState create(ChannelState.Kind kind) {
    int index = freeIndexes.size() > 0 ? freeIndexes.removeLast() : nextIndex++;
    if (index == byIndex.length) {
      byIndex = Arrays.copyOf(byIndex, index * 2);
    }
    ChannelState channel = new ChannelState(index, kind);
    byIndex[index] = channel;
    return channel;
  }

  public ChannelState createShared(@Nullable Partition partition) {
    ChannelState channel = create(ChannelState.Kind.SHARED);
    channel.partition = partition;
    return channel;
  }

  /** The channel in which a partition's actors and connections start. */
  public ChannelState global(@Nullable Partition partition) {
    if (partition == null) {
      return global;
    }
    partition.checkOpen();
    return partition.getOrCreate(GLOBAL, () -> createShared(partition));
  }

  /** Empties a channel, and forgets it once its subscribers have been told. */
  public void close(ChannelState channel) {
    for (ActorRecord record : channel.occupants()) {
      if (record.parent() == null) {
        remove(record, channel);
      }
    }
    channel.subscriptions.forEach(Subscription::end);
    channel.endsWhenIdle = true;
    sweepLater(channel);
  }

  public Subscription subscribe(Remote peer, ChannelState channel) {
    peer.checkMaySee(channel.partition);
    Subscription subscription = peer.subscriptionsByChannel.get(channel.id);
    if (subscription == null) {
      subscription = new Subscription(peer, channel);
      peer.subscriptionsByChannel.put(channel.id, subscription);
      peer.subscriptions.add(subscription);
      peer.unsteady.add(subscription);
      channel.subscriptions.add(subscription);
      peer.mayBackfill = true;
    }
    subscription.keep();
    return subscription;
  }

  /** Drops a subscription without telling the peer. The caller takes it off the peer's list. */
  public void drop(Subscription subscription) {
    if (subscription.backfill != null) {
      subscription.backfill.end();
    }
    subscription.filled();
    subscription.peer.subscriptionsByChannel.remove(subscription.channel.id, subscription);
    subscription.channel.subscriptions.remove(subscription);
    sweepLater(subscription.channel);
  }

  /** Puts a root actor and its descendants in a shared channel, unless another server sends it. */
  public void add(ActorRecord root, ChannelState channel) {
    if (root.slotIn(channel) == null && !root.isFromPartner()) {
      if (root.partition() != channel.partition) {
        bringIn(root, channel.partition);
      }
      root.slots = new ChannelSlot(channel, root.slots);
      align(root);
    }
  }

  public void remove(ActorRecord root, ChannelState channel) {
    ChannelSlot slot = root.slotIn(channel);
    if (slot != null) {
      unlink(root, slot);
      align(root);
    }
  }

  public void replace(ActorRecord root, ChannelState from, ChannelState to) {
    add(root, to);
    if (from != to) {
      remove(root, from);
    }
  }

  /** Leaves a root actor in one shared channel alone. */
  public void move(ActorRecord root, ChannelState to) {
    add(root, to);
    for (ChannelSlot slot = root.slots; slot != null; slot = slot.next) {
      if (slot.channel.isShared() && slot.channel != to) {
        unlink(root, slot);
      }
    }
    align(root);
  }

  /** Puts an actor, without its children, in a channel for delegation. */
  public void addAlone(ActorRecord record, ChannelState channel) {
    ChannelSlot slot = new ChannelSlot(channel, record.slots);
    record.slots = slot;
    setVisible(record, slot, true);
    noteOnlySlot(record);
  }

  public void removeAlone(ActorRecord record, @Nullable ChannelState channel) {
    ChannelSlot slot = channel == null ? null : record.slotIn(channel);
    if (slot != null) {
      unlink(record, slot);
      noteOnlySlot(record);
    }
  }

  /** Whether this world writes any actor whose home is another. */
  public boolean writesForOthers() {
    return inHomeChannels > 0;
  }

  /** Hides a single actor, whatever its class and the property that holds it allow. */
  public void setSecrecy(ActorRecord record, @Nullable Condition secrecy) {
    env.checkNotDiffing();
    if (record.secrecy() != secrecy) {
      record.relations().secrecy = secrecy;
      align(record);
      // A relay learns who may see an actor as it enters.
      reenter(record);
    }
  }

  /** Has an actor sent whole again. Peers learn an actor's parent only as it enters. */
  public void reenter(ActorRecord record) {
    for (ChannelSlot slot = record.slots; slot != null; slot = slot.next) {
      if (slot.isShown() && !slot.channel.kind.isForDelegation()) {
        setShown(record, slot, false);
        setShown(record, slot, true);
      }
    }
    noteOnlySlot(record);
  }

  /** Has the next send decide anew from whom an actor is hidden. */
  public void refilter(ActorRecord record) {
    for (ChannelSlot slot = record.slots; slot != null; slot = slot.next) {
      if (slot.isShown()) {
        slot.channel.stampChange(slot.index, context.stamp);
        slot.channel.membersStamp = context.stamp;
      }
    }
  }

  /** Makes the slots of an actor and its descendants agree with their parents and owners. */
  public void align(ActorRecord top) {
    for (ActorRecord record : top.family()) {
      ActorRecord parent = record.parent();
      if (parent != null) {
        record.setOwner(parent.owner());
        Actors.setPartition(record, parent.partition());
        for (ChannelSlot slot = parent.slots; slot != null; slot = slot.next) {
          if (slot.channel.isShared() && record.slotIn(slot.channel) == null) {
            record.slots = new ChannelSlot(slot.channel, record.slots);
          }
        }
      }
      if (record.owner() != null && record.slotIn(record.owner().privateChannel) == null) {
        record.slots = new ChannelSlot(record.owner().privateChannel, record.slots);
      }
      for (ChannelSlot slot = record.slots; slot != null; slot = slot.next) {
        if (belongs(record, slot.channel)) {
          setVisible(record, slot, isVisible(record, slot.channel));
        } else {
          unlink(record, slot);
        }
      }
      noteOnlySlot(record);
    }
  }

  public void removeFromAll(ActorRecord record) {
    for (ChannelSlot slot = record.slots; slot != null; slot = slot.next) {
      vacate(record, slot);
    }
    record.slots = null;
  }

  /** Visits the actors that have left any channel after a stamp, while it had a subscriber. */
  public void forEachLeaver(int since, Consumer<ActorRecord> visitor) {
    for (ChannelState channel : toSweep) {
      for (int i = channel.firstLeaveAfter(since); i < channel.leaves.size(); i++) {
        visitor.accept(channel.leaves.get(i).record());
      }
    }
  }

  /** Drops the leaves that everyone has been sent, and forgets the channels that are done with. */
  public void sweep() {
    int kept = 0;
    for (int i = 0; i < toSweep.size(); i++) {
      ChannelState channel = toSweep.get(i);
      channel.trimLeaves();
      if (!channel.leaves.isEmpty()) {
        toSweep.set(kept++, channel);
        continue;
      }
      channel.awaitsSweep = false;
      boolean isIdle = channel.isEmpty() && channel.subscriptions.isEmpty();
      if (channel.endsWhenIdle && isIdle && byIndex[channel.index] == channel) {
        byIndex[channel.index] = null;
        freeIndexes.add(channel.index);
        if (channel.origin != null) {
          channel.origin.forgotten();
        }
      }
    }
    while (toSweep.size() > kept) {
      toSweep.remove(toSweep.size() - 1);
    }
  }

  public void age(int by) {
    Arrays.stream(byIndex).filter(Objects::nonNull).forEach(channel -> channel.age(by));
  }

  /** Only a client's own actor can come into a partition, and only into that client's. */
  private void bringIn(ActorRecord root, @Nullable Partition partition) {
    Remote source = root.isDelegated ? null : root.source();
    if (source != null
        && source.partition == partition
        && root.partition() == null
        && root.slots == null) {
      Actors.setPartition(root, partition);
      // They may still refer to the actors of the partition where the client was before.
      for (ActorRecord record : root.family()) {
        if (record.replica != null) {
          actors.queue(record, record.replica);
          record.replica.rewritesReferences = true;
        }
      }
    }
    root.checkIsIn(partition);
  }

  private void sweepLater(ChannelState channel) {
    if (!channel.awaitsSweep) {
      channel.awaitsSweep = true;
      toSweep.add(channel);
    }
  }

  private static boolean belongs(ActorRecord record, ChannelState channel) {
    return switch (channel.kind) {
      case SHARED -> record.parent() == null || record.parent().slotIn(channel) != null;
      case PRIVATE -> record.owner() != null && record.owner().privateChannel == channel;
      case AUTHORITY, HOME -> true;
    };
  }

  /** A child is seen only where its parent is. */
  private boolean isVisible(ActorRecord record, ChannelState channel) {
    ChannelSlot ofParent = record.parent() == null ? null : record.parent().slotIn(channel);
    return env.isolation == null
        && (ofParent == null || ofParent.isShown())
        && lets(record.model().condition, channel)
        && lets(record.audience(), channel);
  }

  private static boolean lets(@Nullable Condition condition, ChannelState channel) {
    return condition != Condition.SERVER_ONLY
        && (condition != Condition.OWNER_ONLY || !channel.isShared());
  }

  private void vacate(ActorRecord record, ChannelSlot slot) {
    setShown(record, slot, false);
    slot.channel.setUnseen(record, false);
    sweepLater(slot.channel);
  }

  private void setVisible(ActorRecord record, ChannelSlot slot, boolean visible) {
    setShown(record, slot, visible);
    slot.channel.setUnseen(record, !visible);
  }

  private void setShown(ActorRecord record, ChannelSlot slot, boolean visible) {
    if (visible && !slot.isShown()) {
      slot.index = slot.channel.enter(record, context.stamp);
      inHomeChannels += slot.channel.kind == ChannelState.Kind.HOME ? 1 : 0;
    } else if (!visible && slot.isShown()) {
      slot.channel.leave(slot.index, context.stamp);
      slot.index = ChannelSlot.HIDDEN;
      inHomeChannels -= slot.channel.kind == ChannelState.Kind.HOME ? 1 : 0;
      sweepLater(slot.channel);
    }
  }

  /** Leaves {@code slot.next} as it is, so that a walk over the slots can go on. */
  private void unlink(ActorRecord record, ChannelSlot slot) {
    vacate(record, slot);
    if (record.slots == slot) {
      record.slots = slot.next;
    }
    for (ChannelSlot other = record.slots; other != null; other = other.next) {
      if (other.next == slot) {
        other.next = slot.next;
      }
    }
  }

  /** Most actors are in one shared channel, and their rows then say which. */
  private void noteOnlySlot(ActorRecord record) {
    actors.queueIfSteady(record);
    ChannelSlot slot = record.slots;
    if (slot != null && slot.next == null && slot.isShown() && slot.channel.isShared()) {
      record.table.setOnlySlot(record.row, slot.channel.index, slot.index);
    } else {
      record.table.setOnlySlot(record.row, 0, 0);
    }
  }
}
