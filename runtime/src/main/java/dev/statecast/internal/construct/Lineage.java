package dev.statecast.internal.construct;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Optional;
import java.util.function.Predicate;

/** Searches a class and its superclasses. */
public final class Lineage {
  private Lineage() {}

  /** The nearest instance field that passes a test. */
  public static Optional<Field> findField(Class<?> type, Predicate<Field> test) {
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      for (Field field : level.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && test.test(field)) {
          return Optional.of(field);
        }
      }
    }
    return Optional.empty();
  }

  /** The instance field that a name means in a class. */
  static Optional<Field> findField(Class<?> type, String name) {
    return findField(type, field -> field.getName().equals(name));
  }
}
