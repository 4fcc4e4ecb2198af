package dev.statecast.internal.util;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A map from ints to objects. The objects stand in an array in about the order of their arrival,
 * not in the hash table: a copying collector lays objects out in the order in which it finds them,
 * and actors scattered by their hashes make every diff several times slower.
 */
public final class IntMap<V> {
  private final IntTable places = new IntTable();
  private final IntList freePlaces = new IntList();
  private @Nullable Object[] values = new Object[4];
  private int used;

  public int size() {
    return used - freePlaces.size();
  }

  /** The first value under the key. */
  public @Nullable V get(int key) {
    int slot = places.first(key);
    return slot == IntTable.NONE ? null : valueAt(places.value(slot));
  }

  /** The first value under the key that matches the argument. */
  public <A> @Nullable V find(int key, A argument, BiPredicate<V, A> matches) {
    for (int slot = places.first(key); slot != IntTable.NONE; slot = places.next(slot)) {
      V value = Objects.requireNonNull(valueAt(places.value(slot)));
      if (matches.test(value, argument)) {
        return value;
      }
    }
    return null;
  }

  /** Replaces the value under the key, or adds it. */
  public void put(int key, V value) {
    int slot = places.first(key);
    if (slot == IntTable.NONE) {
      add(key, value);
    } else {
      values[places.value(slot)] = value;
    }
  }

  /** Makes room for so many more values. */
  public void reserve(int count) {
    places.reserve(count);
    if (size() + count > values.length) {
      values = Arrays.copyOf(values, Growth.after(used, size() + count));
    }
  }

  /** Adds a value beside any others under the key. */
  public void add(int key, V value) {
    int place = freePlaces.size() > 0 ? freePlaces.removeLast() : used++;
    if (place == values.length) {
      values = Arrays.copyOf(values, Growth.after(place, place + 1));
    }
    values[place] = value;
    places.add(key, place);
  }

  /** As {@link #add} for the first keys and values of two arrays. */
  public void addAll(int[] keys, @Nullable V[] more, int count) {
    places.reserve(count);
    places.prefetch(keys, count);
    for (int i = 0; i < count; i++) {
      add(keys[i], Objects.requireNonNull(more[i]));
    }
  }

  /** Removes this very value, if it is under the key. */
  public void remove(int key, V value) {
    for (int slot = places.first(key); slot != IntTable.NONE; slot = places.next(slot)) {
      int place = places.value(slot);
      if (values[place] == value) {
        values[place] = null;
        freePlaces.add(place);
        places.remove(key, place);
        return;
      }
    }
  }

  /** A copy of the keys, in no order. */
  public int[] keys() {
    return places.keys();
  }

  /** A copy of the values. */
  public List<V> values() {
    List<V> all = new ArrayList<>(size());
    for (int place = 0; place < used; place++) {
      V value = valueAt(place);
      if (value != null) {
        all.add(value);
      }
    }
    return all;
  }

  @SuppressWarnings("unchecked") // Only values of V are stored.
  private @Nullable V valueAt(int place) {
    return (V) values[place];
  }
}
