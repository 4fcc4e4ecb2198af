package dev.statecast.internal.state;

import dev.statecast.internal.value.Handle;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A world's one handle for a NetId, with the actors whose stored values must hear of it. */
public final class ReferenceTarget extends Handle {
  /** The holders that no diff compares: replicas, dormant actors and frozen properties. */
  public @Nullable Set<ActorRecord> holders;

  /** Whether an actor has come or gone under this NetId since the holders were told. */
  boolean flipped;

  /** Whether an actor has gone. */
  boolean lost;

  /** The properties of own actors that keep a reference to it while it is absent. */
  public Set<PartialProperty> watchers = Set.of();

  ReferenceTarget(int netId, @Nullable Object actor) {
    super(netId, actor);
  }

  boolean isHeld() {
    return (holders != null && !holders.isEmpty()) || !watchers.isEmpty();
  }

  void watch(PartialProperty watcher) {
    if (watchers.isEmpty()) {
      watchers = new LinkedHashSet<>(2);
    }
    watchers.add(watcher);
  }
}
