package dev.statecast.processor.model;

import com.palantir.javapoet.TypeName;

/** How generated code reaches a property. */
public sealed interface Access {
  /**
   * Through a field with the property's name.
   *
   * @param depth how many superclasses above the marked class it is declared
   * @param visible whether generated code may use it by name
   */
  record ByField(int depth, TypeName erasure, boolean visible, boolean isFinal) implements Access {}

  /** Through a getter and a setter. */
  record ByMethods(Call getter, Call setter) implements Access {}

  /** Through the hidden field in which an inner class keeps its outer instance. */
  record Outer() implements Access {}
}
