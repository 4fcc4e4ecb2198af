package dev.statecast.internal.send;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.encoding.Journals;
import dev.statecast.internal.encoding.StateEncoding;
import dev.statecast.internal.encoding.StateWriter;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.schema.WireNumbers.UpdateField;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Subscription;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.wire.WireWriter;
import java.util.BitSet;

/**
 * Encodes what has changed in a channel since a stamp: the leaves, the whole of each actor that
 * entered, and the changed properties of the others. It serves the next frame, a subscriber that is
 * behind, and a late joiner (since 0) alike.
 */
final class ChannelEncoder {
  /** A {@code valuesSince} for a subscription that is not due: only enters and leaves are sent. */
  static final int NOT_DUE = Integer.MAX_VALUE;

  private final Journals journals;
  private final IntList left = new IntList();
  private final IntList destroyed = new IntList();
  private final IntList entered = new IntList();
  private final IntList enteredClasses = new IntList();
  private final IntList children = new IntList();
  private final IntList parents = new IntList();
  private final IntList ownerOnly = new IntList();
  private final BitSet flipped = new BitSet();
  private final BitSet everySlot = new BitSet();

  /** Of a filtered subscription: the slots for which it gets no deltas. */
  private final BitSet withoutDeltas = new BitSet();

  /** By the index of their encoding. */
  private final StateWriter[] writers;

  private StateWriter writer;

  /** Where the current update and its field of states start, and where their contents do. */
  private int updateStart;

  private int updateContent;
  private int updateBody;
  private int statesStart;
  private int statesContent;

  ChannelEncoder(Journals journals) {
    this.journals = journals;
    writers = journals.encodings.newWriters();
    writer = writers[0];
  }

  /** Writes one update of a frame, or nothing if nothing has changed. */
  void encode(WireWriter out, Subscription to, int valuesSince, StateEncoding encoding) {
    ChannelState channel = to.channel;
    int membersSince = to.membersSince();
    boolean journaled = journals.serves(to.peer, valuesSince, channel, encoding);
    begin(out, to, encoding);
    if (journaled && encoding.isColumnar) {
      journals.deltas.write(out, to);
    }
    beginStates(out, encoding);
    int since = journaled ? NOT_DUE : valuesSince;
    if (journaled && channel.hasWholeChanges) {
      WireWriter journal = journals.of(channel, encoding).changes;
      out.raw(journal.array(), 0, journal.size());
      BitSet missed = channel.unjournaled;
      for (int slot = missed.nextSetBit(0); slot >= 0; slot = missed.nextSetBit(slot + 1)) {
        if (channel.enteredStamp(slot) <= membersSince) {
          writeMember(out, channel, slot, valuesSince);
        }
      }
    }
    if (since != NOT_DUE || channel.membersStamp > membersSince) {
      int after = Math.min(membersSince, since);
      int end = channel.slotCount();
      for (int slot = channel.changes.next(0, end, after);
          slot < end;
          slot = channel.changes.next(slot + 1, end, after)) {
        if (since != NOT_DUE || channel.enteredStamp(slot) > membersSince) {
          writeMember(out, channel, slot, channel.enteredStamp(slot) > membersSince ? 0 : since);
        }
      }
    }
    end(out);
  }

  /** Writes the update of a subscriber from whom some members are hidden, or were. */
  void encodeFiltered(
      WireWriter out, Subscription to, BitSet hidden, int valuesSince, StateEncoding encoding) {
    ChannelState channel = to.channel;
    int membersSince = to.membersSince();
    begin(out, to, encoding);
    // The slots that have become hidden or shown since the last frame.
    flipped.clear();
    if (to.hasStarted()) {
      flipped.or(hidden);
    }
    if (to.hidden != null) {
      flipped.xor(to.hidden);
    }

    boolean hasDeltas = journals.takesDeltas(to, valuesSince, encoding);
    if (hasDeltas) {
      writeFilteredDeltas(out, to, hidden, journals.of(channel, encoding).slots);
    }
    beginStates(out, encoding);
    for (int slot = flipped.nextSetBit(0); slot >= 0; slot = flipped.nextSetBit(slot + 1)) {
      ActorRecord member = channel.member(slot);
      if (member != null && channel.enteredStamp(slot) <= membersSince) {
        if (hidden.get(slot)) {
          left.add(member.netId);
        } else {
          writeMember(out, channel, slot, 0);
        }
      }
    }
    int after = Math.min(membersSince, valuesSince);
    int end = channel.changedStamp > after ? channel.slotCount() : 0;
    if (hasDeltas && channel.membersStamp <= membersSince) {
      // Nothing has entered, and the changes that no deltas stand for are known without a search.
      withoutDeltas.andNot(hidden);
      withoutDeltas.andNot(flipped);
      for (int slot = withoutDeltas.nextSetBit(0);
          slot >= 0;
          slot = withoutDeltas.nextSetBit(slot + 1)) {
        writeMember(out, channel, slot, valuesSince);
      }
      end = 0;
    }
    for (int slot = channel.changes.next(0, end, after);
        slot < end;
        slot = channel.changes.next(hidden.nextClearBit(slot + 1), end, after)) {
      boolean isNew = channel.enteredStamp(slot) > membersSince;
      boolean isOwed = hasDeltas ? withoutDeltas.get(slot) : valuesSince != NOT_DUE;
      if (!hidden.get(slot) && (isNew || (isOwed && !flipped.get(slot)))) {
        writeMember(out, channel, slot, isNew ? 0 : valuesSince);
      }
    }
    end(out);
  }

