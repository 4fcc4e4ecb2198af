package dev.statecast.testkit;

import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.world.Engine;
import dev.statecast.internal.world.Entry;
import dev.statecast.internal.world.Sight;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The testkit's own note of what one world's frozen properties held at their first send. */
final class InitialValues {
  private final Engine engine;
  private final boolean anyClassFreezes;
  private final Map<Entry, Map<Field, Snapshot>> byActor = new WeakHashMap<>();

  InitialValues(Engine engine) {
    this.engine = engine;
    anyClassFreezes = engine.schema.classes.stream().anyMatch(model -> model.freezes);
  }

  /** Runs a tick, and notes the actors whose first send it holds. */
  void noteAround(Runnable tick) {
    unnoted().forEach(entry -> byActor.put(entry, Map.of()));
    try {
      tick.run();
    } finally {
      unnoted().forEach(entry -> byActor.put(entry, note(entry)));
    }
  }

  /** Null if the first send was in a tick that the network did not make, or in another world. */
  @Nullable Snapshot get(Entry entry, Field field) {
    return entry.hasGivenFirstValues() ? null : byActor.getOrDefault(entry, Map.of()).get(field);
  }

  private List<Entry> unnoted() {
    List<Entry> unnoted = new ArrayList<>();
    if (anyClassFreezes) {
      for (Entry entry : engine.actors.entries()) {
        if (entry.model().freezes
            && engine.actors.find(entry.netId) != null
            && entry.isAtHome()
            && !Sight.isNew(entry)
            && !Sight.hasCrossed(entry)
            && !byActor.containsKey(entry)) {
          unnoted.add(entry);
        }
      }
    }
    return unnoted;
  }

  private Map<Field, Snapshot> note(Entry entry) {
    Map<Field, Snapshot> values = new HashMap<>();
    for (LayerView view : entry.model().views) {
      for (Field field : view.frozenFields) {
        values.put(field, Snapshot.ofOriginal(engine, entry, view.layer, field));
      }
    }
    return values;
  }
}
