package dev.statecast.internal.identity;

import dev.statecast.internal.environment.Environment;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A map by NetId whose entries last for {@code Limits.horizon}, or longer. */
public final class ExpiringMap<V> {
  private record Dated<V>(V value, long nanos) {}

  public final long lifeNanos;
  private final Environment env;

  /** Oldest first. */
  private final Map<Integer, Dated<V>> byNetId = new LinkedHashMap<>();

  public ExpiringMap(Environment env) {
    this(env, Duration.ZERO);
  }

  public ExpiringMap(Environment env, Duration atLeast) {
    this.env = env;
    lifeNanos = Math.max(env.limits.horizon().toNanos(), atLeast.toNanos());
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
    long expired = env.nowNanos - lifeNanos;
    while (!byNetId.isEmpty() && byNetId.values().iterator().next().nanos < expired) {
      byNetId.remove(byNetId.keySet().iterator().next());
    }
  }
}
