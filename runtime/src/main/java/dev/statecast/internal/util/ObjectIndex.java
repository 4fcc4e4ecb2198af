package dev.statecast.internal.util;

import java.util.Arrays;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds values by the identity of an object that each holds. Each addition to a large index misses
 * the cache, so they are made in batches, in which the misses overlap.
 */
public final class ObjectIndex<V> {
  private static final int BATCH = 256;

  private final BiPredicate<V, Object> holds;
  private final IntMap<V> byHash = new IntMap<>();

  @SuppressWarnings("unchecked") // It never leaves this class as an array of V.
  private final @Nullable V[] pending = (V[]) new Object[BATCH];

  private final int[] pendingHashes = new int[BATCH];
  private int pendingCount;

  public ObjectIndex(BiPredicate<V, Object> holds) {
    this.holds = holds;
  }

  public @Nullable V find(Object key) {
    flush();
    return byHash.find(System.identityHashCode(key), key, holds);
  }

  public void add(Object key, V value) {
    pendingHashes[pendingCount] = System.identityHashCode(key);
    pending[pendingCount++] = value;
    if (pendingCount == BATCH) {
      flush();
    }
  }

  public void remove(@Nullable Object key, V value) {
    flush();
    byHash.remove(System.identityHashCode(key), value);
  }

  /** Makes room for so many more values. */
  public void reserve(int count) {
    byHash.reserve(pendingCount + count);
  }

  /** Ends a batch. */
  public void flush() {
    if (pendingCount > 0) {
      byHash.addAll(pendingHashes, pending, pendingCount);
      Arrays.fill(pending, 0, pendingCount, null);
      pendingCount = 0;
    }
  }
}
