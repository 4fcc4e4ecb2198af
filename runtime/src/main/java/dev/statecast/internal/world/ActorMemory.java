package dev.statecast.internal.world;

import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.value.HeapSize;
import dev.statecast.internal.wire.MalformedException;
import java.util.HashMap;
import java.util.Map;

/** The heap taken by the actors that one client writes: those that it has spawned or been lent. */
final class ActorMemory {
  /** An entry, its replica, its places in the world's maps, and the header of its object. */
  static final int ACTOR_BYTES = 400;

  static final int CHANNEL_BYTES = 8;

  private static final int MIN_SLACK_BYTES = 4096;

  private final Peer client;

  /** For each actor, the bytes that it had when it was lent, which are not the client's doing. */
  private final Map<Entry, Long> actors = new HashMap<>(0);

  private long counted;

  /** What frames have added since the last count. They do not tell what they have replaced. */
  private long added;

  ActorMemory(Peer client) {
    this.client = client;
  }

  void addSpawned(Entry entry) {
    if (!client.isTrusted()) {
      actors.put(entry, 0L);
      client.engine.context.heap.charge(sizeOf(entry), entry.model().name);
    }
  }

  void addLent(Entry entry) {
    if (!client.isTrusted()) {
      actors.put(entry, sizeOf(entry));
    }
  }

  void remove(Entry entry) {
    actors.remove(entry);
  }

  /**
   * Takes what a frame has been charged. A count takes time for every value, so it waits until the
   * estimate may be off by a quarter.
   *
   * @throws MalformedException if the actors hold too much
   */
  void grow(long bytes) {
    added += bytes;
    client.engine.memory.add(client, bytes);
    if (added > MIN_SLACK_BYTES + counted / 4) {
      recount();
      long limit = client.engine.limits.maxHeldBytesPerClient();
      if (counted > limit) {
        throw new MalformedException(
            "its actors hold over " + limit + " bytes (Limits.maxHeldBytesPerClient)");
      }
    }
  }

  void recount() {
    long now = 0;
    for (Map.Entry<Entry, Long> each : actors.entrySet()) {
      now += Math.max(0, sizeOf(each.getKey()) - each.getValue());
    }
    client.engine.memory.add(client, now - counted - added);
    counted = now;
    added = 0;
  }

  void clear() {
    actors.clear();
    recount();
  }

  private static long sizeOf(Entry entry) {
    long bytes = ACTOR_BYTES + entry.valueBytes();
    if (entry.replica != null) {
      bytes += (long) entry.replica.channelCount() * CHANNEL_BYTES;
    }
    for (LayerView view : entry.views()) {
      if (view.frozenFields.length > 0) {
        bytes += HeapSize.of(entry.layer(view.layer).initial(), entry.row);
      }
    }
    return bytes;
  }
}
