package dev.statecast.internal.state;

import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.util.Growth;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.value.Stamps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A channel's members, when each entered, left or changed, and its subscribers. */
public final class ChannelState extends Attachments {
  /** The id of each connection's own channel, which holds the whole of each actor that it owns. */
  public static final int PRIVATE_ID = 0;

  public static final int GLOBAL_ID = 1;

  /** The ids of the channels of the kinds {@link Kind#AUTHORITY} and {@link Kind#HOME}. */
  public static final int AUTHORITY_ID = 2;

  public static final int HOME_ID = 3;
  public static final int FIRST_FREE_ID = 4;

  /** A connection's own actors go before other channels that have waited as long. */
  private static final double PRIVATE_PRIORITY = 10;

  /** What has made a shared channel, such as a channel that the game has named. */
  public interface Origin {
    /** The channel has become idle, and is gone. */
    default void forgotten() {}
  }

  /** What decides a channel's members. */
  public enum Kind {
    /** The game puts actors in, and their children follow. */
    SHARED,
    /** It holds what one connection owns. */
    PRIVATE,
    /** It holds what one connection is to be the authority of, and sends each actor once. */
    AUTHORITY,
    /** It holds the actors whose home is one connection, and carries their changes there. */
    HOME;

    public boolean isForDelegation() {
      return this == AUTHORITY || this == HOME;
    }
  }

  /** An actor that was a member from one stamp to another. */
  public record Leave(ActorRecord record, int slot, int entered, int left) {}

  public final int id;

  /** Its place among the world's channels, from 1. Unlike the id, no other channel has it. */
  public final int index;

  public final Kind kind;
  public final SlotStamps changes = new SlotStamps();
  public final List<Subscription> subscriptions = new ArrayList<>();

  /** How many subscribers are being shown it over several frames, to keep the ticks short. */
  int spreadBackfills;

  /** Oldest first; kept until every subscriber has been told. */
  public final List<Leave> leaves = new ArrayList<>();

  /** The stamp of the last enter or leave, and of the last change of any kind. */
  public int membersStamp;

  public int changedStamp;

  /** The send since which its journals have been kept, or 0 if they are of no use. */
  public int journalStart;

  /** As bits, the encodings that have a journal now, and those that are to have one next. */
  public int journalEncodings;

  public int wantedEncodings;

  /** The slots that have had a change since then which is not in the journals. */
  public final BitSet unjournaled = new BitSet(0);

  /** False while that and its journals are empty, so that a send need not look at them. */
  public boolean hasWholeChanges;

  public double priority;

  public @Nullable Origin origin;
  public @Nullable Partition partition;

  /** Whether it is forgotten once it has no actor and no subscriber. */
  public boolean endsWhenIdle;

  /** Whether the next sweep looks at it. */
  boolean awaitsSweep;

  /** The actors that are in it but may not be seen through it. */
  private @Nullable Set<ActorRecord> unseen;

  private @Nullable ActorRecord[] members = new ActorRecord[0];
  private int[] entered = new int[0];
  private final IntList freeSlots = new IntList();
  private int slotCount;

  ChannelState(int index, Kind kind) {
    this.index = index;
    id =
        switch (kind) {
          case SHARED -> index;
          case PRIVATE -> PRIVATE_ID;
          case AUTHORITY -> AUTHORITY_ID;
          case HOME -> HOME_ID;
        };
    this.kind = kind;
    priority = kind == Kind.SHARED ? 1 : PRIVATE_PRIORITY;
  }

  public static double checkPriority(double priority) {
    if (!(priority > 0) || Double.isInfinite(priority)) {
      throw new IllegalArgumentException("a priority must be above 0 and finite, not " + priority);
    }
    return priority;
  }

  /** Whether the channel with this id carries what only an owner or an authority may see. */
  public static boolean isForOnePeer(int id) {
    return id == PRIVATE_ID || id == AUTHORITY_ID || id == HOME_ID;
  }

  public boolean isShared() {
    return kind == Kind.SHARED;
  }

  /** Slots run from 0 to this; some may be empty. */
  public int slotCount() {
    return slotCount;
  }

