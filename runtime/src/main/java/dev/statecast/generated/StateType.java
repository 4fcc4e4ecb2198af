package dev.statecast.generated;

import dev.statecast.internal.model.StateSource;

/** What generated code knows of a layer's wire form. Do not implement this. */
public interface StateType {
  /** The type of the class of this name in the descriptions. */
  static StateType of(String className, String... descriptions) {
    return new StateSource(className, descriptions);
  }
}
