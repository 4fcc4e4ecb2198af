package dev.statecast.internal.identity;

import dev.statecast.internal.environment.Environment;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A map by NetId whose entries last for {@code Limits.horizon}. */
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

  /** A view: removing a NetId from it removes its entry. */
  public Set<Integer> netIds() {
    return byNetId.keySet();
  }

  public void put(int netId, V value) {
    // A key that is put again would keep its old place.
    byNetId.remove(netId);
    byNetId.put(netId, new Dated<>(value, env.nowNanos));
  }

  /** Drops the entries that are too old. Makes no garbage while there are none at all. */
  public void expire() {
    long expired = env.nowNanos - env.limits.horizon().toNanos();
    while (!byNetId.isEmpty() && byNetId.values().iterator().next().nanos < expired) {
      byNetId.remove(byNetId.keySet().iterator().next());
    }
  }
}
