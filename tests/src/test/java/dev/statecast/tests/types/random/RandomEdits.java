package dev.statecast.tests.types.random;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/** Changes objects at random as a game does: mostly in place, and at any depth. */
@SuppressWarnings("unchecked") // Reflection knows the types; the compiler cannot.
final class RandomEdits {
  /** Enough new keys that removing them makes a map forget its oldest removals. */
  private static final int BURST = 400;

  final RandomValues values;
  private final Random random;

  /** If set, hashed keys are picked by their portraits, so that their order has no effect. */
  Portrait keyOrder;

  RandomEdits(Random random, List<Object> actors) {
    this.random = random;
    values = new RandomValues(random, actors);
  }

  void editOneProperty(Object actor) {
    editOneSlot(JavaType.of(actor.getClass()), actor, 0);
  }

  private void editOneSlot(JavaType type, Object owner, int depth) {
    if (type.slots().isEmpty()) {
      return;
    }
    JavaType.Slot slot = type.slots().get(random.nextInt(type.slots().size()));
    if (slot.isFinal()) {
      editInPlace(slot.type(), slot.get(owner), depth);
    } else {
      slot.set(owner, edited(slot.type(), slot.get(owner), depth));
    }
  }

  private Object edited(JavaType type, Object value, int depth) {
    return random.nextInt(6) > 0 && editInPlace(type, value, depth)
        ? value
        : values.any(type, depth);
  }

  /** Returns false if the value has no inside to change. */
  private boolean editInPlace(JavaType type, Object value, int depth) {
    if (value == null || type.isReference() || value instanceof Enum) {
      return false;
    } else if (value instanceof BitSet bits) {
      bits.flip(random.nextInt(4) * 50);
    } else if (value instanceof Optional<?> optional) {
      return editInPlace(type.arguments.get(0), optional.orElse(null), depth + 1);
    } else if (type.raw.isArray()) {
      if (Array.getLength(value) == 0) {
        return false;
      }
      int slot = random.nextInt(Array.getLength(value));
      Array.set(value, slot, edited(type.arguments.get(0), Array.get(value, slot), depth + 1));
    } else if (value instanceof Map) {
      editMap(type, (Map<Object, Object>) value, depth);
    } else if (value instanceof Collection) {
      editCollection(type, (Collection<Object>) value, depth);
    } else if (type.isFromJdk()) {
      return false;
    } else {
      editOneSlot(type.narrowedTo(value), value, depth + 1);
      return !value.getClass().isRecord() || random.nextBoolean();
    }
    return true;
  }

  private void editCollection(JavaType type, Collection<Object> collection, int depth) {
    if (resize(type, collection, collection, depth)) {
      return;
    }
    List<Object> elements = listed(type, collection, collection);
    int index = random.nextInt(elements.size());
    if (random.nextInt(3) == 0 || collection instanceof Set) {
      Collections.swap(elements, index, random.nextInt(elements.size()));
    } else {
      Object element = edited(type.arguments.get(0), elements.get(index), depth + 1);
      elements.set(index, element == null && !type.holdsNulls() ? elements.get(index) : element);
    }
    collection.clear();
    collection.addAll(elements);
  }

  private void editMap(JavaType type, Map<Object, Object> map, int depth) {
    if (resize(type, map, map.keySet(), depth)) {
      return;
    }
    Object key = listed(type, map, map.keySet()).get(random.nextInt(map.size()));
    if (random.nextInt(3) == 0) {
      map.put(key, map.remove(key));
    } else {
      Object value = edited(type.arguments.get(1), map.get(key), depth + 1);
      if (value != null || type.holdsNulls()) {
        map.put(key, value);
      }
    }
  }

  /** Grows or shrinks about half of the time, and always when empty. Returns whether it did. */
  private boolean resize(JavaType type, Object target, Collection<Object> keys, int depth) {
    int choice = random.nextInt(100);
    if (choice < 2 && depth == 0) {
      for (int i = 0; i < BURST; i++) {
        values.add(type, target, 5);
      }
    } else if (choice < 30 || keys.isEmpty()) {
      values.add(type, target, depth);
    } else if (choice < 35 || (keys.size() > 20 && choice < 70)) {
      keys.clear();
    } else if (choice < 50) {
      keys.remove(listed(type, target, keys).get(random.nextInt(keys.size())));
    } else {
      return false;
    }
    return true;
  }

  private List<Object> listed(JavaType type, Object collection, Collection<Object> keys) {
    List<Object> list = new ArrayList<>(keys);
    boolean isLinked = collection instanceof LinkedHashSet || collection instanceof LinkedHashMap;
    if (keyOrder != null && keys instanceof Set && !isLinked) {
      list.sort(Comparator.comparing(key -> keyOrder.of(type.arguments.get(0), key)));
    }
    return list;
  }
}
