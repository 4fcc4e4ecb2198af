package dev.statecast.internal.encoding;

import static com.google.protobuf.CodedOutputStream.encodeZigZag32;

import dev.statecast.NetId;
import dev.statecast.internal.schema.WireNumbers.UpdateField;
import dev.statecast.internal.util.Growth;
import dev.statecast.internal.wire.BitWriter;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireWriter;
import org.jspecify.annotations.Nullable;

/**
 * Writes one channel's deltas. For each column it takes the shortest way to name the actors: as a
 * list, or as an edit of the column before or of the same column in the last deltas. Where actors
 * keep their heading, it writes only how their deltas differ from the last.
 */
final class DeltaWriter {
  // How a column names its actors.
  static final int LISTED = 0;
  static final int FROM_COLUMN_BEFORE = 1;
  static final int FROM_LAST_DELTAS = 2;
  static final int NAMING_BITS = 2;

  static final int COUNTER_BITS = BitWriter.lengthOf(NetId.MAX_COUNTER);

  /** So many actors are looked up to learn whether another column is worth comparing with. */
  private static final int SAMPLES = 8;

  private static final int HEADING_SAMPLES = 16;

  /** What a list's count, code and first NetId take, about. */
  private static final int LIST_BITS = 24;

  /** How one column's actors differ from another's. */
  private static final class Edit {
    /** The places in the other column of those that are not in this one. */
    int[] removed = new int[0];

    int[] added = new int[0];
    int removedCount;
    int addedCount;
    long bits;

    void find(Deltas deltas, int column, Deltas other, int otherColumn) {
      int[] ids = deltas.netIds;
      int[] others = other.netIds;
      int at = deltas.actors(column);
      int end = at + deltas.count(column);
      int otherStart = other.actors(otherColumn);
      int otherAt = otherStart;
      int otherEnd = otherStart + other.count(otherColumn);
      added = Growth.withRoom(added, end - at);
      removed = Growth.withRoom(removed, otherEnd - otherAt);
      addedCount = 0;
      removedCount = 0;
      while (at < end || otherAt < otherEnd) {
        while (at < end && otherAt < otherEnd && ids[at] == others[otherAt]) {
          at++;
          otherAt++;
        }
        if (at < end && (otherAt == otherEnd || ids[at] < others[otherAt])) {
          added[addedCount++] = ids[at++];
        } else if (otherAt < otherEnd) {
          removed[removedCount++] = otherAt++ - otherStart;
        }
      }
      bits = estimate(removed, 0, removedCount) + estimate(added, 0, addedCount);
    }
  }

  private final BitWriter out = new BitWriter();
  private final Edit fromLast = new Edit();
  private final Edit fromBefore = new Edit();
  private int[] values = new int[0];

  /** Writes the field for a channel's columns, from the given one on. */
  void write(WireWriter to, Deltas deltas, int first, @Nullable Deltas last) {
    for (int column = first, before = Deltas.NONE;
        column != Deltas.NONE;
        before = column, column = deltas.next(column)) {
      int classIndex = deltas.classIndex(column);
      boolean isSameClass = before != Deltas.NONE && deltas.classIndex(before) == classIndex;
      int start = out.size();
      out.bit(true);
      out.number(isSameClass ? 0 : classIndex + 1);
      out.number(deltas.number(column) - (isSameClass ? deltas.number(before) + 1 : 0));
      int lastColumn =
          last == null
              ? Deltas.NONE
              : last.find(deltas.channel(column), classIndex, deltas.number(column));
      boolean followsLast = last != null && overlaps(deltas, column, last, lastColumn);
      writeColumn(
          deltas,
          column,
          isSameClass ? before : Deltas.NONE,
          followsLast ? last : null,
          lastColumn);
      deltas.noteBits(column, out.size() - start);
    }
    to.varint(Tags.of(UpdateField.DELTAS, Tags.DELIMITED));
    out.moveTo(to);
  }

