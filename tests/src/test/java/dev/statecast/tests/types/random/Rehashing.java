package dev.statecast.tests.types.random;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes every key out of the sets and maps inside a value and puts it back, in the same order. */
@SuppressWarnings("unchecked") // Reflection knows the types; the compiler cannot.
final class Rehashing {
  private Rehashing() {}

  static void ofActor(Object actor) {
    ofSlots(JavaType.of(actor.getClass()), actor);
  }

  private static void ofSlots(JavaType type, Object owner) {
    type.slots().forEach(slot -> of(slot.type(), slot.get(owner)));
  }

  private static void of(JavaType type, Object value) {
    if (value == null || type.isReference() || value instanceof Enum) {
      return;
    } else if (value instanceof Optional<?> optional) {
      of(type.arguments.get(0), optional.orElse(null));
    } else if (value instanceof Object[] array) {
      Arrays.stream(array).forEach(element -> of(type.arguments.get(0), element));
    } else if (value instanceof Map) {
      ofMap(type, (Map<Object, Object>) value);
    } else if (value instanceof Collection) {
      Collection<Object> collection = (Collection<Object>) value;
      List<Object> elements = new ArrayList<>(collection);
      elements.forEach(element -> of(type.arguments.get(0), element));
      collection.clear();
      collection.addAll(elements);
    } else if (!type.isFromJdk() && !type.raw.isArray()) {
      ofSlots(type.narrowedTo(value), value);
    }
  }

  private static void ofMap(JavaType type, Map<Object, Object> map) {
    List<Object> keys = new ArrayList<>(map.keySet());
    List<Object> values = new ArrayList<>(map.values());
    map.clear();
    for (int i = 0; i < keys.size(); i++) {
      of(type.arguments.get(1), values.get(i));
      map.put(keys.get(i), values.get(i));
    }
  }
}
