package dev.statecast.internal.world;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What has last become of each NetId, remembered until the horizon has passed. */
final class Lately<V> {
  private record Dated<V>(V value, long nanos) {}

  private final Engine engine;

  /** Oldest first. */
  private final Map<Integer, Dated<V>> byNetId = new LinkedHashMap<>();

  Lately(Engine engine) {
    this.engine = engine;
  }

  @Nullable V get(int netId) {
    Dated<V> dated = byNetId.get(netId);
    return dated == null ? null : dated.value;
  }

  Set<Integer> netIds() {
    return byNetId.keySet();
  }

  void put(int netId, V value) {
    // A key that is put again would keep its old place.
    byNetId.remove(netId);
    byNetId.put(netId, new Dated<>(value, engine.nowNanos));
  }

  void remove(int netId) {
    byNetId.remove(netId);
  }

  void clear() {
    byNetId.clear();
  }

  void expire() {
    long expired = engine.nowNanos - engine.limits.horizon().toNanos();
    Iterator<Dated<V>> each = byNetId.values().iterator();
    while (each.hasNext() && each.next().nanos < expired) {
      each.remove();
    }
  }
}
