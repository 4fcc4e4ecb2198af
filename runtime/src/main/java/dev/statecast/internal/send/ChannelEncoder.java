package dev.statecast.internal.send;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.encoding.Encodings;
import dev.statecast.internal.encoding.Journals;
import dev.statecast.internal.encoding.StateEncoding;
import dev.statecast.internal.encoding.StateWriter;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.schema.WireNumbers.UpdateField;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Subscription;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireWriter;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Encodes what has changed in a channel since a stamp: the leaves, the whole of each actor that
 * entered, and the changed properties of the others. It serves the next frame, a subscriber that is
 * behind, and a late joiner (since 0) alike.
 */
final class ChannelEncoder {
  /** As {@code valuesSince}: the subscription's interval has not passed, so only members count. */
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

  /** By the version of their encoding. */
  private final StateWriter[] writers;

  /** That of the update being written. */
  private StateEncoding encoding;

  ChannelEncoder(Encodings encodings, Journals journals) {
    this.journals = journals;
    encoding = encodings.all[0];
    writers = new StateWriter[encodings.offeredVersion + 1];
    Arrays.setAll(writers, version -> encodings.choose(version).newWriter());
  }

  /** Writes one update of a frame, or nothing if nothing has changed. */
  void encode(
      WireWriter out,
      ChannelState channel,
      int membersSince,
      int valuesSince,
      StateEncoding wanted) {
    encoding = wanted;
    boolean journaled = journals.hasAllAfter(valuesSince, channel, encoding);
    if (journaled && channel.membersStamp <= membersSince) {
      writeJournalAlone(out, channel);
      return;
    }
    int before = out.size();
    int update = begin(out, channel, membersSince, null);
    int beforeData = out.size();
    int data = out.beginField(encoding.field);
    int since = valuesSince;
    if (journaled) {
      appendJournal(out, channel);
      since = NOT_DUE;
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
    end(out, before, update, endData(out, beforeData, data));
  }

  /** Writes the update of a subscriber from whom some members are hidden, or were. */
  void encodeFiltered(
      WireWriter out,
      Subscription subscription,
      BitSet hidden,
      int valuesSince,
      StateEncoding wanted) {
    encoding = wanted;
    ChannelState channel = subscription.channel;
    int membersSince = subscription.membersSince;
    int before = out.size();
    int update = begin(out, channel, membersSince, subscription.hidden);
    int beforeData = out.size();
    int data = out.beginField(encoding.field);
    flipped.clear();
    if (subscription.hasStarted()) {
      flipped.or(hidden);
    }
    if (subscription.hidden != null) {
      flipped.xor(subscription.hidden);
    }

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
    // A backfill hides no secret, and a packed state of an actor that is not there is passed over.
    boolean journaled =
        subscription.backfill != null
            && encoding.isColumnar
            && journals.hasAllAfter(valuesSince, channel, encoding);
    int after = Math.min(membersSince, valuesSince);
    int end =
        (journaled ? channel.membersStamp : channel.changedStamp) > after ? channel.slotCount() : 0;
    for (int slot = channel.changes.next(0, end, after);
        slot < end;
        slot = channel.changes.next(hidden.nextClearBit(slot + 1), end, after)) {
      boolean isNew = channel.enteredStamp(slot) > membersSince;
      if (!hidden.get(slot)
          && (isNew || (valuesSince != NOT_DUE && !journaled && !flipped.get(slot)))) {
        writeMember(out, channel, slot, isNew ? 0 : valuesSince);
      }
    }
    end(out, before, update, endData(out, beforeData, data));
    if (journaled) {
      // After the whole states, since a change needs something to apply to.
      writeJournalAlone(out, channel);
    }
  }

  /** Writes the update in which everything that a subscriber was sent leaves. */
  void encodeEnd(WireWriter out, Subscription subscription) {
    ChannelState channel = subscription.channel;
    BitSet hidden = subscription.hidden;
    int before = out.size();
    int update = begin(out, channel, subscription.membersSince, hidden);
    for (int slot = 0; slot < channel.slotCount(); slot++) {
      ActorRecord member = channel.member(slot);
      if (member != null
          && channel.enteredStamp(slot) <= subscription.membersSince
          && (hidden == null || !hidden.get(slot))) {
        left.add(member.netId);
      }
    }
    end(out, before, update, false);
  }

  /** The usual frame. Its lengths are known beforehand, so its bytes need not move to make room. */
  private void writeJournalAlone(WireWriter out, ChannelState channel) {
    WireWriter journal = encoding.journalOf(channel).changes;
    if (journal.size() > 0) {
      out.varint(Tags.of(FrameField.UPDATES, Tags.DELIMITED));
      out.varint(
          2
              + WireWriter.varintLength(channel.id)
              + WireWriter.varintLength(journal.size())
              + journal.size());
      out.varintField(UpdateField.CHANNEL, channel.id);
      out.varint(Tags.of(encoding.field, Tags.DELIMITED));
      out.varint(journal.size());
      appendJournal(out, channel);
    }
  }

  private void appendJournal(WireWriter out, ChannelState channel) {
    WireWriter journal = encoding.journalOf(channel).changes;
    out.raw(journal.array(), 0, journal.size());
  }

  private boolean endData(WireWriter out, int beforeData, int data) {
    writers[encoding.version].finish(out);
    boolean hasData = out.size() > data;
    if (hasData) {
      out.end(data);
    } else {
      out.truncate(beforeData);
    }
    return hasData;
  }

  private int begin(
      WireWriter out, ChannelState channel, int membersSince, @Nullable BitSet hidden) {
    left.truncate(0);
    destroyed.truncate(0);
    entered.truncate(0);
    enteredClasses.truncate(0);
    children.truncate(0);
    parents.truncate(0);
    ownerOnly.truncate(0);
    for (int i = channel.firstLeaveAfter(membersSince); i < channel.leaves.size(); i++) {
      ChannelState.Leave leave = channel.leaves.get(i);
      if (leave.entered() <= membersSince && (hidden == null || !hidden.get(leave.slot()))) {
        (leave.record().destroyed ? destroyed : left).add(leave.record().netId);
      }
    }
    int update = out.beginField(FrameField.UPDATES);
    out.varintField(UpdateField.CHANNEL, channel.id);
    return update;
  }

  private void end(WireWriter out, int before, int update, boolean hasData) {
    if (!hasData && left.size() + destroyed.size() + entered.size() == 0) {
      out.truncate(before);
      return;
    }
    out.packedField(UpdateField.LEFT, left);
    out.packedField(UpdateField.DESTROYED, destroyed);
    out.packedField(UpdateField.ENTERED, entered);
    out.packedField(UpdateField.ENTERED_CLASSES, enteredClasses);
    out.packedField(UpdateField.CHILDREN, children);
    out.packedField(UpdateField.PARENTS, parents);
    out.packedField(UpdateField.OWNER_ONLY, ownerOnly);
    out.end(update);
    entered.release();
    enteredClasses.release();
  }

  /** Since 0, the member enters. */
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
    writers[encoding.version].addActor(
        out, member, after, channel.kind != ChannelState.Kind.SHARED);
  }
}
