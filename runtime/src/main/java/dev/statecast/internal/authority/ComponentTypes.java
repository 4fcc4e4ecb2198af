package dev.statecast.internal.authority;

import dev.statecast.annotations.Replicated;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.SchemaModel;
import dev.statecast.internal.value.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells from Java types which classes no component property can hold. No schema says that. */
final class ComponentTypes {
  private static final Set<Class<?>> ANY = Set.of(Object.class);

  private final SchemaModel schema;
  private final Map<Class<?>, Boolean> known = new HashMap<>();
  private @Nullable Set<Class<?>> held;

  ComponentTypes(SchemaModel schema) {
    this.schema = schema;
  }

  /** Whether a component property may hold an actor of this class. True if in doubt. */
  boolean mayHold(Class<?> actorClass) {
    return known.computeIfAbsent(
        actorClass, same -> held().stream().anyMatch(type -> type.isAssignableFrom(actorClass)));
  }

  private Set<Class<?>> held() {
    if (held == null) {
      held = new HashSet<>();
      for (ClassModel layer : schema.classes) {
        for (Field field : layer.componentFields) {
          try {
            held.addAll(actorsIn(typesOf(layer.type, field.member.name())));
          } catch (LinkageError | TypeNotPresentException e) {
            // A server may lack the classes of members that only its clients use.
            held.addAll(ANY);
          }
        }
      }
    }
    return held;
  }

  /** The types of the field and of the getters that a property may be. */
  private static List<Type> typesOf(Class<?> holder, String property) {
    List<Type> types = new ArrayList<>();
    Arrays.stream(holder.getDeclaredFields())
        .filter(field -> field.getName().equals(property))
        .forEach(field -> types.add(field.getGenericType()));
    for (Method method : holder.getDeclaredMethods()) {
      String name = method.getName().toLowerCase(Locale.ROOT);
      if (method.getParameterCount() == 0 && name.endsWith(property.toLowerCase(Locale.ROOT))) {
        types.add(method.getGenericReturnType());
      }
    }
    return types;
  }

  /** The marked classes inside some types, through collections, arrays and fields. */
  private static Set<Class<?>> actorsIn(List<Type> types) {
    Set<Class<?>> actors = new HashSet<>();
    Set<Type> seen = new HashSet<>();
    Deque<Type> open = new ArrayDeque<>(types);
    for (Type type = open.poll(); type != null; type = open.poll()) {
      if (type instanceof ParameterizedType generic
          && generic.getRawType() instanceof Class<?> raw
          && raw.getName().startsWith("java.util.")) {
        Collections.addAll(open, generic.getActualTypeArguments());
      } else if (!(type instanceof Class<?> plain)
          || plain.isInterface()
          || plain == Object.class) {
        return ANY;
      } else if (plain.isArray()) {
        open.add(plain.getComponentType());
      } else if (plain.isAnnotationPresent(Replicated.class)) {
        actors.add(plain);
      } else if (!isLeaf(plain) && seen.add(plain)) {
        Arrays.stream(plain.getDeclaredFields())
            .filter(field -> !Modifier.isStatic(field.getModifiers()))
            .forEach(field -> open.add(field.getGenericType()));
        if (plain.getSuperclass() != Object.class) {
          open.add(plain.getGenericSuperclass());
        }
      }
    }
    // With none, an adapter finds them, or the members have been renamed.
    return actors.isEmpty() ? ANY : actors;
  }

  private static boolean isLeaf(Class<?> type) {
    return type.isPrimitive() || type.isEnum() || type.getName().startsWith("java.");
  }
}
