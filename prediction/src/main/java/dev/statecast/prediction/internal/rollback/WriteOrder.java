package dev.statecast.prediction.internal.rollback;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.value.CompositeCodec;
import dev.statecast.internal.value.Field;

/** When a property is written. A queue, a set or a map places actors by their other properties. */
enum WriteOrder {
  FIRST,
  HOLDS_ACTORS,
  HASHES_ACTORS;

  static WriteOrder of(ClassModel layer, Field field) {
    if (layer.hashesReference(field)) {
      return HASHES_ACTORS;
    }
    return layer.holdsReference(field) && field.codec instanceof CompositeCodec
        ? HOLDS_ACTORS
        : FIRST;
  }
}
