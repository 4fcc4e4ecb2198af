package dev.statecast.internal.world;

import dev.statecast.internal.util.Growth;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.value.Stamps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The replicating core of a channel: its members, the stamp at which each entered or left, which
 * have changed, and who subscribes.
 */
public final class Fanout {
  /** The id of each connection's own channel, which holds the whole of each actor that it owns. */
  static final int PRIVATE_ID = 0;

  static final int GLOBAL_ID = 1;

  /** The ids of the channels in which authority goes to a peer, and in which its changes return. */
  static final int LOAN_ID = 2;

  static final int RETURN_ID = 3;
  static final int FIRST_FREE_ID = 4;

  /** What decides a channel's members. */
  enum Kind {
    /** The game puts actors in, and their children follow. */
    SHARED,
    /** It holds what one connection owns. */
    PRIVATE,
    /** It holds what has been handed to one connection, and sends each actor once. */
    LOAN,
    /** It holds what one connection has handed to this world. */
    RETURN;

    boolean isForLoans() {
      return this == LOAN || this == RETURN;
    }
  }

  /** An actor that was a member from one stamp to another. */
  record Leave(Entry entry, int slot, int entered, int left) {}

  final int id;

  /** Its place among the world's channels, from 1. */
  final int index;

  final Kind kind;
  final SlotStamps changes = new SlotStamps();
  final Journal journal = new Journal();
  final List<Subscription> subscriptions = new ArrayList<>();

  final List<Backfill> backfills = new ArrayList<>();

  /** Oldest first; kept until every subscriber has been told. */
  final List<Leave> leaves = new ArrayList<>();

  /** What has been encoded in the current send, for other subscribers at the same point. */
  private final SharedUpdates sharedPacked = new SharedUpdates();

  private final SharedUpdates sharedProtobuf = new SharedUpdates();

  /** The stamp of the last enter or leave, and of the last change of any kind. */
  int membersStamp;

  int changedStamp;

  /** The last tick in which a subscriber asked for the journal. */
  long journalTick;

  double priority = 1;

  /** Set if it is the core of a named channel. */
  @Nullable String name;

  /** The square of a grid that it is, if any. */
  @Nullable Cell cell;

  /** Whether it is forgotten once it has no actor and no subscriber. */
  boolean endsWhenIdle;

  /** Whether the next sweep looks at it. */
  boolean awaitsSweep;

  /** The actors that are in it but may not be seen through it. */
  private @Nullable Set<Entry> unseen;

  private @Nullable Entry[] members = new Entry[0];
  private int[] entered = new int[0];
  private final IntList freeSlots = new IntList();
  private int slotCount;

  Fanout(int id, int index, Kind kind) {
    this.index = index;
    this.id = id;
    this.kind = kind;
  }

  /** Whether the channel with this id carries what only an owner or an authority may see. */
  static boolean isForOnePeer(int id) {
    return id == PRIVATE_ID || id == LOAN_ID || id == RETURN_ID;
  }

  SharedUpdates shared(Encoding encoding) {
    return encoding == Encoding.PACKED ? sharedPacked : sharedProtobuf;
  }

  /** Slots run from 0 to this; some may be empty. */
  int slotCount() {
    return slotCount;
  }

  int memberCount() {
    return slotCount - freeSlots.size();
  }

  @Nullable Entry member(int slot) {
    return members[slot];
  }

  int enteredStamp(int slot) {
    return entered[slot];
  }

  /** Its members and the actors that are in it unseen. A copy. */
  List<Entry> seated() {
    List<Entry> all = new ArrayList<>(unseen == null ? List.of() : unseen);
    for (int slot = 0; slot < slotCount; slot++) {
      Entry member = members[slot];
      if (member != null) {
        all.add(member);
      }
    }
    return all;
  }

  boolean isEmpty() {
    return memberCount() == 0 && (unseen == null || unseen.isEmpty());
  }

  boolean isIdle() {
    return isEmpty() && subscriptions.isEmpty();
  }

  void setUnseen(Entry entry, boolean isUnseen) {
    if (isUnseen) {
      unseen = unseen == null ? new LinkedHashSet<>() : unseen;
      unseen.add(entry);
    } else if (unseen != null) {
      unseen.remove(entry);
    }
  }

  /** Adds a member and returns its slot. */
  int enter(Entry entry, int stamp) {
    int slot = freeSlots.size() > 0 ? freeSlots.removeLast() : slotCount++;
    if (slot == members.length) {
      int capacity = Growth.after(slot, 4);
      members = Arrays.copyOf(members, capacity);
      entered = Arrays.copyOf(entered, capacity);
      changes.reserve(capacity);
    }
    members[slot] = entry;
    entered[slot] = stamp;
    membersStamp = stamp;
    stampChange(slot, stamp);
    return slot;
  }

  void leave(int slot, int stamp) {
    if (entered[slot] < stamp && !subscriptions.isEmpty()) {
      leaves.add(new Leave(Objects.requireNonNull(members[slot]), slot, entered[slot], stamp));
    }
    for (int i = 0; i < backfills.size(); i++) {
      backfills.get(i).forget(slot);
    }
    members[slot] = null;
    freeSlots.add(slot);

    membersStamp = stamp;
    changedStamp = stamp;
  }

  /** Notes a change that is not in the journal. */
  void noteChange(int slot, int stamp) {
    stampChange(slot, stamp);
    journal.abandon();
  }

  void stampChange(int slot, int stamp) {
    changedStamp = stamp;
    changes.set(slot, stamp);
  }

  /** The index of the first leave after a stamp. */
  int firstLeaveAfter(int stamp) {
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
        oldest = Math.min(oldest, subscription.membersSince);
      }
    }
    if (!leaves.isEmpty() && leaves.get(0).left() <= oldest) {
      leaves.subList(0, firstLeaveAfter(oldest)).clear();
    }
  }

  void age(int by) {
    Stamps.age(entered, by);
    changes.age(by);
    journal.abandon();
    leaves.replaceAll(
        leave ->
            new Leave(
                leave.entry(),
                leave.slot(),
                Stamps.aged(leave.entered(), by),
                Stamps.aged(leave.left(), by)));
    membersStamp = Stamps.aged(membersStamp, by);
    changedStamp = Stamps.aged(changedStamp, by);
  }
}
