package dev.statecast.prediction.internal.rollback;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.value.Field;
import org.jspecify.annotations.Nullable;

/** One property of one class's members. The index is among all columns of the world. */
record Column(int index, ClassModel model, LayerCopy layer, Field field) {
  /** Tells it from the other properties of its class, alike on every peer. It is never 0. */
  int key() {
    return 1 + (layer.depth() << Character.SIZE | field.index);
  }

  /** The property of a class that has a key, or null. */
  static @Nullable Field fieldOf(ClassModel model, int key) {
    int depth = (key - 1) >>> Character.SIZE;
    int index = (char) (key - 1);
    Field[] fields = depth <= model.depth ? model.views[depth].layer.layout.fields : new Field[0];
    return index < fields.length ? fields[index] : null;
  }
}
