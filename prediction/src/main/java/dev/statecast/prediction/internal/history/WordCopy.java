package dev.statecast.prediction.internal.history;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.value.Rows;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** Copies the properties of one layer that are stored as words, out of one actor at a time. */
public final class WordCopy {
  private final ExactRows row;
  private final @Nullable Object[] actor;

  public WordCopy(Histories histories, ClassModel layer) {
    Object[] one = (Object[]) Array.newInstance(layer.objectType, 1);
    actor = one;
    row = new ExactRows(layer, histories.context, /* wordsOnly= */ true);
    row.resize(1);
    row.setActors(one);
  }

  /** One row, with the words of the last copy. */
  public Rows row() {
    return row;
  }

  /** Throws what a getter or an adapter throws. */
  public void take(Object from) throws Throwable {
    actor[0] = from;
    try {
      row.copy(0, 1);
    } finally {
      actor[0] = null;
    }
  }
}
