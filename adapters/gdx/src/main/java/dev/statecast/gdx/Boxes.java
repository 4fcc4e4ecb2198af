package dev.statecast.gdx;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The boxes of the last walk over a table, so that an unchanged table needs no new ones. */
final class Boxes {
  private @Nullable Number[] boxes = {};
  private int next;

  void restart() {
    if (next < boxes.length / 4) {
      boxes = Arrays.copyOf(boxes, next);
    }
    next = 0;
  }

  Integer of(int value) {
    return keep(last() instanceof Integer box && box == value ? box : Integer.valueOf(value));
  }

  Long of(long value) {
    return keep(last() instanceof Long box && box == value ? box : Long.valueOf(value));
  }

  Float of(float value) {
    return keep(
        last() instanceof Float box
                && Float.floatToRawIntBits(box) == Float.floatToRawIntBits(value)
            ? box
            : Float.valueOf(value));
  }

  private @Nullable Number last() {
    return next < boxes.length ? boxes[next] : null;
  }

  private <N extends Number> N keep(N box) {
    if (next == boxes.length) {
      boxes = Arrays.copyOf(boxes, 2 * next + 2);
    }
    boxes[next++] = box;
    return box;
  }
}
