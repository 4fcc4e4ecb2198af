package dev.statecast.prediction.internal.history;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.AbsentMerge.Cell;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One actor's properties after each of its latest steps: its row in its class's history. */
public final class ActorHistory {
  private static final int CLOSED = -1;

  /** It moves when another actor leaves. */
  int row;

  private final ClassHistory table;

  ActorHistory(ClassHistory table, int row) {
    this.table = table;
    this.row = row;
  }

  /** Gives its row back. Restoring it does nothing from then on. */
  public void close() {
    if (row != CLOSED) {
      table.remove(row);
      row = CLOSED;
    }
  }

  /** Keeps the actor as it is now, as its state after a step. */
  public void record(long step) {
    copy(table.after(step));
  }

  /** Puts the actor back as it was after a step. Only the properties that differ are written. */
  public void restore(long step) {
    if (row == CLOSED) {
      return;
    }
    copy(table.present);
    ExactRows[] past = table.after(step);
    try {
      for (int depth = 0; depth < past.length; depth++) {
        for (Field field : past[depth].layout.fields) {
          if (!past[depth].sameValue(row, field, table.present[depth], row)
              || RowCursor.original(past[depth], row, field)
                  != RowCursor.original(table.present[depth], row, field)) {
            past[depth].write(row, field);
          }
        }
      }
    } catch (Throwable thrown) {
      failedToRestore(thrown);
    }
  }

  /** Writes each reference as it is, so that the aliases take effect. */
  public void rewriteReferences() {
    copy(table.present);
    try {
      for (int depth = 0; depth < table.present.length; depth++) {
        for (Field field : table.model.views[depth].layer.referenceFields) {
          table.present[depth].write(row, field);
        }
      }
    } catch (Throwable thrown) {
      failedToRestore(thrown);
    }
  }

  /** The first property in which the actor differs from its state after a step, or null. */
  public @Nullable Field firstDifference(long step) {
    copy(table.present);
    ExactRows[] past = table.after(step);
    for (int depth = 0; depth < past.length; depth++) {
      for (Field field : past[depth].layout.fields) {
        if (!past[depth].sameValue(row, field, table.present[depth], row)) {
          return field;
        }
      }
    }
    return null;
  }

  /** The value that {@link #firstDifference} has just found in the actor. */
  public Cell present(Field field) {
    return cell(table.present, field);
  }

  public Cell after(long step, Field field) {
    return cell(table.after(step), field);
  }

  /** These have the actor's state after a step in its {@link #row()}. */
  public Rows rows(ClassModel layer, long step) {
    return table.after(step)[layer.depth];
  }

  public int row() {
    return row;
  }

  private Cell cell(ExactRows[] layers, Field field) {
    return Arrays.stream(layers)
        .filter(rows -> rows.layout.byNumber(field.number) == field)
        .map(rows -> new Cell(rows, row, field))
        .findAny()
        .orElseThrow(IllegalArgumentException::new);
  }

  private void copy(ExactRows[] layers) {
    table.copy(layers, row, row + 1);
  }

  private void failedToRestore(Throwable thrown) {
    table.env.failures.add("cannot roll back a " + table.model.name, thrown);
  }
}
