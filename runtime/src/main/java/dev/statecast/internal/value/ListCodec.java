package dev.statecast.internal.value;

import dev.statecast.internal.edit.EditLog;
import dev.statecast.internal.edit.Edits;
import dev.statecast.internal.edit.KeptRuns;
import dev.statecast.internal.schema.WireNumbers.ListField;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;

/** A list, as its size and its changed slots. The packed form has its edits too. */
final class ListCodec extends CompositeCodec<ListValue> {
  // The flags of the packed form.
  private static final int IS_COMPLETE = 1;
  private static final int IS_DENSE = 2;
  private static final int HAS_NUMBER = 4;
  private static final int FLAG_BITS = 3;

  private final Field element;

  ListCodec(Layout layout) {
    super(() -> layout);
    element = layout.fields[0];
  }

  @Override
  public ListValue create(Context context) {
    return new ListValue(layout(), context);
  }

  @Override
  long emptySize() {
    return HeapSize.ROWS;
  }

  @Override
  void writeContent(WireWriter out, ListValue list, int since) {
    boolean complete = list.completeStamp > since;
    if (list.size() > 0) {
      out.varintField(ListField.SIZE, list.size());
    }
    if (complete) {
      out.varintField(ListField.COMPLETE, 1);
    } else {
      writeSlots(out, ListField.INDEXES, list, since);
    }
    writeSlots(out, ListField.VALUES, list, complete ? -1 : since);
    if (element.isNullable) {
      writeSlots(out, ListField.NULLS, list, complete ? -1 : since);
    }
  }

  /** Writes one of the three repeated fields, for the slots stamped after {@code since}. */
  private void writeSlots(WireWriter out, int number, ListValue list, int since) {
    boolean packed = number != ListField.VALUES || element.codec.encoding != Tags.DELIMITED;
    int before = out.size();
    int start = packed ? out.beginField(number) : before;
    for (int slot = 0; slot < list.size(); slot++) {
      boolean isWhole = list.movedStamp(slot) > since;
      if ((!isWhole && list.stamp(slot, element) <= since)
          || list.isAbsent(slot, element) != (number == ListField.NULLS)) {
        continue;
      }
      if (!packed) {
        out.varint(Tags.of(ListField.VALUES, Tags.DELIMITED));
      }
      if (number == ListField.VALUES) {
        element.codec.write(out, list, slot, element, isWhole ? 0 : since);
      } else {
        out.varint(slot);
      }
    }
    if (out.size() == start) {
      out.truncate(before);
    } else if (packed) {
      out.end(start);
    }
  }

  @Override
  boolean readContent(WireReader in, ListValue list, Field field, Context context) {
    int start = in.position();
    boolean complete = readSize(in, list, field, context);
    IntList numbers = context.numbers;
    int nulls = numbers.size();
    readSlotNumbers(in, start, ListField.NULLS, list, context);
    int indexes = numbers.size();
    for (int i = nulls; i < indexes; i++) {
      ProtobufRows.readNull(list, numbers.get(i), element, context);
    }
    if (complete) {
      int nextNull = nulls;
      for (int slot = 0; slot < list.size(); slot++) {
        if (nextNull < indexes && numbers.get(nextNull) == slot) {
          nextNull++;
        } else {
          numbers.add(slot);
        }
      }
    } else {
      readSlotNumbers(in, start, ListField.INDEXES, list, context);
    }
    in.seek(start);
    readValues(in, list, indexes, context);
    return true;
  }

  /**
   * The size with three flags, the number of the last edit, the edits, and then the values. Unless
   * all of them follow, each comes after the number of slots that it skips, with a flag for null.
   */
  @Override
  void packContent(WireWriter out, ListValue list, int since) {
    EditLog log = list.log;
    boolean complete = list.completeStamp > since || (log != null && !log.hasAllAfter(since));
    boolean dense = complete && !hasNulls(list);
    int flags = (complete ? IS_COMPLETE : 0) | (dense ? IS_DENSE : 0);
    out.varint64((long) list.size() << FLAG_BITS | flags | (log != null ? HAS_NUMBER : 0));
    if (log != null) {
      out.varint(log.number());
      if (!complete) {
        log.write(out, since);
      }
    }
    for (int slot = 0, next = 0; slot < list.size(); slot++) {
      if (complete || list.stamp(slot, element) > since) {
        boolean isNull = list.isAbsent(slot, element);
        if (!dense) {
          out.varint((slot - next) << 1 | (isNull ? 1 : 0));
        }
        if (!isNull) {
          element.codec.pack(out, list, slot, element, complete ? 0 : since);
        }
        next = slot + 1;
      }
    }
  }

  @Override
  boolean unpackContent(WireReader in, ListValue list, Field field, Context context) {
    long head = in.varint64();
    boolean dense = (head & IS_DENSE) != 0;
    int oldSize = list.size();
    int oldNumber = list.number();
    if (!unpackOutline(in, head, list, field, context)) {
      // Its slots are those of another state, as when an old frame meets this world's own edits.
      return false;
    }
    unpackSlots(in, dense, list, context);
    // A relay must have a value to pass on for each new slot.
    for (int slot = list.number() == oldNumber ? oldSize : 0; slot < list.size(); slot++) {
      if (list.stamp(slot, element) == 0) {
        list.setZero(slot, element, context);
      }
    }
    return true;
  }

