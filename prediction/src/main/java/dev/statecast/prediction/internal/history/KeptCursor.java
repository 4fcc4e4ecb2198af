package dev.statecast.prediction.internal.history;

import dev.statecast.generated.Layer;
import dev.statecast.generated.Shape;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Composite;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes kept values back into an actor. A setter first gets a copy, since the getter's collection
 * may be a view, or the one that the setter empties. If it keeps that copy, the original follows.
 */
public final class KeptCursor extends RowCursor {
  private enum Task {
    WRITE,
    WRITE_COPY,
    ASK_GETTER
  }

  private final Rows rows;
  private final Context context;
  private int row;
  private Task task = Task.WRITE;

  /** The copy that the setter was given, for as long as the getter may have it. */
  private @Nullable Object copy;

  public KeptCursor(Rows rows, Context context) {
    super(rows, context);
    this.rows = rows;
    this.context = context;
  }

  public void write(int ofRow, Field field, Object actor, Layer<Object> layer) {
    row = ofRow;
    at(row);
    boolean needsCopy =
        context.keepsObjects
            && layer.hasSetter(field.index)
            && rows.object(row, field) instanceof Composite stored
            && !stored.isFlatStruct();
    if (!needsCopy || keepsCopy(field, actor, layer)) {
      writeTo(actor, layer, field.index);
    }
  }

  @Override
  @SuppressWarnings("unchecked") // The shape has copied it.
  public <T> @Nullable T get(int index, Shape<T> shape, @Nullable T current) {
    if (task != Task.WRITE_COPY) {
      return super.get(index, shape, current);
    }
    Field field = rows.layout.fields[index];
    T pattern = (T) original(rows, row, field);
    setOriginal(rows, row, field, null);
    context.isHandedOver = true;
    try {
      T built = super.get(index, shape, pattern);
      copy = built;
      return built;
    } finally {
      context.isHandedOver = false;
    }
  }

  @Override
  public <T> void set(int index, Shape<T> shape, @Nullable T value) {
    if (task != Task.ASK_GETTER) {
      super.set(index, shape, value);
    } else if (value != copy) {
      copy = null;
    }
  }

  private boolean keepsCopy(Field field, Object actor, Layer<Object> layer) {
    // Making the copy notes its objects in the place of the game's.
    List<Runnable> putBack = new ArrayList<>();
    Originals.walk(
        rows,
        row,
        field,
        (parts, at, part) -> {
          Object original = original(parts, at, part);
          if (original != null) {
            putBack.add(() -> setOriginal(parts, at, part, original));
          }
          return true;
        });
    try {
      task = Task.WRITE_COPY;
      writeTo(actor, layer, field.index);
      task = Task.ASK_GETTER;
      layer.read(actor, field.index, this);
      return copy != null;
    } finally {
      putBack.forEach(Runnable::run);
      task = Task.WRITE;
      copy = null;
    }
  }
}
