package dev.statecast.tests.prediction;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds leaks with no garbage collector, by following fields, arrays and collections. */
final class Reachable {
  private Reachable() {}

  /** What the roots hold, other than through the test's own list of suspects. */
  static Set<Object> from(List<Object> roots, Object suspects) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    seen.add(suspects);
    List<Object> open = new ArrayList<>(roots);
    while (!open.isEmpty()) {
      Object next = open.remove(open.size() - 1);
      if (next != null && seen.add(next)) {
        addHeld(next, open);
      }
    }
    return seen;
  }

  private static void addHeld(Object holder, List<Object> held) {
    if (holder instanceof Object[] array) {
      Collections.addAll(held, array);
    } else if (holder instanceof Collection<?> collection) {
      held.addAll(collection);
    } else if (holder instanceof Map<?, ?> map) {
      held.addAll(map.keySet());
      held.addAll(map.values());
    }
    for (Class<?> type = holder.getClass();
        type.getName().startsWith("dev.statecast.");
        type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!field.getType().isPrimitive() && !Modifier.isStatic(field.getModifiers())) {
          field.setAccessible(true);
          try {
            held.add(field.get(holder));
          } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
          }
        }
      }
    }
  }
}
