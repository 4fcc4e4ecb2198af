package dev.statecast.internal.identity;

import dev.statecast.internal.environment.Environment;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What has last become of each NetId, remembered until the horizon has passed. */
public final class ExpiringMap<V> {
  private record Dated<V>(V value, long nanos) {}

  private final Environment env;

  /** Oldest first. */
  private final Map<Integer, Dated<V>> byNetId = new LinkedHashMap<>();

  public ExpiringMap(Environment env) {
    this.env = env;
  }

  public @Nullable V get(int netId) {
    Dated<V> dated = byNetId.get(netId);
    return dated == null ? null : dated.value;
  }

  public Set<Integer> netIds() {
    return byNetId.keySet();
  }

  public void put(int netId, V value) {
    // A key that is put again would keep its old place.
    byNetId.remove(netId);
    byNetId.put(netId, new Dated<>(value, env.nowNanos));
  }

  public void remove(int netId) {
    byNetId.remove(netId);
  }

  public void clear() {
    byNetId.clear();
  }

  public void expire() {
    long expired = env.nowNanos - env.limits.horizon().toNanos();
    Iterator<Dated<V>> each = byNetId.values().iterator();
    while (each.hasNext() && each.next().nanos < expired) {
      each.remove();
    }
  }
}