  /** Writes the update in which everything that a subscriber was sent leaves. */
  void encodeEnd(WireWriter out, Subscription to, StateEncoding encoding) {
    everySlot.clear();
    everySlot.set(0, to.channel.slotCount());
    encodeFiltered(out, to, everySlot, NOT_DUE, encoding);
  }

  /** The journal's whole values cannot be filtered, so a member that has any goes by its stamps. */
  private void writeFilteredDeltas(WireWriter out, Subscription to, BitSet hidden, BitSet whole) {
    withoutDeltas.clear();
    withoutDeltas.or(hidden);
    withoutDeltas.or(flipped);
    withoutDeltas.or(whole);
    withoutDeltas.or(to.channel.unjournaled);
    for (int i = to.channel.firstLeaveAfter(to.membersSince()); i < to.channel.leaves.size(); i++) {
      withoutDeltas.set(to.channel.leaves.get(i).slot());
    }
    journals.deltas.writeAllBut(out, to, withoutDeltas);
  }

  /** Opens an update, and collects the leaves of what was not hidden. */
  private void begin(WireWriter out, Subscription to, StateEncoding encoding) {
    ChannelState channel = to.channel;
    int membersSince = to.membersSince();
    left.truncate(0);
    destroyed.truncate(0);
    entered.truncate(0);
    enteredClasses.truncate(0);
    children.truncate(0);
    parents.truncate(0);
    ownerOnly.truncate(0);
    for (int i = channel.firstLeaveAfter(membersSince); i < channel.leaves.size(); i++) {
      ChannelState.Leave leave = channel.leaves.get(i);
      if (leave.entered() <= membersSince && (to.hidden == null || !to.hidden.get(leave.slot()))) {
        (leave.record().destroyed ? destroyed : left).add(leave.record().netId);
      }
    }
    writer = writers[encoding.index];
    updateStart = out.size();
    updateContent = out.beginField(FrameField.UPDATES);
    out.varintField(UpdateField.CHANNEL, channel.id);
    updateBody = out.size();
  }

  private void beginStates(WireWriter out, StateEncoding encoding) {
    statesStart = out.size();
    statesContent = out.beginField(encoding.field);
  }

  /** Closes the update. It is taken out again if it is empty, and so is its field of states. */
  private void end(WireWriter out) {
    writer.finish(out);
    if (out.size() > statesContent) {
      out.end(statesContent);
    } else if (statesStart > updateBody || left.size() + destroyed.size() + entered.size() > 0) {
      out.truncate(statesStart);
    } else {
      out.truncate(updateStart);
      return;
    }
    out.packedField(UpdateField.LEFT, left);
    out.packedField(UpdateField.DESTROYED, destroyed);
    out.packedField(UpdateField.ENTERED, entered);
    out.packedField(UpdateField.ENTERED_CLASSES, enteredClasses);
    out.packedField(UpdateField.CHILDREN, children);
    out.packedField(UpdateField.PARENTS, parents);
    out.packedField(UpdateField.OWNER_ONLY, ownerOnly);
    out.end(updateContent);
    entered.release();
    enteredClasses.release();
  }

  /** Writes a member's changes since a stamp. With the stamp 0 it enters, and is written whole. */
  private void writeMember(WireWriter out, ChannelState channel, int slot, int since) {
    ActorRecord member = channel.member(slot);
    if (member == null) {
      return;
    }
    if (since == 0) {
      entered.add(member.netId);
      enteredClasses.add(member.model().number);
      if (member.parent() != null) {
        children.add(member.netId);
        parents.add(member.parent().netId);
      }
      if (member.audience() == Condition.OWNER_ONLY) {
        ownerOnly.add(member.netId);
      }
    }
    int after =
        channel.kind == ChannelState.Kind.HOME ? Math.max(since, member.homeStamp()) : since;
    writer.addActor(out, member, after, channel.kind != ChannelState.Kind.SHARED);
  }
}
