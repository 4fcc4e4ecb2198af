package dev.statecast.internal.encoding;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.schema.WireNumbers.UpdateField;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.state.SteadyReplicas;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.util.IntPages;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.PackedColumns;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs of actors with a column for each property, between worlds that have the same schema. */
final class PackedEncoding extends StateEncoding {

  private final Environment env;
  private final PackedColumns columns = new PackedColumns();

  /** The places in the current run of the replicas that are not steady. */
  private final IntList unsteady = new IntList();

  PackedEncoding(Environment env) {
    super(UpdateField.PACKED_DATA, 1, /* isColumnar= */ true);
    this.env = env;
  }

  @Override
  public StateWriter newWriter() {
    return new RunWriter(columns);
  }

  @Override
  public void read(WireReader in, RowSink rows) {
    int packed = 0;
    while (in.hasMore()) {
      int tag = in.tag();
      packed = tag == Tags.of(field, Tags.DELIMITED) ? in.position() : packed;
      in.skip(tag);
    }
    if (packed == 0) {
      return;
    } else if (rows.agreedEncoding() != this) {
      throw new MalformedException("the handshake did not agree on the packed encoding");
    }
    in.seek(packed);
    int outer = in.enter();
    readRuns(in, rows);
    in.leave(outer);
  }

  private void readRuns(WireReader in, RowSink holders) {
    while (in.hasMore()) {
      int number = in.varint();
      ClassModel layer = env.schema.byNumber(number);
      if (layer == null) {
        throw new MalformedException("there is no class " + Integer.toUnsignedString(number));
      }
      readRun(in, layer, holders);
    }
  }

  private void readRun(WireReader in, ClassModel layer, RowSink holders) {
    DecodedRun run = holders.spareRun();
    int first = layer.layout.fields.length > Long.SIZE ? in.varint() : 0;
    run.depth = layer.depth;
    run.properties = in.varint64();
    run.count = in.oneByte() + 1;
    columns.readNetIds(in, run.netIds, run.count);
    LayerTable table = findRows(run, layer, holders);
    Arrays.fill(run.changed, 0, run.count, 0);
    for (long rest = run.properties; rest != 0; rest &= rest - 1) {
      Field field = layer.layout.require(first + Long.numberOfTrailingZeros(rest));
      columns.read(in, table, run.rows, run.count, field, run.changed, env.context);
    }
    if (table != null) {
      report(run, table, holders, first == 0 && (run.properties & ~table.view.plainMask) == 0);
    }
  }

  /** Tells the holders of every change that they do not take over with the whole run. */
  private void report(DecodedRun run, LayerTable table, RowSink holders, boolean isPlain) {
    boolean isKept = isPlain && unsteady.size() < run.count && holders.keepSpareRun();
    for (int i = 0; i < (isKept ? unsteady.size() : run.count); i++) {
      int at = isKept ? unsteady.get(i) : i;
      if (run.changed[at] != 0) {
        holders.changed(table.record(run.rows[at]), table.model);
      }
      run.changed[at] = 0;
    }
  }

  /** Returns the table that the rows are in, or null if none of the actors is here. */
  private @Nullable LayerTable findRows(DecodedRun run, ClassModel layer, RowSink holders) {
    ActorRecord first = null;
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
        ActorRecord record = holders.holderOf(layer, run.netIds[i]);
        if (record != null && record.table != first.table) {
          throw new MalformedException(first + " and " + record + " are in one run");
        }
        run.rows[i] = record == null ? PackedColumns.NO_ROW : record.row;
        unsteady.add(i);
      }
    }
    return first.layer(layer);
  }
}
