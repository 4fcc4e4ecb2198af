package dev.statecast.internal.util;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A map from ints that mostly come in runs, as NetIds do. Neighbours share a page, and only pages
 * are hashed, so the hash table is small enough to stay in the cache.
 */
public final class PagedIntMap<V> {
  /** A lone key costs a whole page, so pages are small. */
  private static final int PAGE_BITS = 4;

  private static final int PAGE_SIZE = 1 << PAGE_BITS;

  private final IntMap<@Nullable Object[]> pages = new IntMap<>();
  private int size;

  /** The page of the last put, which the next keys are likely to share. */
  private @Nullable Object @Nullable [] lastPage;

  private int lastNumber = -1;

  public int size() {
    return size;
  }

  public @Nullable V get(int key) {
    @Nullable Object[] page = pageOf(key);
    return page == null ? null : valueAt(page, placeOf(key));
  }

  /** Replaces the value under the key, or adds it. */
  public void put(int key, V value) {
    @Nullable Object[] page = pageOf(key);
    if (page == null) {
      page = new Object[PAGE_SIZE];
      pages.add(key >>> PAGE_BITS, page);
    }
    if (page != lastPage) {
      lastPage = page;
      lastNumber = key >>> PAGE_BITS;
    }
    size += page[placeOf(key)] == null ? 1 : 0;
    page[placeOf(key)] = value;
  }

  /** Removes this very value, if it is under the key. */
  public void remove(int key, V value) {
    @Nullable Object[] page = pageOf(key);
    if (page == null || page[placeOf(key)] != value) {
      return;
    }
    page[placeOf(key)] = null;
    size--;
    for (Object other : page) {
      if (other != null) {
        return;
      }
    }
    pages.remove(key >>> PAGE_BITS, page);
    lastPage = null;
    lastNumber = -1;
  }

  /** A copy of the values, in the unsigned order of their keys. */
  public List<V> values() {
    List<V> all = new ArrayList<>(size);
    int[] numbers = pages.keys();
    Arrays.sort(numbers);
    for (int number : numbers) {
      @Nullable Object[] page = Objects.requireNonNull(pages.get(number));
      for (int place = 0; place < PAGE_SIZE; place++) {
        V value = valueAt(page, place);
        if (value != null) {
          all.add(value);
        }
      }
    }
    return all;
  }

  private @Nullable Object @Nullable [] pageOf(int key) {
    return key >>> PAGE_BITS == lastNumber ? lastPage : pages.get(key >>> PAGE_BITS);
  }

  private static int placeOf(int key) {
    return key & (PAGE_SIZE - 1);
  }

  @SuppressWarnings("unchecked") // Only values of V are stored.
  private @Nullable V valueAt(@Nullable Object[] page, int place) {
    return (V) page[place];
  }
}
