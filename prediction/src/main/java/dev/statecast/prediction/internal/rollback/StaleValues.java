package dev.statecast.prediction.internal.rollback;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Field;
import dev.statecast.prediction.internal.history.KeptCursor;
import java.util.Arrays;
import java.util.PrimitiveIterator;

/** The properties of a layer whose kept value is still to be written into the object. */
final class StaleValues implements PrimitiveIterator.OfInt {
  private final ClassModel layer;
  private final LayerCopy copy;
  private final PlainValues plain;
  private final Members members;
  private final RowCursor cursor;
  private final KeptCursor writer;
  private final int masksPerRow;

  /** The properties of each row, as bits. */
  private long[] masks = {};

  /** Where those masks are that have any bit, while they are being written. */
  private int[] places = {};

  private boolean hasAny;

  /** The plain properties of one row that are still to be written, and the one that is. */
  private long rest;

  private int current;

  StaleValues(ClassModel layer, LayerCopy copy, PlainValues plain, Members members) {
    this.layer = layer;
    this.copy = copy;
    this.plain = plain;
    this.members = members;
    cursor = RowCursor.of(copy.kept, members.context);
    writer = new KeptCursor(copy.kept, members.context);
    masksPerRow = (layer.layout.fields.length + Long.SIZE - 1) / Long.SIZE;
  }

  void reserve(int rows) {
    if (rows * masksPerRow > masks.length) {
      masks = Arrays.copyOf(masks, 2 * rows * masksPerRow);
      places = new int[masks.length];
    }
  }

  void clear(int row) {
    Arrays.fill(masks, row * masksPerRow, (row + 1) * masksPerRow, 0);
  }

  void swap(int a, int b) {
    for (int i = 0; i < masksPerRow; i++) {
      long ofA = masks[a * masksPerRow + i];
      masks[a * masksPerRow + i] = masks[b * masksPerRow + i];
      masks[b * masksPerRow + i] = ofA;
    }
  }

  void mark(int row, Field field) {
    masks[row * masksPerRow + field.index / Long.SIZE] |= 1L << field.index;
    hasAny = true;
  }

  /**
   * An actor's hash code or rank may have gone back, with no change to the keys that it is among.
   */
  void markHashed() {
    for (Field field : layer.referenceFields) {
      for (int row = 0; layer.hashesReference(field) && row < copy.size(); row++) {
        mark(row, field);
      }
    }
  }

  /**
   * Writes those of a row's numbers again that its setters have left otherwise, if there are any.
   */
  boolean repair(int row) {
    boolean hasRepaired = false;
    for (Field field : layer.layout.fields) {
      if (field.words > 0
          && copy.diff(row, field.index) != 0
          && copy.bits(row, field) != copy.kept.bits(row, field)) {
        hasRepaired = true;
        write(row, field.index, 1, WriteOrder.FIRST);
        // If it stays wrong, the next diff sees that.
        copy.putBits(row, field, copy.kept.bits(row, field));
      }
    }
    return hasRepaired;
  }

  void undoRun(StepChanges log, int first, int end) {
    plain.undo(log, first, end, masks, masksPerRow);
    hasAny = true;
  }

  /** Writes them into the objects: those whose turn it is, or has been. */
  void write(WriteOrder turn) {
    int count = hasAny ? findPlaces() : 0;
    hasAny = false;
    for (int i = 0; i < count; i++) {
      int at = places[i];
      copy.table.noteWritten(at / masksPerRow);
      if (masksPerRow == 1 && plain.covers(masks[at])) {
        writePlain(at, masks[at]);
        masks[at] = 0;
      } else {
        masks[at] = write(at / masksPerRow, at % masksPerRow * Long.SIZE, masks[at], turn);
        hasAny |= masks[at] != 0;
      }
    }
  }

  @Override
  public boolean hasNext() {
    return rest != 0;
  }

  @Override
  public int nextInt() {
    current = Long.numberOfTrailingZeros(rest);
    rest &= rest - 1;
    return current;
  }

  /** It has no branch, since no processor could foresee which rows are stale. */
  private int findPlaces() {
    int count = 0;
    for (int at = 0, end = copy.size() * masksPerRow; at < end; at++) {
      places[count] = at;
      count += (int) ((masks[at] | -masks[at]) >>> (Long.SIZE - 1));
    }
    return count;
  }

  private void writePlain(int row, long properties) {
    for (rest = properties; rest != 0; ) {
      try {
        layer.layer.writeEach(cursor.at(row), this, copy.actors()[row]);
      } catch (Throwable thrown) {
        members.fail("cannot roll back " + layer.layout.fields[current].path, thrown);
      }
    }
  }

  /** Returns the properties that it has left for later. */
  private long write(int row, int first, long properties, WriteOrder turn) {
    long left = 0;
    for (long each = properties; each != 0; each &= each - 1) {
      Field field = layer.layout.fields[first + Long.numberOfTrailingZeros(each)];
      if (WriteOrder.of(layer, field).compareTo(turn) > 0) {
        left |= Long.lowestOneBit(each);
        continue;
      }
      try {
        writer.write(row, field, copy.actors()[row], layer.layer);
      } catch (Throwable thrown) {
        members.fail("cannot roll back " + field.path, thrown);
      }
      if (!LayerCopy.isPlain(copy.kept, row, field)) {
        copy.diff(row, field.index);
      }
    }
    return left;
  }
}
