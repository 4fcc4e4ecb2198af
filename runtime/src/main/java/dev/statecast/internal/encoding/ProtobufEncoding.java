package dev.statecast.internal.encoding;

import dev.statecast.NetId;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerEntries;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.schema.WireNumbers.UpdateField;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.value.ProtobufRows;
import dev.statecast.internal.value.SplitMessages;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.nio.ByteBuffer;

/** A {@code GameChannelData} message, which other languages and schema versions can read. */
final class ProtobufEncoding extends StateEncoding {

  /** Fewer rows are quicker to encode one by one. */
  private static final int MIN_FLOAT_RUN = 4;

  /** The tag and the length of a state, and the tag and the four bytes of a float. */
  private static final int STATE_HEAD_BYTES = 2;

  private static final int FLOAT_BYTES = 5;

  private final Environment env;
  private final StateReader states = new StateReader();

  ProtobufEncoding(Environment env) {
    super(UpdateField.DATA, 0, /* isColumnar= */ false);
    this.env = env;
  }

  @Override
  public StateWriter newWriter() {
    return new Writer();
  }

  @Override
  public void read(WireReader in, RowSink rows) {
    int start = in.position();
    int dataTag = Tags.of(field, Tags.DELIMITED);
    int data = 0;
    int parts = 0;
    while (in.hasMore()) {
      int tag = in.tag();
      if (tag == dataTag) {
        data = in.position();
        parts++;
      }
      in.skip(tag);
    }
    if (parts == 1) {
      in.seek(data);
      states.readAll(in, rows);
    } else if (parts > 1) {
      WireReader joined = SplitMessages.join(in, start, dataTag, env.context);
      in.swap(joined);
      states.readAll(in, rows);
      in.swap(joined);
    }
  }

  /** Reused, so that a frame makes no garbage. */
  @SuppressWarnings("NullAway.Init") // Its fields are set as it starts to read.
  private final class StateReader implements LayerEntries.Reader {
    private WireReader in;
    private RowSink rows;

    void readAll(WireReader from, RowSink to) {
      in = from;
      rows = to;
      int outer = in.enter();
      LayerEntries.readAll(in, env.schema, env.context, this);
      in.leave(outer);
    }

    @Override
    public void read(ClassModel layer, int netId) {
      ActorRecord record = rows.holderOf(layer, netId);
      if (record != null) {
        int changesBefore = env.context.changes;
        ProtobufRows.read(in, record.layer(layer), record.row, env.context);
        if (env.context.changes != changesBefore) {
          rows.changed(record, layer);
        }
      }
    }
  }

  private static final class Writer extends StateWriter {
    @Override
    void addRows(
        WireWriter out, LayerTable table, int[] rows, int from, int to, long mask, int since) {
      if (to - from >= MIN_FLOAT_RUN
          && NetId.connectionId(table.netId(rows[from])) != 0
          && (mask & ~table.model.shortFloats) == 0) {
        writeFloats(out, table, rows, from, to, mask);
        return;
      }
      for (int i = from; i < to; i++) {
        LayerEntries.write(out, table.model, table.netId(rows[i]), table, rows[i], mask, since);
      }
    }

    @Override
    void addLayer(WireWriter out, ActorRecord actor, LayerView view, int since, boolean toOwner) {
      LayerTable table = actor.layer(view.layer);
      int before = out.size();
      int start = LayerEntries.begin(out, view.layer, actor.netId);
      int body = out.size();
      ProtobufRows.write(out, table, actor.row, view.liveFields(toOwner), since);
      if (view.frozenFields.length > 0) {
        ProtobufRows.write(out, table.initial(), actor.row, view.frozenFields(toOwner), since);
      }
      if (out.size() == body) {
        out.truncate(before);
      } else {
        LayerEntries.end(out, view.layer, start, body);
      }
    }
  }

  /**
   * Writes rows in which the same floats, and nothing else, have changed. Moving is what actors
   * mostly do, and then their map entries differ only in the key and the values: the rest is copied
   * from the first, and each float is filled in down its column. The NetIds must have one
   * connection id, which is not 0, so that the keys differ only in their first three bytes.
   */
  private static void writeFloats(
      WireWriter out, LayerTable table, int[] rows, int from, int to, long floats) {
    int start = out.size();
    int netId = table.netId(rows[from]);
    LayerEntries.write(out, table.model, netId, table, rows[from], floats, 0);
    int length = out.size() - start;
    int value = start + length - FLOAT_BYTES * Long.bitCount(floats) + 1;
    int key = value - 1 - STATE_HEAD_BYTES - WireWriter.varintLength(netId);
    ByteBuffer bytes = out.repeat(start, to - from);
    int kept = bytes.getInt(key) & 0xFF80_8080;
    for (int i = from + 1, at = key + length; i < to; i++, at += length) {
      int id = table.netId(rows[i]);
      bytes.putInt(at, kept | (id & 0x7F) | (id & 0x3F80) << 1 | (id & 0x1F_C000) << 2);
    }
    int[] words = table.words();
    int width = table.layout.wordsPerRow;
    for (long rest = floats; rest != 0; rest &= rest - 1, value += FLOAT_BYTES) {
      int offset = table.layout.fields[Long.numberOfTrailingZeros(rest)].offset;
      for (int i = from + 1, at = value + length; i < to; i++, at += length) {
        bytes.putInt(at, words[rows[i] * width + offset]);
      }
    }
  }
}
