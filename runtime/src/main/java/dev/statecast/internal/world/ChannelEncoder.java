package dev.statecast.internal.world;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.LayerEntries;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.schema.WireNumbers.UpdateField;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.ProtobufRows;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireWriter;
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

  private final Engine engine;
  private final IntList left = new IntList();
  private final IntList destroyed = new IntList();
  private final IntList entered = new IntList();
  private final IntList enteredClasses = new IntList();
  private final IntList children = new IntList();
  private final IntList parents = new IntList();
  private final IntList ownerOnly = new IntList();
  private final BitSet flipped = new BitSet();

  private final RunWriter runs;
  private final Entrants entrants;

  /** That of the update being written. */
  private Encoding encoding = Encoding.PROTOBUF;

  ChannelEncoder(Engine engine) {
    runs = new RunWriter(engine.columns);
    entrants = new Entrants(runs);
    this.engine = engine;
  }

  /** Writes one update of a frame, or nothing if nothing has changed. */
  void encode(WireWriter out, Fanout channel, int membersSince, int valuesSince, Encoding wanted) {
    encoding = wanted;
    boolean journaled = isJournaled(channel, valuesSince);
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
  void encodeScreened(WireWriter out, Subscription subscription, BitSet hidden, int valuesSince) {
    encoding = subscription.peer.encoding;
    Fanout channel = subscription.channel;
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
      Entry member = channel.member(slot);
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
            && encoding == Encoding.PACKED
            && isJournaled(channel, valuesSince);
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
    Fanout channel = subscription.channel;
    BitSet hidden = subscription.hidden;
    int before = out.size();
    int update = begin(out, channel, subscription.membersSince, hidden);
    for (int slot = 0; slot < channel.slotCount(); slot++) {
      Entry member = channel.member(slot);
      if (member != null
          && channel.enteredStamp(slot) <= subscription.membersSince
          && (hidden == null || !hidden.get(slot))) {
        left.add(member.netId);
      }
    }
    end(out, before, update, false);
  }

  /** The usual frame. Its lengths are known beforehand, so its bytes need not move to make room. */
  private void writeJournalAlone(WireWriter out, Fanout channel) {
    WireWriter journal = channel.journal.entries(encoding);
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

  private boolean isJournaled(Fanout channel, int valuesSince) {
    return valuesSince == engine.sentStamp
        && channel.journal.holdsAllAfter(valuesSince)
        && channel.journal.has(encoding);
  }

  private void appendJournal(WireWriter out, Fanout channel) {
    WireWriter journal = channel.journal.entries(encoding);
    out.raw(journal.array(), 0, journal.size());
  }

  private boolean endData(WireWriter out, int beforeData, int data) {
    entrants.finish(out);
    runs.finish(out);
    boolean hasData = out.size() > data;
    if (hasData) {
      out.end(data);
    } else {
      out.truncate(beforeData);
    }
    return hasData;
  }

  private int begin(WireWriter out, Fanout channel, int membersSince, @Nullable BitSet hidden) {
    left.truncate(0);
    destroyed.truncate(0);
    entered.truncate(0);
    enteredClasses.truncate(0);
    children.truncate(0);
    parents.truncate(0);
    ownerOnly.truncate(0);
    for (int i = channel.firstLeaveAfter(membersSince); i < channel.leaves.size(); i++) {
      Fanout.Leave leave = channel.leaves.get(i);
      if (leave.entered() <= membersSince && (hidden == null || !hidden.get(leave.slot()))) {
        (leave.entry().destroyed ? destroyed : left).add(leave.entry().netId);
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
  private void writeMember(WireWriter out, Fanout channel, int slot, int since) {
    Entry member = channel.member(slot);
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
    boolean toOwner = channel.kind != Fanout.Kind.SHARED;
    if (since == 0 && !toOwner && encoding == Encoding.PACKED && Entrants.takes(member)) {
      entrants.add(out, member);
      return;
    }
    int after =
        channel.kind == Fanout.Kind.RETURN ? Math.max(since, member.borrowedStamp()) : since;
    LayerView[] views = member.model().views;
    for (int depth = 0; depth < views.length; depth++) {
      LayerView view = views[depth];
      LayerTable table = member.layer(view.layer);
      int row = member.row;
      if (table.latestStamp(row) > after || view.frozenFields.length > 0) {
        if (encoding == Encoding.PACKED) {
          packLayer(out, member.netId, view, table, row, after, toOwner);
        } else {
          writeLayer(out, member.netId, view, table, row, after, toOwner);
        }
      }
    }
  }

  private void packLayer(
      WireWriter out,
      int netId,
      LayerView view,
      LayerTable table,
      int row,
      int since,
      boolean toOwner) {
    Field[] live = toOwner ? view.ownerFields : view.publicFields;
    runs.add(out, view.layer, table, row, netId, live, since);
    if (view.frozenFields.length > 0) {
      Field[] frozen = toOwner ? view.ownerFrozenFields : view.frozenFields;
      runs.add(out, view.layer, table.initial(), row, netId, frozen, since);
    }
  }

  private static void writeLayer(
      WireWriter out,
      int netId,
      LayerView view,
      LayerTable table,
      int row,
      int since,
      boolean toOwner) {
    int before = out.size();
    int start = LayerEntries.begin(out, view.layer, netId);
    int body = out.size();
    ProtobufRows.write(out, table, row, toOwner ? view.ownerFields : view.publicFields, since);
    if (view.frozenFields.length > 0) {
      ProtobufRows.write(
          out, table.initial(), row, toOwner ? view.ownerFrozenFields : view.frozenFields, since);
    }
    if (out.size() == body) {
      out.truncate(before);
    } else {
      LayerEntries.end(out, view.layer, start, body);
    }
  }
}
