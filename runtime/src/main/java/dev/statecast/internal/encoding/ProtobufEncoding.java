package dev.statecast.internal.encoding;

import dev.statecast.NetId;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerEntries;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.schema.WireNumbers.UpdateField;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.value.ProtobufRows;
import dev.statecast.internal.value.SplitMessages;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;

/** A {@code GameChannelData} message, which other languages and schema versions can read. */
final class ProtobufEncoding extends StateEncoding {
  private static final Attachments.Key<Journal> JOURNAL = new Attachments.Key<>();

  /** Fewer rows are quicker to encode one by one. */
  private static final int MIN_FLOAT_RUN = 4;

  private final Environment env;
  private final StateReader states = new StateReader();

  ProtobufEncoding(Environment env) {
    super(UpdateField.DATA, 0, /* isColumnar= */ false, JOURNAL);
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
        FloatEntries.write(out, table, rows, from, to, mask);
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
}