  public int memberCount() {
    return slotCount - freeSlots.size();
  }

  public @Nullable ActorRecord member(int slot) {
    return members[slot];
  }

  public int enteredStamp(int slot) {
    return entered[slot];
  }

  /** The first slot from {@code from} on whose member entered after a stamp, or else -1. */
  public int nextEntered(int from, int since) {
    int end = membersStamp > since ? slotCount : 0;
    for (int slot = changes.next(from, end, since);
        slot < end;
        slot = changes.next(slot + 1, end, since)) {
      if (entered[slot] > since && members[slot] != null) {
        return slot;
      }
    }
    return -1;
  }

  public boolean hasEnteredAfter(int stamp, int slot) {
    return membersStamp > stamp && entered[slot] > stamp;
  }

  /** Its members and the actors that are in it unseen. A copy. */
  public List<ActorRecord> occupants() {
    List<ActorRecord> all = new ArrayList<>(unseen == null ? List.of() : unseen);
    for (int slot = 0; slot < slotCount; slot++) {
      if (members[slot] != null) {
        all.add(members[slot]);
      }
    }
    return all;
  }

  public boolean isEmpty() {
    return memberCount() == 0 && (unseen == null || unseen.isEmpty());
  }

  void setUnseen(ActorRecord record, boolean isUnseen) {
    if (isUnseen) {
      unseen = unseen == null ? new LinkedHashSet<>() : unseen;
      unseen.add(record);
    } else if (unseen != null) {
      unseen.remove(record);
    }
  }

  /** Makes room for so many more slots. */
  public void reserve(int count) {
    if (slotCount + count > members.length) {
      int capacity = Growth.after(members.length, Math.max(4, slotCount + count));
      members = Arrays.copyOf(members, capacity);
      entered = Arrays.copyOf(entered, capacity);
      changes.reserve(capacity);
    }
  }

  /** Adds a member and returns its slot. */
  int enter(ActorRecord record, int stamp) {
    int slot = freeSlots.size() > 0 ? freeSlots.removeLast() : slotCount++;
    reserve(0);
    members[slot] = record;
    entered[slot] = stamp;
    membersStamp = stamp;
    stampChange(slot, stamp);
    return slot;
  }

  void leave(int slot, int stamp) {
    if (entered[slot] < stamp && !subscriptions.isEmpty()) {
      leaves.add(new Leave(Objects.requireNonNull(members[slot]), slot, entered[slot], stamp));
    }
    members[slot] = null;
    freeSlots.add(slot);
    membersStamp = stamp;
    changedStamp = stamp;
  }

  /** Notes a change that is not in the journal. */
  public void noteChange(int slot, int stamp) {
    stampChange(slot, stamp);
    unjournaled.set(slot);
    hasWholeChanges = true;
  }

  public void stampChange(int slot, int stamp) {
    changedStamp = stamp;
    changes.set(slot, stamp);
  }

  /** The index of the first leave after a stamp. */
  public int firstLeaveAfter(int stamp) {
    int index = leaves.size();
    while (index > 0 && leaves.get(index - 1).left() > stamp) {
      index--;
    }
    return index;
  }

  /** Drops the leaves that every subscriber has been sent. */
  void trimLeaves() {
    int oldest = Integer.MAX_VALUE;
    for (int i = 0; i < subscriptions.size(); i++) {
      Subscription subscription = subscriptions.get(i);
      if (subscription.hasStarted()) {
        oldest = Math.min(oldest, subscription.membersSince());
      }
    }
    if (!leaves.isEmpty() && leaves.get(0).left() <= oldest) {
      leaves.subList(0, firstLeaveAfter(oldest)).clear();
    }
  }

  void age(int by) {
    Stamps.age(entered, by);
    changes.age(by);
    journalStart = 0;
    leaves.replaceAll(
        it -> new Leave(it.record, it.slot, Stamps.aged(it.entered, by), Stamps.aged(it.left, by)));
    membersStamp = Stamps.aged(membersStamp, by);
    changedStamp = Stamps.aged(changedStamp, by);
  }
}
