package dev.statecast.internal.encoding;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.PackedColumns;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes states in the packed form. It sorts rows into runs, in each of which the same properties
 * of one layer have changed. Values are read when a run is written, so no row may move before
 * {@link #finish}. A run needs no other to be read, so the bytes of two writers can be joined.
 */
final class RunWriter extends StateWriter {
  /** When one more run is needed than this, all that are open are written first. */
  private static final int MAX_OPEN_RUNS = 512;

  private static final int BUCKET_BITS = 5;

  private static final class Run {
    ClassModel layer;
    Rows source;
    int firstProperty;
    long properties;
    int since;
    int[] rows = new int[8];
    int[] netIds = new int[8];
    int count;
    int bucket;
    @Nullable Run nextInBucket;

    Run(ClassModel layer, Rows source) {
      this.layer = layer;
      this.source = source;
    }
  }

  private final PackedColumns columns;

  /** The open runs, and after them some that are kept for reuse. */
  private final List<Run> runs = new ArrayList<>();

  private int open;
  private @Nullable SpawnBatch spawns;

  /** The open runs by a hash of their table and properties. */
  private final @Nullable Run[] buckets = new Run[1 << BUCKET_BITS];

  RunWriter(PackedColumns columns) {
    this.columns = columns;
  }

  @Override
  public void addActor(WireWriter out, ActorRecord actor, int since, boolean toOwner) {
    if (since == 0 && !toOwner && SpawnBatch.takes(actor)) {
      spawns = spawns == null ? new SpawnBatch() : spawns;
      spawns.add(out, actor);
    } else {
      super.addActor(out, actor, since, toOwner);
    }
  }

  @Override
  void addLayer(WireWriter out, ActorRecord actor, LayerView view, int since, boolean toOwner) {
    LayerTable table = actor.layer(view.layer);
    add(out, actor, view.layer, table, view.liveFields(toOwner), since);
    if (view.frozenFields.length > 0) {
      add(out, actor, view.layer, table.initial(), view.frozenFields(toOwner), since);
    }
  }

  /** Adds those of a row's given fields that changed after a stamp. */
  private void add(
      WireWriter out, ActorRecord actor, ClassModel layer, Rows source, Field[] fields, int since) {
    for (int first = 0; first < layer.layout.fields.length; first += Long.SIZE) {
      long properties = source.changedAfter(actor.row, fields, first, since);
      if (properties != 0) {
        Run run = find(out, layer, source, first, properties, since);
        makeRoom(out, run);
        run.rows[run.count] = actor.row;
        run.netIds[run.count++] = actor.netId;
      }
    }
  }

  @Override
  void addRows(
      WireWriter out, LayerTable table, int[] rows, int from, int to, long properties, int since) {
    Run run = find(out, table.model, table, 0, properties, since);
    for (int next = from; next < to; ) {
      makeRoom(out, run);
      int[] netIds = run.netIds;
      int start = run.count;
      int count = Math.min(to - next, netIds.length - start);
      System.arraycopy(rows, next, run.rows, start, count);
      for (int i = 0; i < count; i++) {
        netIds[start + i] = table.netId(rows[next + i]);
      }
      run.count += count;
      next += count;
    }
  }

  @Override
  public void finish(WireWriter out) {
    if (spawns != null) {
      spawns.finish(out);
    }
    writeOpenRuns(out);
  }

  private void writeOpenRuns(WireWriter out) {
    for (int i = 0; i < open; i++) {
      write(out, runs.get(i));
      buckets[runs.get(i).bucket] = null;
    }
    open = 0;
  }

  private void makeRoom(WireWriter out, Run run) {
    if (run.count == PackedColumns.MAX_ROWS) {
      write(out, run);
    } else if (run.count == run.rows.length) {
      run.rows = Arrays.copyOf(run.rows, run.count * 2);
      run.netIds = Arrays.copyOf(run.netIds, run.count * 2);
    }
  }

  private Run find(
      WireWriter out, ClassModel layer, Rows source, int first, long properties, int since) {
    int hash = (System.identityHashCode(source) + Long.hashCode(properties)) * 0x9E37_79B9;
    int bucket = hash >>> (Integer.SIZE - BUCKET_BITS);
    for (Run run = buckets[bucket]; run != null; run = run.nextInBucket) {
      if (run.properties == properties
          && run.source == source
          && run.firstProperty == first
          && run.since == since) {
        return run;
      }
    }
    if (open == MAX_OPEN_RUNS) {
      writeOpenRuns(out);
    } else if (open == runs.size()) {
      runs.add(new Run(layer, source));
    }
    Run run = runs.get(open++);
    run.layer = layer;
    run.source = source;
    run.firstProperty = first;
    run.properties = properties;
    run.since = since;
    run.bucket = bucket;
    run.nextInBucket = buckets[bucket];
    buckets[bucket] = run;
    return run;
  }

  private void write(WireWriter out, Run run) {
    Field[] fields = run.layer.layout.fields;
    out.varint(run.layer.number);
    if (fields.length > Long.SIZE) {
      out.varint(run.firstProperty);
    }
    out.varint64(run.properties);
    out.oneByte(run.count - 1);
    columns.writeNetIds(out, run.netIds, run.count);
    for (long rest = run.properties; rest != 0; rest &= rest - 1) {
      Field field = fields[run.firstProperty + Long.numberOfTrailingZeros(rest)];
      columns.write(out, run.source, run.rows, run.count, field, run.since);
    }
    run.count = 0;
  }

  /**
   * Packs the actors that enter a shared channel, many of one class at a time. Every value of a
   * world's own actor is set, so no stamp need be read.
   */
  private final class SpawnBatch {

    private final int[] rows = new int[PackedColumns.MAX_ROWS];
    private @Nullable ClassTable table;
    private int count;

    /** Whether what observers get of an actor is exactly each layer's public mask. */
    static boolean takes(ActorRecord member) {
      return member.source() == null && member.table.fitsMasks && !member.model().freezes;
    }

    void add(WireWriter out, ActorRecord member) {
      if (member.table != table || count == rows.length) {
        finish(out);
        table = member.table;
      }
      rows[count++] = member.row;
    }

    /** Hands all that has been added to the runs. */
    void finish(WireWriter out) {
      if (table != null) {
        for (LayerTable layer : table.layers) {
          if (layer.view.publicMask != 0) {
            addRows(out, layer, rows, 0, count, layer.view.publicMask, 0);
          }
        }
      }
      table = null;
      count = 0;
    }
  }
}
