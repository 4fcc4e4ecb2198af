package dev.statecast.internal.encoding;

import static com.google.protobuf.CodedInputStream.decodeZigZag32;

import dev.statecast.NetId;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.NumberColumn;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.util.Growth;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.PackedColumns;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.BitReader;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;

/**
 * Reads a frame's deltas, and adds them to the replicas' rows. They are decoded from the frame and
 * the sender's last deltas alone, so an actor that is not here is simply passed over.
 */
public final class DeltaReader {
  private static final int NONE = Deltas.NONE;

  /** A peer's last frame that had deltas. */
  private static final Attachments.Key<Deltas> LAST = new Attachments.Key<>();

  private final Environment env;
  private final BitReader in = new BitReader();
  private final DeltaMerger merger;
  private Deltas current = new Deltas();

  /** The current deltas, with those of several channels joined. */
  private Deltas applied = current;

  private int[] removed = new int[0];
  private int[] scratch = new int[0];

  /** Where the NetIds of the column that is being read start. */
  private int actors;

  public DeltaReader(Environment env) {
    this.env = env;
    merger = new DeltaMerger(env.schema.classes);
  }

  /** {@code fields} has the position and the channel of each of a frame's fields of deltas. */
  public void read(Remote sender, WireReader frame, IntList fields, RowSink holders) {
    if (!holders.agreedEncoding().isColumnar || !sender.isTrusted()) {
      throw new MalformedException("deltas come only from a server, in the packed encoding");
    }
    // A value with the new stamp has had its delta, through another channel of this frame.
    env.context.stamp++;
    Deltas last = sender.getOrCreate(LAST, Deltas::new);
    current.clear();
    for (int i = 0; i < fields.size(); i += 2) {
      frame.seek(fields.get(i));
      in.open(frame);
      for (int column = NONE; in.remaining() > 0 && in.bit(); ) {
        column = readColumn(fields.get(i + 1), column, last);
      }
    }
    applied = fields.size() > 2 ? merger.merge(current) : current;
    for (int first = 0, end = 1; first < applied.columnCount(); first = end++) {
      while (end < applied.columnCount()
          && applied.sharesActors(end, first)
          && applied.classIndex(end) == applied.classIndex(first)
          && numberOf(end).layer == numberOf(first).layer) {
        end++;
      }
      apply(first, end, holders);
    }
    sender.set(LAST, current);
    current = last;
  }

  private int readColumn(int channel, int before, Deltas last) {
    int classCode = in.number();
    boolean isSameClass = classCode == 0 && before != NONE;
    int classIndex = isSameClass ? current.classIndex(before) : classCode - 1;
    long number =
        Integer.toUnsignedLong(in.number()) + (isSameClass ? current.number(before) + 1 : 0);
    if (Integer.compareUnsigned(classIndex, env.schema.classes.size()) >= 0
        || number >= env.schema.classes.get(classIndex).numbers.length) {
      throw new MalformedException("deltas name a class or a number that there is not");
    } else if (current.find(channel, classIndex, (int) number) != NONE) {
      throw new MalformedException("a channel has two columns of deltas for one number");
    }
    int lastColumn = last.find(channel, classIndex, (int) number);
    actors = current.netIdCount;
    int count =
        switch (in.bits(DeltaWriter.NAMING_BITS)) {
          case DeltaWriter.LISTED -> readListed();
          case DeltaWriter.FROM_COLUMN_BEFORE -> readEdit(current, isSameClass ? before : NONE);
          case DeltaWriter.FROM_LAST_DELTAS -> readEdit(last, lastColumn);
          default -> throw new MalformedException("deltas name their actors in an unknown way");
        };
    if (count == 0) {
      throw new MalformedException("a column of deltas is empty");
    }
    current.reserveAmounts(count);
    int start = current.amountCount;
    int column = current.add(channel, classIndex, (int) number, actors, count, NONE);
    boolean isPredicted = in.bit();
    int[] amounts = current.amounts;
    in.list(amounts, start, count);
    for (int i = start; i < start + count; i++) {
      amounts[i] = decodeZigZag32(amounts[i]);
    }
    if (isPredicted) {
      scratch = Growth.withRoom(scratch, count);
      current.lookUp(column, last, require(lastColumn), scratch);
      for (int i = 0; i < count; i++) {
        amounts[start + i] += scratch[i];
      }
    }
    return column;
  }

  /** Reads a column's NetIds into the room after the current deltas, and counts them. */
  private int readListed() {
    int count = in.count();
    current.reserveNetIds(count);
    readNetIds(current.netIds, actors, count);
    return count;
  }

