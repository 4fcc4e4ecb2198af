package dev.statecast.internal.world;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.util.IntPages;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.PackedColumns;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Merges what a {@link RunWriter} wrote into the tables. */
final class RunReader {
  /** Whose states these are. */
  interface Holders {
    /** The replica that takes a state of this layer, or null if it is to be passed over. */
    @Nullable Entry holderOf(ClassModel layer, int netId);

    void changed(Entry entry, ClassModel layer);
  }

  private final Engine engine;
  private final Holders holders;

  /** The places in the current run of the replicas that are not steady. */
  private final IntList unsteady = new IntList();

  RunReader(Engine engine, Holders holders) {
    this.engine = engine;
    this.holders = holders;
  }

  /** Reads the rest of the current message. */
  void readAll(WireReader in) {
    while (in.hasMore()) {
      int number = in.varint();
      ClassModel layer = engine.schema.byNumber(number);
      if (layer == null) {
        throw new MalformedException("there is no class " + Integer.toUnsignedString(number));
      }
      readRun(in, layer);
    }
  }

  private void readRun(WireReader in, ClassModel layer) {
    DecodedRun run = engine.applier.plainChanges.spare();
    int first = layer.layout.fields.length > Long.SIZE ? in.varint() : 0;
    run.depth = layer.depth;
    run.properties = in.varint64();
    run.count = in.oneByte() + 1;
    engine.columns.readNetIds(in, run.netIds, run.count);
    LayerTable table = findRows(run, layer);
    Arrays.fill(run.changed, 0, run.count, 0);
    for (long rest = run.properties; rest != 0; rest &= rest - 1) {
      Field field = layer.layout.require(first + Long.numberOfTrailingZeros(rest));
      engine.columns.read(in, table, run.rows, run.count, field, run.changed, engine.context);
    }
    if (table != null) {
      report(run, table, first == 0 && (run.properties & ~table.plainMask) == 0);
    }
  }

  /** Tells the holders of every change that is not left to {@link PlainChanges}. */
  private void report(DecodedRun run, LayerTable table, boolean isPlain) {
    boolean isKept =
        isPlain && unsteady.size() < run.count && engine.applier.plainChanges.keepSpare();
    for (int i = 0; i < (isKept ? unsteady.size() : run.count); i++) {
      int at = isKept ? unsteady.get(i) : i;
      if (run.changed[at] != 0) {
        holders.changed(table.entry(run.rows[at]), table.model);
      }
      run.changed[at] = 0;
    }
  }

  /** Returns the table that the rows are in, or null if none of the actors is here. */
  private @Nullable LayerTable findRows(DecodedRun run, ClassModel layer) {
    Entry first = null;
    for (int i = 0; i < run.count && first == null; i++) {
      first = holders.holderOf(layer, run.netIds[i]);
    }
    unsteady.truncate(0);
    if (first == null) {
      return null;
    }
    SteadyReplicas steady =
        Objects.requireNonNull(first.source()).steadyReplicas.get(first.model().index);
    boolean allSteady = steady != null && run.findRows(steady);
    for (int i = 0; !allSteady && i < run.count; i++) {
      if (steady == null || run.rows[i] == IntPages.NONE) {
        Entry entry = holders.holderOf(layer, run.netIds[i]);
        if (entry != null && entry.table != first.table) {
          throw new MalformedException(first + " and " + entry + " are in one run");
        }
        run.rows[i] = entry == null ? PackedColumns.NO_ROW : entry.row;
        unsteady.add(i);
      }
    }
    return first.layer(layer);
  }
}
