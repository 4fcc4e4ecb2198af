package dev.statecast.prediction.internal.rollback;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.HeapSize;
import dev.statecast.internal.value.Rows;
import dev.statecast.prediction.internal.history.ExactRows;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One layer of a class's members. The generated diff runs on these rows and changes them in place,
 * so {@link #kept} has each value again, in a form that is replaced and never changed.
 */
final class LayerCopy extends ExactRows {
  final Rows kept;
  final Column[] columns;

  private final ClassModel layer;
  private final MemberTable table;
  private final Members members;
  private final Context context;
  private final RowCursor keptCursor;
  private final int masksPerRow;

  /** The properties whose kept value is to be written into the object, as bits for each row. */
  private long[] stale = {};

  private boolean hasStale;

  LayerCopy(ClassModel layer, MemberTable table, Members members) {
    super(layer, members.context, /* wordsOnly= */ false);
    this.layer = layer;
    this.table = table;
    this.members = members;
    context = members.context;
    kept = new Rows(layout, 0);
    keptCursor = RowCursor.of(kept, context);
    masksPerRow = (layout.fields.length + Long.SIZE - 1) / Long.SIZE;
    columns = new Column[layout.fields.length];
    for (Field field : layout.fields) {
      columns[field.index] = new Column(members.columns.size(), table.model, this, field);
      members.columns.add(columns[field.index]);
    }
  }

  int depth() {
    return layer.depth;
  }

  void addRow() {
    int row = size;
    resize(row + 1);
    kept.resize(size);
    // The diff stores plain values without a stamp, and one without would count as absent.
    stampAll(row, context.stamp);
    kept.stampAll(row, context.stamp);
    if (size * masksPerRow > stale.length) {
      stale = Arrays.copyOf(stale, 2 * size * masksPerRow);
    }
  }

  void removeLastRow() {
    resize(size - 1);
    kept.resize(size);
    Arrays.fill(stale, size * masksPerRow, (size + 1) * masksPerRow, 0);
  }

  @Override
  public void swap(int a, int b) {
    super.swap(a, b);
    kept.swap(a, b);
    for (int i = 0; i < masksPerRow; i++) {
      long ofA = stale[a * masksPerRow + i];
      stale[a * masksPerRow + i] = stale[b * masksPerRow + i];
      stale[b * masksPerRow + i] = ofA;
    }
  }

  @Override
  public long diff(int row, int property) {
    int changesBefore = context.changes;
    super.diff(row, property);
    return context.changes == changesBefore ? 0 : 1L << property;
  }

  @Override
  public long diffReference(int row, int property, @Nullable Object target) {
    Object stored = object(row, layout.fields[property]);
    boolean isSame =
        target == null ? stored == null : stored instanceof Handle handle && handle.actor == target;
    return isSame ? 0 : diff(row, property);
  }

  @Override
  public void changed(int row, long properties) {
    changed(row, 0, properties);
  }

  @Override
  public void changed(int row, int first, long properties) {
    for (long rest = properties; rest != 0; rest &= rest - 1) {
      keep(row, columns[first + Long.numberOfTrailingZeros(rest)], 0);
    }
  }

  /** Copies and logs every value of a new row. */
  void keepAll(int row) {
    for (Column column : columns) {
      diff(row, column.field().index);
      keep(row, column, StepChanges.NO_BEFORE);
    }
  }

  /** Logs every value of a row that is about to go. */
  void logRemoval(int row) {
    for (Column column : columns) {
      Field field = column.field();
      long bits = field.words > 0 ? kept.bits(row, field) : 0;
      members.log.addBits(column.index(), StepChanges.NO_AFTER, row, table.id(row), bits, 0);
      members.log.addObjects(
          keptObject(row, field), null, kept.companion(row, field), HeapSize.of(kept, row, field));
    }
  }

  void undo(StepChanges log, int change, Field field) {
    int row = log.row(change);
    if (log.hasObjects(change)) {
      put(
          row,
          field,
          log.bits(change, false),
          log.object(change, false),
          log.companionBefore(change));
    } else {
      kept.putBits(row, field, log.bits(change, false));
    }
    markStale(row, field);
  }

  void markStale(int row, Field field) {
    stale[row * masksPerRow + field.index / Long.SIZE] |= 1L << field.index;
    hasStale = true;
  }

  /** Writes the stale values into the objects: those that hash actors, or all the others. */
  void writeStale(boolean hashed) {
    boolean leavesAny = false;
    for (int at = 0, end = hasStale ? size * masksPerRow : 0; at < end; at++) {
      if (stale[at] != 0) {
        stale[at] = write(at / masksPerRow, at % masksPerRow * Long.SIZE, stale[at], hashed);
        leavesAny |= stale[at] != 0;
      }
    }
    hasStale = leavesAny;
  }

  /** Returns the properties that it has left for later. */
  private long write(int row, int first, long properties, boolean hashed) {
    long left = 0;
    for (long rest = properties; rest != 0; rest &= rest - 1) {
      Field field = layout.fields[first + Long.numberOfTrailingZeros(rest)];
      if (!hashed && layer.hashesReference(field)) {
        left |= Long.lowestOneBit(rest);
        continue;
      }
      try {
        keptCursor.at(row).writeTo(actors()[row], layer.layer, field.index);
      } catch (Throwable thrown) {
        members.fail("cannot roll back " + field.path, thrown);
      }
      if (isPlain(kept, row, field)) {
        putBits(row, field, kept.bits(row, field));
      } else {
        diff(row, field.index);
      }
    }
    return left;
  }

  private void keep(int row, Column column, int flags) {
    Field field = column.field();
    if (isPlain(this, row, field)) {
      long after = bits(row, field);
      members.log.addBits(column.index(), flags, row, table.id(row), kept.bits(row, field), after);
      kept.putBits(row, field, after);
    } else {
      keepAnew(row, column, flags);
    }
  }

  private void keepAnew(int row, Column column, int flags) {
    Field field = column.field();
    long bitsBefore = field.words > 0 ? kept.bits(row, field) : 0;
    Object before = keptObject(row, field);
    Object companion = kept.companion(row, field);
    kept.unset(row, field);
    try {
      layer.layer.read(actors()[row], field.index, keptCursor.at(row));
    } catch (Throwable thrown) {
      members.fail("cannot record " + field.path + " for rolling back", thrown);
      put(row, field, bitsBefore, before, companion);
    }
    long bitsAfter = field.words > 0 ? kept.bits(row, field) : 0;
    members.log.addBits(column.index(), flags, row, table.id(row), bitsBefore, bitsAfter);
    members.log.addObjects(
        before, keptObject(row, field), companion, HeapSize.of(kept, row, field));
  }

  private void put(
      int row, Field field, long bits, @Nullable Object object, @Nullable Object companion) {
    if (field.words > 0) {
      kept.putBits(row, field, bits);
    } else {
      kept.putObject(row, field, object);
    }
    if (companion != kept.companion(row, field)) {
      kept.setCompanion(row, field, companion);
    }
    kept.touch(row, field, context);
  }

  private @Nullable Object keptObject(int row, Field field) {
    return field.words > 0 ? null : kept.object(row, field);
  }

  /** Whether its bits are all there is to it. An adapted value also has its object. */
  private static boolean isPlain(Rows rows, int row, Field field) {
    return field.words > 0 && rows.companion(row, field) == null;
  }
}
