package dev.statecast.internal.encoding;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Baselines;
import dev.statecast.internal.state.ChangedRows;
import dev.statecast.internal.state.ChannelSlot;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.state.Subscription;
import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.util.Growth;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The deltas of the last diff by channel, for the subscribers that hold every value of the last
 * send. It also keeps the deltas before those, on which a subscriber that was sent them can build.
 */
public final class DeltaJournal {
  private static final int NONE = Deltas.NONE;

  /** What a filtered subscription was last sent, which no other shares. */
  private static final Attachments.Key<Deltas> OWN = new Attachments.Key<>();

  private final Environment env;
  private final Channels channels;
  private final StateEncoding encoding;
  private final DeltaWriter writer = new DeltaWriter();
  private final RadixSort sort = new RadixSort();
  private final List<ClassTable> pending = new ArrayList<>();
  private Deltas current = new Deltas();
  private Deltas previous = new Deltas();
  private final Deltas filtered = new Deltas();

  /** Counts the diffs that have had deltas. Negated, it names a filtered part of them. */
  private long serial = 1;

  /** Whether any diff since the last send has had deltas. */
  private boolean hasCurrent;

  /** Beside each current NetId, its actor's slot. */
  private int[] slots = new int[0];

  /** Where the actors that were last placed start, and how many they are. */
  private int placedAt;

  private int placed;

  /** Whether they are those of their column, in its order and in one channel. */
  private boolean isAsFound;

  /** If not: for each its channel, and its place in that column. */
  private int[] channelOf = new int[0];

  private int[] sources = new int[0];

  /** By a channel's index, its first and last current column, plus one. */
  private int[] firsts = new int[0];

  private int[] lasts = new int[0];

  DeltaJournal(Environment env, Channels channels, StateEncoding encoding) {
    this.env = env;
    this.channels = channels;
    this.encoding = encoding;
  }

  /** Takes the deltas out of a batch's changes, as {@link Baselines#advance} does. */
  boolean take(LayerTable layer, ChangedRows changed, long[] whole) {
    Baselines baselines = layer.table.baselines;
    if (!baselines.hasDeltas) {
      baselines.hasDeltas = true;
      pending.add(layer.table);
    }
    return baselines.advance(layer, changed, whole);
  }

  /**
   * Ends a diff, while its rows are still in place. It may not be the first since the last send.
   */
  void finish(boolean isAgain) {
    hasCurrent &= isAgain;
    boolean isFirst = true;
    for (int i = 0; i < pending.size(); i++) {
      ClassTable table = pending.get(i);
      Baselines.Column before = null;
      for (Baselines.Column column : table.baselines.columns) {
        if (column.count == 0) {
          continue;
        } else if (isFirst) {
          restart();
          isFirst = false;
        }
        if (before == null || !column.hasSameRows(before)) {
          place(table, column);
        }
        distribute(table, column);
        before = column;
      }
      for (Baselines.Column column : table.baselines.columns) {
        column.count = 0;
      }
      table.baselines.hasDeltas = false;
    }
    pending.clear();
  }

  /** A client's deltas would make its server remember a frame for it, so it sends none. */
  boolean serves(Remote peer) {
    return !peer.dialled || peer.isPartner;
  }

  /** Names the newest deltas. */
  public long serial() {
    return serial;
  }

  /**
   * Whether a subscriber has been sent its channel's part of the newest deltas, or there is none.
   */
  public boolean areHeldBy(Subscription to) {
    int index = to.channel.index;
    return to.deltasSerial == serial || index >= firsts.length || firsts[index] == 0;
  }

  /** Whether the channel has deltas, and the subscriber has had the ones before. */
  boolean continues(Subscription to) {
    return to.deltasSerial == serial - 1 && first(to.channel) != NONE;
  }

  /** Writes a channel's field of deltas, if it has any. */
  public void write(WireWriter out, Subscription to) {
    if (first(to.channel) != NONE) {
      writer.write(out, current, first(to.channel), continues(to) ? previous : null);
      noteSent(to);
    }
  }

  /** Notes that a subscriber is sent bytes that {@link #write} made for another. */
  void noteSent(Subscription to) {
    if (first(to.channel) != NONE) {
      to.deltasSerial = serial;
    }
  }

  /** As {@link #write}, with nothing of the members in some slots. */
  public void writeAllBut(WireWriter out, Subscription to, BitSet leftOut) {
    filtered.clear();
    int last = NONE;
    for (int column = first(to.channel); column != NONE; column = current.next(column)) {
      int count = current.count(column);
      filtered.reserveNetIds(count);
      filtered.reserveAmounts(count);
      int kept = 0;
      for (int i = 0, from = current.actors(column); i < count; i++) {
        if (!leftOut.get(slots[from + i])) {
          filtered.netIds[filtered.netIdCount + kept] = current.netIds[from + i];
          filtered.amounts[filtered.amountCount + kept++] =
              current.amounts[current.amounts(column) + i];
        }
      }
      if (kept > 0) {
        last =
            filtered.add(
                to.channel.id,
                current.classIndex(column),
                current.number(column),
                filtered.netIdCount,
                kept,
                last);
      }
    }
    if (last != NONE) {
      Deltas own = to.getOrCreate(OWN, Deltas::new);
      writer.write(out, filtered, 0, to.deltasSerial == 1 - serial ? own : null);
      to.deltasSerial = -serial;
      // Not a swap, which would leave each subscription with room for the largest channel.
      own.copyFrom(filtered);
    }
  }