  /** As {@link #readListed}, from how they differ from another column's. */
  private int readEdit(Deltas other, int otherColumn) {
    int start = other.actors(require(otherColumn));
    int otherCount = other.count(otherColumn);
    int removedCount = in.count();
    removed = Growth.withRoom(removed, removedCount);
    if (readGaps(removed, 0, removedCount, -1) >= otherCount) {
      throw new MalformedException("deltas leave out an actor that their base lacks");
    }
    int addedCount = in.count();
    scratch = Growth.withRoom(scratch, addedCount);
    readNetIds(scratch, 0, addedCount);
    if ((long) otherCount - removedCount + addedCount > in.remaining()) {
      throw new MalformedException("the deltas are cut short");
    } else if (other == current && removedCount + addedCount == 0) {
      actors = start;
      return otherCount;
    }
    int keptCount = otherCount - removedCount;
    current.reserveNetIds(keptCount + addedCount);
    // The kept ones go last, so that merging them with the added ones overwrites none.
    int kept = actors + addedCount;
    for (int i = 0, from = 0, to = kept; i <= removedCount; i++) {
      int until = i < removedCount ? removed[i] : otherCount;
      System.arraycopy(other.netIds, start + from, current.netIds, to, until - from);
      to += until - from;
      from = until + 1;
    }
    int[] ids = current.netIds;
    for (int i = 0, to = actors, end = kept + keptCount; i < addedCount; i++) {
      while (kept < end && ids[kept] < scratch[i]) {
        ids[to++] = ids[kept++];
      }
      if (kept < end && ids[kept] == scratch[i]) {
        throw new MalformedException("a column of deltas has an actor twice");
      }
      ids[to++] = scratch[i];
    }
    return keptCount + addedCount;
  }

  private void readNetIds(int[] into, int from, int count) {
    if (count > 0) {
      int connectionId = in.number();
      if (Integer.compareUnsigned(connectionId, NetId.MAX_CONNECTION_ID) > 0) {
        throw new MalformedException("a NetId has more than 32 bits");
      }
      into[from] = NetId.of(connectionId, in.bits(DeltaWriter.COUNTER_BITS));
      readGaps(into, from + 1, count - 1, into[from]);
    }
  }

  /** Reads rising numbers, and returns the last. */
  private int readGaps(int[] into, int from, int count, int before) {
    in.list(into, from, count);
    long value = before;
    for (int i = from; i < from + count; i++) {
      value += Integer.toUnsignedLong(into[i]) + 1;
      into[i] = (int) value;
    }
    if (value > Integer.MAX_VALUE) {
      throw new MalformedException("a column's actors do not rise");
    }
    return (int) value;
  }

  private static int require(int column) {
    if (column == NONE) {
      throw new MalformedException("deltas build on a column that was not sent");
    }
    return column;
  }

  private NumberColumn numberOf(int column) {
    return env.schema.classes.get(applied.classIndex(column)).numbers[applied.number(column)];
  }

  /** Adds the deltas of some columns that have the same actors and layer. */
  private void apply(int first, int end, RowSink holders) {
    ClassModel model = env.schema.classes.get(applied.classIndex(first));
    ClassModel layer = numberOf(first).layer;
    for (int from = 0; from < applied.count(first); from += PackedColumns.MAX_ROWS) {
      DecodedRun run = holders.spareRun();
      run.depth = layer.depth;
      run.properties = 0;
      run.count = Math.min(PackedColumns.MAX_ROWS, applied.count(first) - from);
      System.arraycopy(applied.netIds, applied.actors(first) + from, run.netIds, 0, run.count);
      LayerTable table = run.findRows(layer, holders);
      if (table == null) {
        continue;
      } else if (table.table.model != model) {
        throw new MalformedException(
            "a " + table.table.model.name + " has deltas of " + model.name);
      }
      for (int column = first; column < end; column++) {
        NumberColumn number = numberOf(column);
        run.properties |= 1L << number.property.index;
        if (number.isInStruct()) {
          addInStructs(table, run, number, applied.amounts(column) + from);
        } else {
          add(table, run, number, applied.amounts(column) + from);
        }
      }
      run.report(table, holders, (run.properties & ~table.view.plainMask) == 0);
    }
  }

  private void add(LayerTable table, DecodedRun run, NumberColumn number, int from) {
    Field leaf = number.leaf;
    int[] rows = run.rows;
    long[] changed = run.changed;
    int[] amounts = applied.amounts;
    int[] words = table.words();
    int width = table.layout.wordsPerRow;
    long bit = 1L << leaf.index;
    table.claimColumn(leaf, rows, run.count, changed, env.context.stamp);
    for (int i = 0; i < run.count; i++) {
      if ((changed[i] & bit) == 0) {
        continue;
      }
      if (leaf.words == 1) {
        int at = rows[i] * width + leaf.offset;
        words[at] = (int) sum(words[at], number, amounts[from + i]);
      } else {
        table.putBits(rows[i], leaf, sum(table.bits(rows[i], leaf), number, amounts[from + i]));
      }
    }
  }

  private void addInStructs(LayerTable table, DecodedRun run, NumberColumn number, int from) {
    Context context = env.context;
    for (int i = 0; i < run.count; i++) {
      int row = run.rows[i];
      Rows struct = row == PackedColumns.NO_ROW ? null : number.struct(table, row);
      if (struct == null || struct.stamp(0, number.leaf) == context.stamp) {
        continue;
      }
      long sum = sum(struct.bits(0, number.leaf), number, applied.amounts[from + i]);
      struct.setBits(0, number.leaf, sum, context);
      number.touchStructs(table, row, context);
      // The object is written once, when all of the frame's deltas are in the row.
      if (table.stamp(row, number.property) != context.stamp) {
        table.putStamp(row, number.property, context.stamp);
        run.changed[i] |= 1L << number.property.index;
      }
    }
  }

  private static long sum(long bits, NumberColumn number, int amount) {
    long sum = number.bitsOf(number.nearestCode(bits) + amount);
    if (!number.leaf.isFloat && !number.leaf.codec.fits(sum)) {
      throw new MalformedException(number.leaf.path + " cannot be " + sum);
    }
    return sum;
  }
}