  private void writeColumn(
      Deltas deltas, int column, int before, @Nullable Deltas last, int lastColumn) {
    int count = deltas.count(column);
    values = Growth.withRoom(values, count);
    if (before != Deltas.NONE && deltas.sharesActors(column, before)) {
      out.bits(FROM_COLUMN_BEFORE, NAMING_BITS);
      out.number(0);
      out.number(0);
    } else {
      writeActors(deltas, column, before, last, lastColumn);
    }
    boolean isPredicted = last != null && keepsHeading(deltas, column, last, lastColumn);
    int start = deltas.amounts(column);
    if (last != null && isPredicted) {
      deltas.lookUp(column, last, lastColumn, values);
      for (int i = 0; i < count; i++) {
        values[i] = deltas.amounts[start + i] - values[i];
      }
    } else {
      System.arraycopy(deltas.amounts, start, values, 0, count);
    }
    zigZag(values, count);
    out.bit(isPredicted);
    out.list(values, count);
  }

  /** In place, so that the compiler can do many at once. */
  private static void zigZag(int[] values, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = encodeZigZag32(values[i]);
    }
  }

  private void writeActors(
      Deltas deltas, int column, int before, @Nullable Deltas last, int lastColumn) {
    int start = deltas.actors(column);
    int count = deltas.count(column);
    Edit best = null;
    long bits = estimate(deltas.netIds, start, count);
    if (last != null) {
      fromLast.find(deltas, column, last, lastColumn);
      best = fromLast.bits < bits ? fromLast : null;
      bits = Math.min(bits, fromLast.bits);
    }
    if (bits > 0 && overlaps(deltas, column, deltas, before)) {
      fromBefore.find(deltas, column, deltas, before);
      best = fromBefore.bits < bits ? fromBefore : best;
    }
    if (best == null) {
      out.bits(LISTED, NAMING_BITS);
      writeNetIds(deltas.netIds, start, count);
    } else {
      out.bits(best == fromLast ? FROM_LAST_DELTAS : FROM_COLUMN_BEFORE, NAMING_BITS);
      out.number(best.removedCount);
      writeGaps(best.removed, 0, best.removedCount, -1);
      writeNetIds(best.added, 0, best.addedCount);
    }
  }

  /** Whether some of a column's deltas are shorter as differences from their actors' last. */
  private static boolean keepsHeading(Deltas deltas, int column, Deltas last, int lastColumn) {
    int count = deltas.count(column);
    int saved = 0;
    int samples = 0;
    for (int i = 0; i < count; i += 1 + count / HEADING_SAMPLES, samples++) {
      int at = last.indexOf(lastColumn, deltas.netIds[deltas.actors(column) + i]);
      int amount = deltas.amounts[deltas.amounts(column) + i];
      int before = at < 0 ? 0 : last.amounts[last.amounts(lastColumn) + at];
      saved += BitWriter.lengthOf(encodeZigZag32(amount));
      saved -= BitWriter.lengthOf(encodeZigZag32(amount - before));
    }
    // A sample of random moves may save a little by chance.
    return samples == count ? saved > 0 : 2 * saved > samples;
  }

  private void writeNetIds(int[] netIds, int from, int count) {
    out.number(count);
    if (count > 0) {
      out.number(NetId.connectionId(netIds[from]));
      out.bits(NetId.counter(netIds[from]), COUNTER_BITS);
      writeGaps(netIds, from + 1, count - 1, netIds[from]);
    }
  }

  /** Writes rising numbers as how many each skips. */
  private void writeGaps(int[] rising, int from, int count, int before) {
    if (count > 0) {
      values = Growth.withRoom(values, count);
      values[0] = rising[from] - before - 1;
      for (int i = 1; i < count; i++) {
        values[i] = rising[from + i] - rising[from + i - 1] - 1;
      }
      out.list(values, count);
    }
  }

  /** Whether about half or more of a column's actors are in another, which may be none. */
  private static boolean overlaps(Deltas deltas, int column, Deltas other, int otherColumn) {
    if (otherColumn == Deltas.NONE) {
      return false;
    }
    int count = deltas.count(column);
    int lead = 0;
    for (int i = 0; i < count; i += 1 + count / SAMPLES) {
      lead += other.indexOf(otherColumn, deltas.netIds[deltas.actors(column) + i]) < 0 ? -1 : 1;
    }
    return lead >= 0;
  }

  /** About how many bits some rising numbers take as gaps. */
  private static long estimate(int[] rising, int from, int count) {
    if (count == 0) {
      return 0;
    }
    long span = (long) rising[from + count - 1] - rising[from];
    return LIST_BITS + (count - 1L) * (1 + BitWriter.lengthOf((int) (span / count)));
  }
}
