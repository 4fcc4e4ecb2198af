package dev.statecast.tests.types.random;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Writes a Java value as text by reflection alone, so that two values can be compared without any
 * of the library's own code.
 */
final class Portrait {
  private static final String NULL = "null";

  private final Function<Object, Integer> actorIds;
  private final boolean original;
  private final boolean sortsHashed;

  private Portrait(Function<Object, Integer> actorIds, boolean original, boolean sortsHashed) {
    this.actorIds = actorIds;
    this.original = original;
    this.sortsHashed = sortsHashed;
  }

  /** Shows what should arrive, given that an actor with the id 0 is not in the world. */
  static Portrait ofOriginals(Function<Object, Integer> actorIds) {
    return new Portrait(actorIds, true, true);
  }

  /** Shows all that is there, so that a stale reference appears as actor 0. */
  static Portrait ofReplicas(Function<Object, Integer> actorIds) {
    return new Portrait(actorIds, false, true);
  }

  /** Also shows the order of hashed collections. */
  Portrait exact() {
    return new Portrait(actorIds, original, false);
  }

  String of(JavaType type, Object value) {
    if (value == null || isGone(type, value)) {
      return NULL;
    } else if (type.isReference()) {
      return "actor " + actorIds.apply(value);
    } else if (value instanceof Optional<?> optional) {
      return "optional(" + of(type.arguments.get(0), optional.orElse(null)) + ")";
    } else if (value instanceof Map<?, ?> map) {
      return keyed(type, unambiguousKeys(type.arguments.get(0), map), map);
    } else if (value instanceof Set<?> set) {
      return keyed(type, set, null);
    } else if (value instanceof Collection || type.raw.isArray()) {
      return sequence(type, value);
    } else if (value instanceof Character character) {
      return "char " + (int) character;
    } else if (type.isFromJdk() || value instanceof Enum) {
      return "'" + value + "'";
    }
    StringJoiner fields = new StringJoiner(", ", value.getClass().getSimpleName() + "(", ")");
    type.narrowedTo(value).slots().forEach(slot -> fields.add(of(slot.type(), slot.get(value))));
    return fields.toString();
  }

  private boolean isGone(JavaType type, Object value) {
    return original && value != null && type.isReference() && actorIds.apply(value) == 0;
  }

  private String sequence(JavaType type, Object value) {
    Object array = value instanceof Collection<?> collection ? collection.toArray() : value;
    List<String> elements = new ArrayList<>();
    for (int i = 0; i < Array.getLength(array); i++) {
      Object element = Array.get(array, i);
      if (type.holdsNulls() || !isGone(type.arguments.get(0), element)) {
        elements.add(of(type.arguments.get(0), element));
      }
    }
    return elements.toString();
  }

  /** A key that arrives without one of its actors is left out if it would equal another. */
  private List<Object> unambiguousKeys(JavaType type, Map<?, ?> map) {
    Portrait intact = new Portrait(actorIds, false, sortsHashed);
    Map<String, Integer> counts = new HashMap<>();
    map.keySet().forEach(key -> counts.merge(of(type, key), 1, Integer::sum));
    List<Object> keys = new ArrayList<>(map.keySet());
    keys.removeIf(
        key -> counts.get(of(type, key)) > 1 && !of(type, key).equals(intact.of(type, key)));
    return keys;
  }

  private String keyed(JavaType type, Collection<?> keys, Map<?, ?> map) {
    Set<String> seen = new HashSet<>();
    List<String> entries = new ArrayList<>();
    for (Object key : keys) {
      String name = of(type.arguments.get(0), key);
      if (isGone(type.arguments.get(0), key) || (original && !seen.add(name))) {
        continue;
      }
      if (!(map == null ? keys.contains(key) : map.containsKey(key))) {
        entries.add(name + " where it cannot be found");
      } else if (map == null) {
        entries.add(name);
      } else if (type.holdsNulls() || !isGone(type.arguments.get(1), map.get(key))) {
        entries.add(name + ": " + of(type.arguments.get(1), map.get(key)));
      }
    }
    // The order of actors is their own state, and finding each of them has checked it.
    boolean sortsActors =
        (type.is(SortedSet.class) || type.is(SortedMap.class))
            && type.arguments.get(0).isReference();
    if (sortsActors
        || (sortsHashed
            && List.of(HashSet.class, HashMap.class, ConcurrentHashMap.class, Hashtable.class)
                .contains(type.raw))) {
      Collections.sort(entries);
    }
    return "{" + String.join(", ", entries) + "}";
  }
}
