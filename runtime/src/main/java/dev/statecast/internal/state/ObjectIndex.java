package dev.statecast.internal.state;

import dev.statecast.internal.util.IntMap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds a record by its object. Each addition misses the cache in a large world, so they are made
 * in batches, in which the misses overlap.
 */
final class ObjectIndex {
  private static final int BATCH = 256;

  private final IntMap<ActorRecord> byHash = new IntMap<>();
  private final @Nullable ActorRecord[] pending = new ActorRecord[BATCH];
  private final int[] pendingHashes = new int[BATCH];
  private int pendingCount;

  @Nullable ActorRecord find(Object actor) {
    flush();
    return byHash.find(
        System.identityHashCode(actor), actor, (record, wanted) -> record.actor == wanted);
  }

  void add(ActorRecord record) {
    pendingHashes[pendingCount] = System.identityHashCode(record.actor);
    pending[pendingCount++] = record;
    if (pendingCount == BATCH) {
      flush();
    }
  }

  void remove(ActorRecord record) {
    flush();
    byHash.remove(System.identityHashCode(record.actor), record);
  }

  void reserve(int count) {
    byHash.reserve(pendingCount + count);
  }

  /** Ends a batch. Until the next addition, any thread may call {@link #find}. */
  void flush() {
    if (pendingCount > 0) {
      byHash.addAll(pendingHashes, pending, pendingCount);
      Arrays.fill(pending, 0, pendingCount, null);
      pendingCount = 0;
    }
  }
}
