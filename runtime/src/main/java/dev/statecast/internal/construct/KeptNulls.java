package dev.statecast.internal.construct;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds the fields in which a constructor has kept the nulls that it was given for want of values.
 */
public final class KeptNulls {
  private KeptNulls() {}

  /**
   * Their names, but for properties, which get their values later, and transient fields.
   *
   * @param given the types of the parameters that were zero or null
   */
  public static List<String> in(Object made, List<Class<?>> given, Set<String> properties) {
    if (given.stream().allMatch(Class::isPrimitive)) {
      return List.of();
    }
    Origins origins = new Origins(made.getClass(), /* isStruct= */ false);
    return Lineage.fields(made.getClass())
        .filter(
            field -> !field.getType().isPrimitive() && !Modifier.isTransient(field.getModifiers()))
        .filter(field -> !properties.contains(field.getName()))
        .filter(field -> given.stream().anyMatch(field.getType()::isAssignableFrom))
        .filter(field -> isNull(field, made))
        .filter(field -> !origins.ofProperty(field.getDeclaringClass(), field.getName()).isOwn())
        .map(Field::getName)
        .collect(Collectors.toList());
  }

  private static boolean isNull(Field field, Object owner) {
    try {
      return ReflectedField.read(Access.open(field), owner) == null;
    } catch (IllegalArgumentException ofAClosedLibrary) {
      return false;
    }
  }
}
