package dev.statecast.generated;

import dev.statecast.internal.construct.ReflectedField;
import org.jspecify.annotations.Nullable;

/** A final field, which only reflection can set once its object has been constructed. */
public interface FinalField {
  /** The field of this name that a class declares or inherits. */
  static FinalField of(Class<?> owner, String name) {
    return ReflectedField.named(owner, name);
  }

  /** An inner class's hidden field for its outer instance. */
  static FinalField outerOf(Class<?> inner) {
    return ReflectedField.outerOf(inner);
  }

  /** Its value in an object. */
  @Nullable Object get(Object owner);
}