  /** The deltas that a subscriber's part of the current frame is from, if it has any. */
  public @Nullable Deltas sentTo(Subscription to) {
    if (!hasCurrent || Math.abs(to.deltasSerial) != serial) {
      return null;
    }
    return to.deltasSerial > 0 ? current : to.get(OWN);
  }

  private int first(ChannelState channel) {
    return hasCurrent && channel.index < firsts.length ? firsts[channel.index] - 1 : NONE;
  }

  private void restart() {
    for (int column = 0; column < current.columnCount(); column++) {
      firsts[current.channel(column)] = 0;
      lasts[current.channel(column)] = 0;
    }
    Deltas spare = previous;
    previous = current;
    current = spare;
    current.clear();
    serial++;
    hasCurrent = true;
  }

  /** Puts a column's actors after the current ones, once for each channel that wants them. */
  private void place(ClassTable table, Baselines.Column column) {
    reserve(column.count);
    placedAt = current.netIdCount;
    isAsFound = isSimple(table, column);
    placed = isAsFound ? column.count : gather(table, column);
    if (!isAsFound && sort.order(current.netIds, placedAt, channelOf, placed)) {
      sort.apply(current.netIds, placedAt);
      sort.apply(slots, placedAt);
      sort.apply(sources, 0);
      sort.apply(channelOf, 0);
    }
  }

  /** Gives each channel a column of the deltas of the actors that have been placed. */
  private void distribute(ClassTable table, Baselines.Column column) {
    current.reserveAmounts(placed);
    int start = current.amountCount;
    if (isAsFound) {
      System.arraycopy(column.deltas, 0, current.amounts, start, placed);
      addColumn(table.onlyChannel(column.rows[0]), table, column, 0, placed);
      return;
    }
    for (int i = 0; i < placed; i++) {
      current.amounts[start + i] = column.deltas[sources[i]];
    }
    for (int from = 0, to = 0; from < placed; from = to) {
      while (to < placed && channelOf[to] == channelOf[from]) {
        to++;
      }
      addColumn(channelOf[from], table, column, from, to);
    }
  }

  /** Whether one channel takes every delta and the NetIds rise. It has then put those in place. */
  private boolean isSimple(ClassTable table, Baselines.Column column) {
    ChannelState channel = channels.byIndex(table.onlyChannel(column.rows[0]));
    return channel != null
        && channel.membersStamp <= env.sentStamp
        && Journals.isKept(env, env.sentStamp, channel, encoding)
        && table.copyIfRising(column.rows, column.count, current.netIds, slots, placedAt);
  }

  private void addColumn(int channel, ClassTable table, Baselines.Column column, int from, int to) {
    if (channel >= firsts.length) {
      firsts = Arrays.copyOf(firsts, Growth.after(firsts.length, channel + 1));
      lasts = Arrays.copyOf(lasts, firsts.length);
    }
    int added =
        current.add(
            channel,
            table.model.index,
            column.number.index,
            placedAt + from,
            to - from,
            lasts[channel] - 1);
    lasts[channel] = added + 1;
    firsts[channel] = firsts[channel] == 0 ? added + 1 : firsts[channel];
  }

  /** Puts a column's actors in place in the order of their rows, and counts them. */
  private int gather(ClassTable table, Baselines.Column column) {
    int count = 0;
    // The last channel that was seen to take every member's deltas.
    int open = -1;
    for (int i = 0; i < column.count; i++) {
      int row = column.rows[i];
      int only = table.onlyChannel(row);
      if (only != open) {
        ChannelState channel = channels.byIndex(only);
        if (channel == null) {
          count = gatherForAll(table.record(row), i, count);
          reserve(count + column.count - i);
          continue;
        } else if (!takes(channel, table.onlySlot(row))) {
          continue;
        }
        open = channel.membersStamp <= env.sentStamp ? only : open;
      }
      put(count++, table.netId(row), i, only, table.onlySlot(row));
    }
    return count;
  }

  private int gatherForAll(ActorRecord record, int source, int countBefore) {
    int count = countBefore;
    for (ChannelSlot slot = record.slots; slot != null; slot = slot.next) {
      if (slot.isShown() && slot.channel.isShared() && takes(slot.channel, slot.index)) {
        reserve(count + 1);
        put(count++, record.netId, source, slot.channel.index, slot.index);
      }
    }
    return count;
  }

  /** An actor that has just entered is sent whole. */
  private boolean takes(ChannelState channel, int slot) {
    return Journals.isKept(env, env.sentStamp, channel, encoding)
        && !channel.hasEnteredAfter(env.sentStamp, slot);
  }

  private void put(int index, int netId, int source, int channel, int slot) {
    int at = placedAt + index;
    current.netIds[at] = netId;
    sources[index] = source;
    slots[at] = slot;
    channelOf[index] = channel;
  }

  private void reserve(int count) {
    current.reserveNetIds(count);
    if (slots.length < current.netIds.length) {
      slots = Arrays.copyOf(slots, current.netIds.length);
    }
    if (channelOf.length < count) {
      channelOf = Arrays.copyOf(channelOf, Growth.after(channelOf.length, count));
      sources = Arrays.copyOf(sources, channelOf.length);
    }
  }
}
