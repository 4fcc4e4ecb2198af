package dev.statecast.internal.encoding;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.schema.WireNumbers.UpdateField;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.PackedColumns;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import java.util.Arrays;

/** Runs of actors with a column for each property, between worlds that have the same schema. */
final class PackedEncoding extends StateEncoding {

  private final Environment env;
  private final PackedColumns columns = new PackedColumns();

  PackedEncoding(Environment env) {
    super(UpdateField.PACKED_DATA, 2, /* isColumnar= */ true);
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
    LayerTable table = run.findRows(layer, holders);
    long leaves = table == null || first != 0 ? 0 : run.properties & table.view.leafMask;
    if (leaves != 0
        && table != null
        && table.stampFirstValues(leaves, run.rows, run.count, env.context.stamp)) {
      Arrays.fill(run.changed, 0, run.count, leaves);
    } else {
      leaves = 0;
    }
    for (long rest = run.properties; rest != 0; rest &= rest - 1) {
      Field field = layer.layout.require(first + Long.numberOfTrailingZeros(rest));
      columns.read(
          in,
          table,
          run.rows,
          run.count,
          field,
          run.changed,
          (leaves & Long.lowestOneBit(rest)) != 0,
          env.context);
    }
    if (table != null) {
      run.report(table, holders, first == 0 && (run.properties & ~table.view.plainMask) == 0);
    }
  }
}
