package dev.statecast.internal.world;

import dev.statecast.internal.value.Handle;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A world's one handle for a NetId, with the actors whose stored values must hear of it. */
final class Target extends Handle {
  /** Holders that no diff looks after: replicas, dormant actors and frozen properties. */
  @Nullable Set<Entry> holders;

  /** Whether an actor has come or gone under this NetId since the holders were told. */
  boolean flipped;

  /** Whether an actor has gone. */
  boolean lost;

  /** Own actors' properties that keep it while it is absent. */
  private @Nullable Set<PartialProperty> watchers;

  Target(int netId, @Nullable Object actor) {
    super(netId, actor);
  }

  boolean isHeld() {
    return (holders != null && !holders.isEmpty()) || !watchers().isEmpty();
  }

  Set<PartialProperty> watchers() {
    return watchers == null ? Set.of() : watchers;
  }

  void watch(PartialProperty watcher) {
    if (watchers == null) {
      watchers = new LinkedHashSet<>(2);
    }
    watchers.add(watcher);
  }
}
