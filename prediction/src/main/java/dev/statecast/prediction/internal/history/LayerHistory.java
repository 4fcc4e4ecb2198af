package dev.statecast.prediction.internal.history;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import dev.statecast.spi.Table;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One layer of one actor, in a row for each step. It poses as a table with that actor in each row,
 * because the generated diff then copies all of the layer in one call.
 */
final class LayerHistory extends Rows implements Table<Object> {
  final ClassModel layer;
  private final Object[] actors;
  private final RowCursor general;
  private final Field[] objectFields;

  /** Null unless the layer has a precision, to which the diff would round its words. */
  private final @Nullable WordCursor exactWords;

  private int recording;

  /** {@code actors} has the object to copy for each row. */
  LayerHistory(Histories histories, ClassModel layer, Object[] actors) {
    super(layer.layout, actors.length);
    this.layer = layer;
    this.actors = actors;
    general = RowCursor.of(this, histories.context);
    objectFields = histories.objectFieldsOf(layer);
    boolean rounds =
        Arrays.stream(layout.fields).anyMatch(field -> field.words > 0 && field.precision != 0);
    exactWords = rounds ? histories.cursor(layer, this) : null;
    for (int row = 0; row < actors.length; row++) {
      stampAll(row, histories.context.stamp);
    }
  }

  void record(int row) throws Throwable {
    if (exactWords == null) {
      recording = row;
      layer.layer.diff(this);
      return;
    }
    exactWords.copy(actors[row], row);
    for (Field field : objectFields) {
      diff(row, field.index);
    }
  }

  /** Writes the properties in which a row differs from the one that holds the actor's present. */
  void restore(Object actor, int row, int present) {
    for (Field field : layout.fields) {
      if (!sameValue(row, field, this, present)) {
        write(actor, row, field);
      }
    }
  }

  void write(Object actor, int row, Field field) {
    general.at(row).writeTo(actor, layer.layer, field.index);
  }

  @Override
  public int first() {
    return recording;
  }

  @Override
  public int end() {
    return recording + 1;
  }

  @Override
  public Object[] actors() {
    return actors;
  }

  @Override
  public @Nullable Object[] objects() {
    return objects;
  }

  @Override
  public long diff(int row, int property) {
    layer.layer.read(actors[row], property, general.at(row));
    return 0;
  }

  @Override
  public long diffReference(int row, int property, @Nullable Object target) {
    return diff(row, property);
  }

  @Override
  public void changed(int row, long properties) {}

  @Override
  public void changed(int row, int first, long properties) {}
}
