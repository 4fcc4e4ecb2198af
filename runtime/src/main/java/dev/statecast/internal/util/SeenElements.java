package dev.statecast.internal.util;

import java.util.AbstractMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The objects that an array, a collection or a map held, in their order. It is its own visitor of a
 * map, as an iterator would be garbage.
 */
public final class SeenElements implements BiConsumer<@Nullable Object, @Nullable Object> {
  /** Others may be changed by another thread, or make new objects each time that they are read. */
  private static final Set<Class<?>> PLAIN =
      Set.of(
          ArrayList.class,
          ArrayDeque.class,
          LinkedList.class,
          HashSet.class,
          LinkedHashSet.class,
          TreeSet.class,
          HashMap.class,
          LinkedHashMap.class,
          TreeMap.class,
          EnumMap.class);

  private static final Object[] NONE = {};

  private Object container = NONE;

  /** Those of a map are its keys and values in turn. */
  private @Nullable Object[] elements = NONE;

  private int count;

  /** What a collection without random access is read into. It is empty between two looks. */
  private @Nullable Object[] spare = NONE;

  private int visited;

  /** Whether a look at a map has replaced entries, so that they are no longer those of its copy. */
  private boolean isStale;

  private SeenElements() {}

  /**
   * Notes what a container holds now, in the old note if there is one. Returns null for a class of
   * container that cannot be noted.
   */
  public static @Nullable SeenElements of(Object container, @Nullable Object old) {
    if (!(container instanceof Object[]
        || container instanceof EnumSet
        || PLAIN.contains(container.getClass()))) {
      return null;
    }
    SeenElements seen = old != null ? (SeenElements) old : new SeenElements();
    seen.take(container);
    return seen;
  }

  /** Whether this is the same container, with the same objects in the same order. */
  public boolean areIn(Object present) {
    if (present != container) {
      return false;
    } else if (present instanceof ArrayList<?> list) {
      return areInList(list);
    } else if (present instanceof Object[] array) {
      return areInArray(array);
    } else if (present instanceof AbstractMap<?, ?> map) {
      return 2 * map.size() == count && !visit(map);
    }
    Collection<?> collection = (Collection<?>) present;
    if (collection.size() != count) {
      return false;
    } else if (spare.length < count) {
      spare = new Object[elements.length];
    }
    boolean same = areInArray(collection.toArray(spare));
    Arrays.fill(spare, 0, count, null);
    return same;
  }

  @Override
  public void accept(@Nullable Object key, @Nullable Object value) {
    int at = visited;
    visited = at + 2;
    if (elements[at] != key || elements[at + 1] != value) {
      elements[at] = key;
      elements[at + 1] = value;
      isStale = true;
    }
  }

  @SuppressWarnings("NonApiType") // With the class known, its get() is inlined.
  private boolean areInList(ArrayList<?> list) {
    @Nullable Object[] seen = elements;
    int size = list.size();
    if (size != count) {
      return false;
    }
    for (int i = 0; i < size; i++) {
      if (list.get(i) != seen[i]) {
        return false;
      }
    }
    return true;
  }

  private boolean areInArray(@Nullable Object[] array) {
    for (int i = 0; i < count; i++) {
      if (array[i] != elements[i]) {
        return false;
      }
    }
    return true;
  }

  private void take(Object present) {
    container = present;
    if (present instanceof Object[] array) {
      resize(array.length);
      System.arraycopy(array, 0, elements, 0, count);
    } else if (present instanceof Map<?, ?> map) {
      resize(2 * map.size());
      visit(map);
    } else {
      resize(((Collection<?>) present).size());
      elements = ((Collection<?>) present).toArray(elements);
    }
    isStale = false;
  }

  /** Takes in a map of the noted size, and returns whether that has made the note stale. */
  private boolean visit(Map<?, ?> map) {
    visited = 0;
    map.forEach(this);
    return isStale;
  }

  private void resize(int size) {
    if (size > elements.length) {
      elements = new Object[Growth.after(elements.length, size)];
    } else if (size < count) {
      Arrays.fill(elements, size, count, null);
    }
    count = size;
  }
}
