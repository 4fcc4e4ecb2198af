package dev.statecast.prediction.internal.rollback;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.HeapSize;
import dev.statecast.internal.value.Rows;
import dev.statecast.prediction.internal.history.ExactRows;
import org.jspecify.annotations.Nullable;

/**
 * One layer of a class's members. The generated diff runs on these rows and changes them in place,
 * so {@link #kept} has each value again, in a form that is replaced and never changed.
 */
final class LayerCopy extends ExactRows {
  final MemberTable table;
  final Rows kept;
  final Column[] columns;
  final PlainValues plain;
  final StaleValues stale;

  private final ClassModel layer;
  private final Members members;
  private final Context context;
  private final RowCursor keptCursor;

  LayerCopy(ClassModel layer, MemberTable table, Members members) {
    super(layer, members.context, /* wordsOnly= */ false);
    this.layer = layer;
    this.table = table;
    this.members = members;
    context = members.context;
    kept = new Rows(layout, 0);
    keptCursor = RowCursor.of(kept, context);
    columns = new Column[layout.fields.length];
    for (Field field : layout.fields) {
      columns[field.index] = new Column(members.columns.size(), table.model, this, field);
      members.columns.add(columns[field.index]);
    }
    plain = new PlainValues(this, table);
    stale = new StaleValues(layer, this, plain, members);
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
    plain.reserve(size);
    stale.reserve(size);
  }

  void removeLastRow() {
    resize(size - 1);
    kept.resize(size);
    stale.clear(size);
  }

  @Override
  public void swap(int a, int b) {
    super.swap(a, b);
    kept.swap(a, b);
    stale.swap(a, b);
  }

  @Override
  public long diff(int row, int property) {
    int changesBefore = context.changes;
    super.diff(row, property);
    if (companion(row, layout.fields[property]) != null) {
      plain.exclude(property);
    }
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
    if (plain.covers(properties)) {
      plain.note(row, properties);
    } else {
      changed(row, 0, properties);
    }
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
    if (field.words > 0) {
      putBits(row, field, log.bits(change, false));
    }
    stale.mark(row, field);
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
  static boolean isPlain(Rows rows, int row, Field field) {
    return field.words > 0 && rows.companion(row, field) == null;
  }
}
