package dev.statecast.gdx;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The boxes of the last walk over a table, so that an unchanged table needs no new ones. */
final class Boxes {
  private @Nullable Number[] boxes = {};
  private int next;

  void restart(int size) {
    if (size > boxes.length || size < boxes.length / 4) {
      boxes = Arrays.copyOf(boxes, size + size / 2);
    }
    next = 0;
  }

  Integer of(int value) {
    return keep(boxes[next] instanceof Integer box && box == value ? box : Integer.valueOf(value));
  }

  Long of(long value) {
    return keep(boxes[next] instanceof Long box && box == value ? box : Long.valueOf(value));
  }

  Float of(float value) {
    return keep(
        boxes[next] instanceof Float box
                && Float.floatToRawIntBits(box) == Float.floatToRawIntBits(value)
            ? box
            : Float.valueOf(value));
  }

  private <N extends Number> N keep(N box) {
    boxes[next++] = box;
    return box;
  }
}