  /**
   * Gives the list the sender's size and number, or returns false if its edits do not lead there.
   */
  private static boolean unpackOutline(
      WireReader in, long head, ListValue list, Field field, Context context) {
    long size = head >>> FLAG_BITS;
    boolean complete = (head & IS_COMPLETE) != 0;
    boolean hasNumber = (head & HAS_NUMBER) != 0;
    int number = hasNumber ? in.varint() : 0;
    int behind = number - list.number();
    Edits edits = context.emptyEdits();
    if (!complete && !(hasNumber ? EditLog.read(in, behind, edits, field.path) : behind == 0)) {
      return false;
    }
    long heapBefore = list.heapSizeOfEdits();
    if (edits.size() > 0) {
      edit(list, edits, size, in.remaining(), field, context);
    } else {
      resize(list, size, complete, in.remaining(), field, context);
    }
    if (complete && behind != 0) {
      list.requireLog().restart(number, context.stamp);
      context.changes++;
    }
    context.heap.charge(list.heapSizeOfEdits() - heapBefore, field.path);
    return true;
  }

  private static void edit(
      ListValue list, Edits edits, long size, int messageBytes, Field field, Context context) {
    // All of a frame shows one state. A few bytes move every slot, so they must not repeat.
    if (list.log != null && list.log.lastStamp() == context.stamp) {
      throw new MalformedException(field.path + " is edited twice in one frame");
    }
    checkSize(size, field, context);
    KeptRuns runs = context.keptRuns(edits, list.size(), (int) size);
    makeRoom(list, (int) size, runs.slots(), messageBytes, field, context);
    list.edit(edits, runs, (int) size, context);
    list.hasShifted = true;
  }

  private void unpackSlots(WireReader in, boolean dense, ListValue list, Context context) {
    for (int slot = 0; dense ? slot < list.size() : in.hasMore(); slot++) {
      int step = dense ? 0 : in.varint();
      if (step >>> 1 >= list.size() - slot) {
        throw new MalformedException(element.path + " has a slot past its size");
      }
      slot += step >>> 1;
      if ((step & 1) != 0) {
        ProtobufRows.readNull(list, slot, element, context);
      } else {
        element.codec.unpack(in, list, slot, element, context);
      }
    }
  }

  private boolean hasNulls(ListValue list) {
    for (int slot = 0; element.isNullable && slot < list.size(); slot++) {
      if (list.object(slot, element) == null) {
        return true;
      }
    }
    return false;
  }

  /** Resizes the list, and returns whether the message is complete. */
  private static boolean readSize(WireReader in, ListValue list, Field field, Context context) {
    int messageBytes = in.remaining();
    long size = 0;
    boolean complete = false;
    while (in.hasMore()) {
      int tag = in.tag();
      if (tag == Tags.of(ListField.SIZE, Tags.VARINT)) {
        size = Integer.toUnsignedLong(in.uint32());
      } else if (tag == Tags.of(ListField.COMPLETE, Tags.VARINT)) {
        complete = in.varint64() != 0;
      } else {
        in.skip(tag);
      }
    }
    resize(list, size, complete, messageBytes, field, context);
    return complete;
  }

  private static void resize(
      ListValue list, long size, boolean complete, int messageBytes, Field field, Context context) {
    checkSize(size, field, context);
    makeRoom(list, (int) size, list.size(), messageBytes, field, context);
    if (complete) {
      list.beginWhole((int) size, context);
    } else {
      list.setSize((int) size, context);
    }
  }

  /** Every new slot takes at least a byte, so a claimed size alone allocates nothing. */
  private static void makeRoom(
      ListValue list, int size, int keptSlots, int messageBytes, Field field, Context context) {
    long unbacked = Math.max(0, (long) size - keptSlots - messageBytes);
    if (unbacked > context.spareSlots) {
      throw new MalformedException(field.path + " grows by more slots than were sent");
    }
    context.spareSlots -= (int) unbacked;
    context.heap.charge(list.growthFor(size) * HeapSize.ofRow(list.layout), field.path);
  }

  private void readSlotNumbers(
      WireReader in, int start, int number, ListValue list, Context context) {
    int first = context.numbers.size();
    in.seek(start);
    while (in.hasMore()) {
      int tag = in.tag();
      if (Tags.number(tag) == number) {
        in.repeated(tag, context.numbers);
      } else {
        in.skip(tag);
      }
    }
    for (int i = first; i < context.numbers.size(); i++) {
      if (Integer.compareUnsigned(context.numbers.get(i), list.size()) >= 0) {
        throw new MalformedException(element.path + " has a slot past its size");
      }
    }
  }

  /** Reads a value for each slot on the scratch stack from {@code first} on. */
  private void readValues(WireReader in, ListValue list, int first, Context context) {
    int next = first;
    int end = context.numbers.size();
    while (in.hasMore()) {
      int tag = in.tag();
      if (tag == Tags.of(ListField.VALUES, element.codec.encoding)) {
        readValue(in, list, next++, end, context);
      } else if (tag != Tags.of(ListField.VALUES, Tags.DELIMITED)) {
        in.skip(tag);
      } else {
        int outer = in.enter();
        while (in.hasMore()) {
          readValue(in, list, next++, end, context);
        }
        in.leave(outer);
      }
    }
    if (next != end) {
      throw new MalformedException(element.path + " has fewer values than slots");
    }
  }

  private void readValue(WireReader in, ListValue list, int next, int end, Context context) {
    if (next == end) {
      throw new MalformedException(element.path + " has more values than slots");
    }
    int slot = context.numbers.get(next);
    element.codec.read(in, list, slot, element, context);
    if (list.stamp(slot, element) == 0) {
      // A value that this schema cannot hold still takes its slot, also when it is passed on.
      list.setZero(slot, element, context);
    }
  }
}
