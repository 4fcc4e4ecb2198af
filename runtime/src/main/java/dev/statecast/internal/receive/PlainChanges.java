package dev.statecast.internal.receive;

import dev.statecast.generated.Layer;
import dev.statecast.internal.encoding.DecodedRun;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.state.SteadyReplicas;
import dev.statecast.internal.util.IntPages;
import dev.statecast.internal.value.CompositeCodec;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The runs of a frame that ask for nothing but writes to {@link SteadyReplicas}. They are most of a
 * usual frame, and are written a property at a time, with no search through each replica's stamps.
 */
final class PlainChanges {
  /** A frame of many short runs must not make the list outgrow the world. */
  private static final int ACTORS_PER_RUN = 32;

  private final Environment env;
  private final Actors actors;

  /** Those of the current frame, and after them some for reuse. */
  private final List<DecodedRun> runs = new ArrayList<>();

  private int size;

  /** Keeps the compiler from dropping the reads of {@link #prefetch}. */
  @SuppressWarnings("UnusedVariable")
  private int prefetched;

  PlainChanges(Environment env, Actors actors) {
    this.env = env;
    this.actors = actors;
  }

  boolean isEmpty() {
    return size == 0;
  }

  /** A run to decode into. */
  DecodedRun spare() {
    if (size == runs.size()) {
      runs.add(new DecodedRun());
    }
    return runs.get(size);
  }

  /** Keeps the spare run for the next write, or returns false if the list is full. */
  boolean keepSpare() {
    if (size > actors.count() / ACTORS_PER_RUN) {
      return false;
    }
    size++;
    return true;
  }

  /** Writes the kept runs and forgets them. Adds each replica that changes to the list, once. */
  void write(@Nullable List<ActorRecord> updated) {
    for (int index = 0; index < size; index++) {
      DecodedRun run = runs.get(index);
      for (long rest = run.properties; rest != 0; rest &= rest - 1) {
        write(run, Long.numberOfTrailingZeros(rest));
      }
    }
    for (int index = 0; updated != null && index < size; index++) {
      addUpdated(runs.get(index), updated);
    }
    size = 0;
  }

  private void addUpdated(DecodedRun run, List<ActorRecord> updated) {
    ClassTable table = refresh(run).table;
    for (int i = 0; i < run.count; i++) {
      if (run.rows[i] != IntPages.NONE && run.changed[i] != 0) {
        ActorRecord record = table.record(run.rows[i]);
        if (record.replica != null && record.replica.appliedStamp != env.context.stamp) {
          record.replica.appliedStamp = env.context.stamp;
          updated.add(record);
        }
      }
    }
  }

  private void write(DecodedRun run, int property) {
    ClassTable table = Objects.requireNonNull(run.steady).table;
    LayerTable layer = table.layers[run.depth];
    Layer<Object> replicator = layer.model.layer;
    boolean isTrusted = run.steady.upstream.isTrusted();
    boolean isComposite = layer.layout.fields[property].codec instanceof CompositeCodec;
    prefetch(refresh(run).table.actors(), run);
    if (isComposite) {
      prefetchBuilt(layer, layer.layout.fields[property], run);
    }
    for (int i = 0; i < run.count; i++) {
      // A setter may move rows, by spawning or despawning.
      refresh(run);
      int row = run.rows[i];
      if (row != IntPages.NONE && (run.changed[i] >>> property & 1) != 0) {
        if (isComposite) {
          env.context.trust(isTrusted);
        }
        try {
          replicator.write(layer.at(row), property, table.actors()[row]);
        } catch (Throwable thrown) {
          ActorRecord record = Objects.requireNonNull(actors.record(run.netIds[i]));
          PropertyWriter.blame(record, layer.layout.fields[property], thrown);
        }
      }
    }
  }

  /** Reads each object in a loop so short that the cache misses overlap, as the writes' cannot. */
  private void prefetch(Object[] objects, DecodedRun run) {
    int sum = 0;
    for (int i = 0; i < run.count; i++) {
      sum +=
          run.rows[i] != IntPages.NONE && objects[run.rows[i]].getClass() == Object.class ? 1 : 0;
    }
    prefetched = sum;
  }

  /** As {@link #prefetch}, for the structs that are about to be filled and for their cursors. */
  private void prefetchBuilt(LayerTable layer, Field field, DecodedRun run) {
    int sum = 0;
    for (int i = 0; i < run.count; i++) {
      if (run.rows[i] != IntPages.NONE
          && layer.object(run.rows[i], field) instanceof Rows struct
          && struct.built != null
          && struct.cursor != null) {
        sum += struct.built.getClass() == struct.cursor.getClass() ? 1 : 0;
      }
    }
    prefetched = sum;
  }

  /** Looks a run's rows up again if any has moved since it was decoded. */
  private static SteadyReplicas refresh(DecodedRun run) {
    SteadyReplicas steady = Objects.requireNonNull(run.steady);
    if (steady.rows.edits() != run.edits) {
      run.findRows(steady);
    }
    return steady;
  }
}
