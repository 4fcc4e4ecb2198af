package dev.statecast.internal.construct;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What a class's properties get where they have no value, as in a save from before them. */
final class MissingValues {
  private record Initialized(Field field, Initializers.Expression initializer) {
    @Nullable Object value() {
      try {
        return initializer.evaluate();
      } catch (ReflectiveOperationException | IllegalArgumentException outOfReach) {
        return null;
      }
    }
  }

  private final Class<?> type;
  private final Map<String, Optional<Initialized>> byProperty = new ConcurrentHashMap<>();

  MissingValues(Class<?> type) {
    this.type = type;
  }

  /** A constructor's argument: the initializer's value, or else an empty collection or null. */
  @Nullable Object argument(String property, Class<?> wanted) {
    Object value = find(property).map(Initialized::value).orElse(null);
    if (value != null) {
      return value;
    }
    return Collection.class.isAssignableFrom(wanted) || Map.class.isAssignableFrom(wanted)
        ? Placeholders.standIn(wanted, 0)
        : null;
  }

  /** Undoes what a constructor has computed from such an argument, as in {@code this.hp += hp}. */
  void restore(Object made, String property, @Nullable Object argument) {
    Field field = find(property).map(Initialized::field).orElse(null);
    if (field != null
        && argument != null
        && !Modifier.isFinal(field.getModifiers())
        && (field.getType().isPrimitive() || field.getType().getName().startsWith("java.lang."))) {
      try {
        Access.open(field).set(made, argument);
      } catch (IllegalAccessException e) {
        throw new IllegalArgumentException(e);
      }
    }
  }

  private Optional<Initialized> find(String property) {
    return byProperty.computeIfAbsent(
        property,
        name ->
            Lineage.findField(type, name)
                .flatMap(
                    field ->
                        Optional.ofNullable(Initializers.of(field))
                            .map(initializer -> new Initialized(field, initializer))));
  }
}
