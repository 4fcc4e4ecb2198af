package dev.statecast.testkit;

import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.probe.Probe;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.value.Field;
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
  private final Map<ActorRecord, Map<Field, Snapshot>> byActor = new WeakHashMap<>();

  InitialValues(Engine engine) {
    this.engine = engine;
    anyClassFreezes = engine.env.schema.classes.stream().anyMatch(model -> model.freezes);
  }

  /** Runs a tick, and notes the actors whose first send it holds. */
  void noteAround(Runnable tick) {
    unnoted().forEach(record -> byActor.put(record, Map.of()));
    try {
      tick.run();
    } finally {
      unnoted().forEach(record -> byActor.put(record, note(record)));
    }
  }

  /** Null if the first send was in a tick that the network did not make, or in another world. */
  @Nullable Snapshot get(ActorRecord record, Field field) {
    return record.hasGivenFirstValues() ? null : byActor.getOrDefault(record, Map.of()).get(field);
  }

  private List<ActorRecord> unnoted() {
    List<ActorRecord> unnoted = new ArrayList<>();
    if (anyClassFreezes) {
      for (ActorRecord record : engine.actors.records()) {
        if (record.model().freezes
            && engine.actors.find(record.netId) != null
            && record.isAtHome()
            && record.stage != ActorRecord.Stage.NEW
            && !Probe.hasMigrated(record)
            && !byActor.containsKey(record)) {
          unnoted.add(record);
        }
      }
    }
    return unnoted;
  }

  private Map<Field, Snapshot> note(ActorRecord record) {
    Map<Field, Snapshot> values = new HashMap<>();
    for (LayerView view : record.model().views) {
      for (Field field : view.frozenFields) {
        values.put(field, Snapshot.ofOriginal(engine, record, view.layer, field));
      }
    }
    return values;
  }
}
