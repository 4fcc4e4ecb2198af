package dev.statecast.inspector;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.value.AbsentMerge.Cell;
import dev.statecast.internal.value.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An actor's values as text, as the world last stored them, in the order of its layers and their
 * properties. They come from the tables, so no getter or adapter runs unless the world is isolated.
 *
 * @param forOwner the same as the others' if this world is not sent the owner's values
 */
record ActorValues(List<Value> forOwner, List<Value> forOthers) {
  /** What the objects around one piece of text take, roughly. */
  private static final int BYTES_PER_PIECE = 120;

  /**
   * @param stamp differs after each change
   * @param text null if the value is not sent
   */
  record Value(int stamp, @Nullable List<ValueText.Piece> text) {
    static final Value UNKNOWN = new Value(0, null);
  }

  static ActorValues of(Engine engine, ActorRecord record) {
    List<Value> forOwner = new ArrayList<>();
    List<Value> forOthers = new ArrayList<>();
    for (LayerView view : record.model().views) {
      for (Field field : view.layer.layout.fields) {
        Condition condition = view.condition(field);
        Value common = read(engine, record, view, field, /* asOwner= */ false);
        boolean differs =
            Sent.hasOwnerValues(record)
                && (condition == Condition.OWNER_ONLY || condition == Condition.INITIAL_OR_OWNER);
        forOthers.add(common);
        forOwner.add(differs ? read(engine, record, view, field, /* asOwner= */ true) : common);
      }
    }
    return new ActorValues(forOwner, forOthers);
  }

  long heapBytes() {
    long bytes = BYTES_PER_PIECE;
    for (Value value : forOwner) {
      for (ValueText.Piece piece : value.text == null ? List.<ValueText.Piece>of() : value.text) {
        bytes += BYTES_PER_PIECE + piece.text().length();
      }
    }
    return bytes;
  }

  private static Value read(
      Engine engine, ActorRecord record, LayerView view, Field field, boolean asOwner) {
    Condition condition = view.condition(field);
    if (condition == Condition.SERVER_ONLY || (condition == Condition.OWNER_ONLY && !asOwner)) {
      return Value.UNKNOWN;
    }
    Cell cell = Sent.value(engine, record, view, field, LayerView.isFrozen(condition, asOwner));
    List<ValueText.Piece> text = ValueText.of(cell.rows(), cell.row(), field);
    boolean hasStamp = engine.env.isolation == null;
    return new Value(hasStamp ? cell.rows().stamp(cell.row(), field) : text.hashCode(), text);
  }
}
