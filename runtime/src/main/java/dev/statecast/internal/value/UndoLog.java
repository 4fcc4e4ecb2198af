package dev.statecast.internal.value;

import dev.statecast.internal.edit.EditLog;
import dev.statecast.internal.util.Growth;
import dev.statecast.internal.wire.WireWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a copy has overwritten inside one stored value, so that a copy which fails half way leaves
 * the last good value. It makes no garbage once it has grown.
 */
public final class UndoLog {
  /** Room that one large change has left is given up after so many stamps. */
  private static final int STAMPS_PER_TRIM = 256;

  // What a record restores. A record is two numbers (kind, row and stamp in one; the old bits) and
  // three objects (the target, the field, the old object).
  private static final int VALUE = 0;
  private static final int SIZE = 1;
  private static final int KEYS = 2;
  private static final int BYTES = 3;
  private static final int MOVE = 4;
  private static final int EDITS = 5;
  private static final int KIND_BITS = 3;

  private static final long[] NO_NUMBERS = {};
  private static final Object[] NO_OBJECTS = {};

  /** Off outside a copy, and inside a value that is new. */
  public boolean isOn;

  private long[] numbers = NO_NUMBERS;
  private @Nullable Object[] objects = NO_OBJECTS;
  private @Nullable WireWriter bytes;
  private int count;
  private int lastLargeStamp;

  /** Notes a value that is about to be overwritten or unset. */
  public void value(Rows rows, int row, Field field) {
    if (isOn) {
      boolean isObject = field.words == 0;
      add(
          (long) rows.stamp(row, field) << 32 | (long) row << KIND_BITS | VALUE,
          isObject ? 0 : rows.bits(row, field),
          rows,
          field,
          isObject ? rows.object(row, field) : null);
    }
  }

  /** Notes a stored array that is about to be overwritten in place. */
  public void bytes(byte[] array) {
    if (isOn) {
      bytes = bytes == null ? new WireWriter() : bytes;
      add(BYTES, bytes.size(), array, null, null);
      bytes.raw(array, 0, array.length);
    }
  }

  /** Notes a list that is about to get other elements, and the slots that it will drop. */
  void size(ListValue list, int newSize) {
    if (isOn) {
      for (int slot = newSize; slot < list.size(); slot++) {
        value(list, slot, list.element);
      }
      add(SIZE, list.size(), list, null, null);
    }
  }

  void move(ListValue list, int from, int to, int slots) {
    if (isOn) {
      add((long) to << 32 | MOVE, (long) from << 32 | slots, list, null, null);
    }
  }

  void edits(EditLog log, int added) {
    if (isOn) {
      add(EDITS, added, log, null, null);
    }
  }

  void keys(MapValue map, List<MapEntry> entries) {
    if (isOn) {
      add(KEYS, map.ordered ? 1 : 0, map, null, entries);
    }
  }

  /** Ends a copy, and takes its changes back unless it has succeeded. */
  public void end(boolean succeeded, Context context) {
    if (count == 0) {
      return;
    }
    for (int record = count - 1; record >= 0 && !succeeded; record--) {
      undo(record, context);
    }
    Arrays.fill(objects, 0, 3 * count, null);
    if (bytes != null) {
      bytes.reset();
    }
    if (count > Growth.BURST) {
      lastLargeStamp = context.stamp;
    } else if (numbers.length > 4 * Growth.BURST
        && Math.abs(context.stamp - lastLargeStamp) > STAMPS_PER_TRIM) {
      numbers = NO_NUMBERS;
      objects = NO_OBJECTS;
    }
    count = 0;
  }

  private void add(
      long head, long bits, Object target, @Nullable Field field, @Nullable Object old) {
    if (2 * count == numbers.length) {
      int capacity = Growth.after(count, count + 8);
      numbers = Arrays.copyOf(numbers, 2 * capacity);
      objects = Arrays.copyOf(objects, 3 * capacity);
    }
    numbers[2 * count] = head;
    numbers[2 * count + 1] = bits;
    objects[3 * count] = target;
    objects[3 * count + 1] = field;
    objects[3 * count + 2] = old;
    count++;
  }

  @SuppressWarnings("unchecked") // A record of keys holds its map's entries.
  private void undo(int record, Context context) {
    long head = numbers[2 * record];
    long bits = numbers[2 * record + 1];
    Object target = Objects.requireNonNull(objects[3 * record]);
    Object old = objects[3 * record + 2];
    switch ((int) head & ((1 << KIND_BITS) - 1)) {
      case SIZE -> ((ListValue) target).restoreSize((int) bits);
      case MOVE -> ((Rows) target).move((int) (head >>> 32), (int) (bits >>> 32), (int) bits);
      case EDITS -> ((EditLog) target).retract((int) bits);
      case KEYS ->
          ((MapValue) target)
              .restore((List<MapEntry>) Objects.requireNonNull(old), bits != 0, context);
      case BYTES -> {
        byte[] array = (byte[]) target;
        System.arraycopy(Objects.requireNonNull(bytes).array(), (int) bits, array, 0, array.length);
      }
      default -> {
        Field field = (Field) Objects.requireNonNull(objects[3 * record + 1]);
        ((Rows) target).restore((int) head >>> KIND_BITS, field, bits, old, (int) (head >>> 32));
      }
    }
  }
}
