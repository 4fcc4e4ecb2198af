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
  private Deltas current = new Deltas();
  private int[] removed = new int[0];
  private int[] scratch = new int[0];

  public DeltaReader(Environment env) {
    this.env = env;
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
        apply(column, holders);
      }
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
    int count =
        switch (in.bits(DeltaWriter.NAMING_BITS)) {
          case DeltaWriter.LISTED -> readListed();
          case DeltaWriter.FROM_COLUMN_BEFORE -> readEdit(current, isSameClass ? before : NONE);
          case DeltaWriter.FROM_LAST_DELTAS -> readEdit(last, lastColumn);
          default -> throw new MalformedException("deltas name their actors in an unknown way");
        };
    int start = current.size;
    int column = current.add(channel, classIndex, (int) number, count, NONE);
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
    current.reserve(count);
    readNetIds(current.netIds, current.size, count);
    return count;
  }

  /** As {@link #readListed}, from how they differ from another column's. */
  private int readEdit(Deltas other, int otherColumn) {
    int start = other.start(require(otherColumn));
    int otherCount = other.end(otherColumn) - start;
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
    }
    current.reserve(otherCount - removedCount + addedCount);
    int[] ids = current.netIds;
    int end = current.size;
    int added = 0;
    for (int i = 0, nextRemoved = 0; i < otherCount; i++) {
      int kept = other.netIds[start + i];
      if (nextRemoved < removedCount && removed[nextRemoved] == i) {
        nextRemoved++;
        continue;
      }
      for (; added < addedCount && scratch[added] <= kept; added++) {
        if (scratch[added] == kept) {
          throw new MalformedException("a column of deltas has an actor twice");
        }
        ids[end++] = scratch[added];
      }
      ids[end++] = kept;
    }
    System.arraycopy(scratch, added, ids, end, addedCount - added);
    return otherCount - removedCount + addedCount;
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

  private void apply(int column, RowSink holders) {
    ClassModel model = env.schema.classes.get(current.classIndex(column));
    NumberColumn number = model.numbers[current.number(column)];
    int end = current.end(column);
    for (int from = current.start(column); from < end; from += PackedColumns.MAX_ROWS) {
      DecodedRun run = holders.spareRun();
      run.depth = number.layer.depth;
      run.properties = 1L << number.property.index;
      run.count = Math.min(PackedColumns.MAX_ROWS, end - from);
      System.arraycopy(current.netIds, from, run.netIds, 0, run.count);
      LayerTable table = run.findRows(number.layer, holders);
      if (table == null) {
        continue;
      } else if (table.table.model != model) {
        throw new MalformedException(
            "a " + table.table.model.name + " has deltas of " + model.name);
      }
      if (number.isInStruct()) {
        for (int i = 0; i < run.count; i++) {
          if (run.rows[i] != PackedColumns.NO_ROW
              && addInStruct(table, run.rows[i], number, current.amounts[from + i])) {
            run.changed[i] = run.properties;
          }
        }
      } else {
        add(table, run, number, from);
      }
      run.report(table, holders, (run.properties & table.view.plainMask) != 0);
    }
  }

  /** In short loops, in which the cache misses of many rows overlap. */
  private void add(LayerTable table, DecodedRun run, NumberColumn number, int from) {
    Field leaf = number.leaf;
    int[] rows = run.rows;
    int[] amounts = current.amounts;
    table.claimColumn(leaf, rows, run.count, run.changed, env.context.stamp);
    if (leaf.isFloat && leaf.precision == 0) {
      int[] words = table.words();
      int width = table.layout.wordsPerRow;
      for (int i = 0; i < run.count; i++) {
        if (run.changed[i] != 0) {
          int at = rows[i] * width + leaf.offset;
          words[at] = NumberColumn.inOrder(NumberColumn.inOrder(words[at]) + amounts[from + i]);
        }
      }
      return;
    }
    for (int i = 0; i < run.count; i++) {
      if (run.changed[i] != 0) {
        table.putBits(rows[i], leaf, sum(table.bits(rows[i], leaf), number, amounts[from + i]));
      }
    }
  }

  /** Returns whether this is the first change of the row's property in the frame. */
  private boolean addInStruct(LayerTable table, int row, NumberColumn number, int amount) {
    Context context = env.context;
    boolean isFirst = table.stamp(row, number.property) != context.stamp;
    Rows struct = number.struct(table, row);
    if (struct == null || struct.stamp(0, number.leaf) == context.stamp) {
      return false;
    }
    struct.setBits(0, number.leaf, sum(struct.bits(0, number.leaf), number, amount), context);
    number.touchStructs(table, row, context);
    table.putStamp(row, number.property, context.stamp);
    return isFirst;
  }

  private static long sum(long bits, NumberColumn number, int amount) {
    long sum = number.bitsOf(number.nearestCode(bits) + amount);
    if (!number.leaf.isFloat && !number.leaf.codec.fits(sum)) {
      throw new MalformedException(number.leaf.path + " cannot be " + sum);
    }
    return sum;
  }
}
