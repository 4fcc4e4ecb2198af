package dev.statecast.prediction.internal.history;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;

/** One layer of one actor, in a row for each step. */
final class LayerHistory {
  final ClassModel layer;
  final Rows rows;
  private final WordCursor words;
  private final RowCursor general;
  private final Field[] objectFields;

  LayerHistory(Histories histories, ClassModel layer, int size) {
    this.layer = layer;
    rows = new Rows(layer.layout, size);
    words = histories.cursor(layer, rows);
    general = RowCursor.of(rows, histories.context);
    objectFields = histories.objectFieldsOf(layer);
    for (int row = 0; row < size; row++) {
      rows.stampAll(row, histories.context.stamp);
    }
  }

  void record(Object actor, int row) throws Throwable {
    words.copy(actor, row);
    for (Field field : objectFields) {
      layer.layer.read(actor, field.index, general.at(row));
    }
  }

  /** Writes the properties in which a row differs from the one that holds the actor's present. */
  void restore(Object actor, int row, int present) {
    for (Field field : layer.layout.fields) {
      if (!rows.sameValue(row, field, rows, present)) {
        write(actor, row, field);
      }
    }
  }

  void write(Object actor, int row, Field field) {
    general.at(row).writeTo(actor, layer.layer, field.index);
  }
}
