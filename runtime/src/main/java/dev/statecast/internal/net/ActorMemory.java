package dev.statecast.internal.net;

import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.value.HeapSize;
import dev.statecast.internal.wire.MalformedException;
import java.util.HashMap;
import java.util.Map;

/** The heap taken by the actors that one client writes: its own, and those delegated to it. */
public final class ActorMemory {
  /** An actor's record, its places in the world's maps, and the header of its object. */
  private static final int ACTOR_BYTES = 400;

  public static final int CHANNEL_BYTES = 8;

  private static final int MIN_SLACK_BYTES = 4096;

  private final Peer client;

  /** For each actor, the bytes that it had when it was delegated: the client did not cause them. */
  private final Map<ActorRecord, Long> actors = new HashMap<>(0);

  private long counted;

  /** Bytes decoded since the last count. An overestimate, since they may replace older values. */
  private long added;

  ActorMemory(Peer client) {
    this.client = client;
  }

  public void addSpawned(ActorRecord record) {
    if (!client.isTrusted()) {
      actors.put(record, 0L);
      client.env.context.heap.charge(sizeOf(record), record.model().name);
    }
  }

  public void addDelegated(ActorRecord record) {
    if (!client.isTrusted()) {
      actors.put(record, sizeOf(record));
    }
  }

  public void remove(ActorRecord record) {
    actors.remove(record);
  }

  /**
   * Adds the heap that a frame was decoded into, and throws if the actors hold too much. An exact
   * count visits every value, so it waits until the estimate may be off by a quarter.
   */
  public void grow(long bytes) {
    added += bytes;
    client.memory.add(client, bytes);
    if (added > MIN_SLACK_BYTES + counted / 4) {
      recount();
      long limit = client.env.limits.maxHeldBytesPerClient();
      if (counted > limit) {
        throw new MalformedException(
            "its actors hold over " + limit + " bytes (Limits.maxHeldBytesPerClient)");
      }
    }
  }

  void recount() {
    long now = 0;
    for (Map.Entry<ActorRecord, Long> each : actors.entrySet()) {
      now += Math.max(0, sizeOf(each.getKey()) - each.getValue());
    }
    client.memory.add(client, now - counted - added);
    counted = now;
    added = 0;
  }

  void clear() {
    actors.clear();
    recount();
  }

  private static long sizeOf(ActorRecord record) {
    long bytes = ACTOR_BYTES + record.valueBytes();
    if (record.replica != null) {
      bytes += (long) record.replica.channelCount * CHANNEL_BYTES;
    }
    for (LayerView view : record.views()) {
      if (view.frozenFields.length > 0) {
        bytes += HeapSize.of(record.layer(view.layer).initial(), record.row);
      }
    }
    return bytes;
  }
}
