package dev.statecast.internal.construct;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Searches a class and its superclasses. */
public final class Lineage {
  private Lineage() {}

  /** The instance fields, the nearest first. */
  public static Stream<Field> fields(@Nullable Class<?> type) {
    return type == null
        ? Stream.empty()
        : Stream.concat(declaredIn(type), fields(type.getSuperclass()));
  }

  /** The nearest instance field that passes a test. It looks at no class above that field's. */
  public static Optional<Field> findField(Class<?> type, Predicate<Field> test) {
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      Optional<Field> found = declaredIn(level).filter(test).findFirst();
      if (found.isPresent()) {
        return found;
      }
    }
    return Optional.empty();
  }

  /** The instance field that a name means in a class. */
  public static Optional<Field> findField(Class<?> type, String name) {
    return findField(type, field -> field.getName().equals(name));
  }

  private static Stream<Field> declaredIn(Class<?> level) {
    return Arrays.stream(level.getDeclaredFields())
        .filter(field -> !Modifier.isStatic(field.getModifiers()));
  }
}
