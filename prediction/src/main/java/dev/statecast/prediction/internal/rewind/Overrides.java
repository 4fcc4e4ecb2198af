package dev.statecast.prediction.internal.rewind;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.AbsentMerge;
import dev.statecast.internal.value.AbsentMerge.Cell;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import dev.statecast.prediction.internal.history.Histories;
import dev.statecast.prediction.internal.history.WordCopy;
import java.util.ArrayList;
import java.util.List;

/** The properties of one layer that show the past during a rewind, and what they held. */
final class Overrides {
  /** Each override has three rows: its present, the past that it shows, and what the game left. */
  private static final int ROWS = 3;

  /** Of the actor that is being looked at. */
  final WordCopy words;

  private final Environment env;
  private final ClassModel layer;
  private final Context context;
  private final Rows rows;
  private final List<Object> actors = new ArrayList<>();
  private final List<Field> fields = new ArrayList<>();
  private final Leaves present = new Leaves();
  private final Leaves past = new Leaves();
  private final Leaves written = new Leaves();

  private final Leaves.Editor carrier =
      (leaf, i, bits) -> Leaves.carry(leaf, present.bits[i], past.bits[i], written.bits[i]);

  Overrides(Environment env, Histories histories, ClassModel layer) {
    this.env = env;
    this.layer = layer;
    context = histories.context;
    words = new WordCopy(histories, layer);
    rows = new Rows(layer.layout, 0);
  }

  /** Has a property show other leaves, if it now has as many as it had then. */
  void show(Object actor, Field field, int leafCount, Leaves.Editor editor) {
    int row = actors.size() * ROWS;
    if (rows.size() < row + ROWS) {
      rows.resize(row + ROWS);
    }
    read(actor, field, row);
    if (present.of(rows, row, field).size == leafCount) {
      copy(field, row, row + 1);
      Leaves.edit(rows, row + 1, field, 0, editor, context);
    }
    if (present.size != leafCount || rows.sameValue(row, field, rows, row + 1)) {
      forget(field, row);
      return;
    }
    actors.add(actor);
    fields.add(field);
    write(actor, field, row + 1);
    if (field.words > 0) {
      // A setter may have made something else of it.
      read(actor, field, row + 1);
    }
  }

  /** Puts the present back, with what the game has changed meanwhile. */
  void restore() {
    for (int i = actors.size() - 1; i >= 0; i--) {
      try {
        restore(actors.get(i), fields.get(i), i * ROWS);
      } catch (Throwable thrown) {
        env.failures.add("cannot restore " + fields.get(i).path + " after a rewind", thrown);
      }
      forget(fields.get(i), i * ROWS);
    }
    actors.clear();
    fields.clear();
  }

  private void restore(Object actor, Field field, int row) {
    read(actor, field, row + 2);
    if (!rows.sameValue(row + 1, field, rows, row + 2)) {
      present.of(rows, row, field);
      past.of(rows, row + 1, field);
      copy(field, row + 2, row);
      if (written.of(rows, row + 2, field).size == present.size) {
        Leaves.edit(rows, row, field, 0, carrier, context);
      }
    }
    write(actor, field, row);
  }

  private void copy(Field field, int from, int to) {
    if (field.words > 0) {
      rows.setBits(to, field, rows.bits(from, field), context);
    } else {
      AbsentMerge.copy(new Cell(rows, from, field), new Cell(rows, to, field), context);
    }
  }

  /** A row remembers the game's objects, and must not fill them for the next actor. */
  private void forget(Field field, int row) {
    for (int i = 0; field.words == 0 && i < ROWS; i++) {
      rows.unset(row + i, field);
    }
  }

  private void read(Object actor, Field field, int row) {
    layer.layer.read(actor, field.index, RowCursor.of(rows, context).at(row));
  }

  private void write(Object actor, Field field, int row) {
    RowCursor.of(rows, context).at(row).writeTo(actor, layer.layer, field.index);
  }
}
