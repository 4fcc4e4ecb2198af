package dev.statecast.inspector;

import dev.statecast.internal.encoding.Deltas;
import dev.statecast.internal.model.LayerEntries;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.model.NumberColumn;
import dev.statecast.internal.probe.Probe;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.PackedColumns;
import dev.statecast.internal.value.ProtobufRows;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds from the stamps which values an update holds, and weighs each by encoding it on its own. It
 * never reads the update's bytes.
 */
final class Scale {
  /** One property's part of an update, in the actors that enter or in the others. */
  static final class Weight {
    final int account;
    final boolean enters;
    int count;
    double values;

    /** Its tags, and its share of the NetId and lengths around each layer. Packed, a bound. */
    double framing;

    private @Nullable Column column;

    private Weight(int account, boolean enters) {
      this.account = account;
      this.enters = enters;
    }
  }

  /** Values that wait to be weighed together, since packed ones are smaller in company. */
  private record Column(Rows source, Field field, int since, List<Integer> rows) {}

  record Contents(List<Weight> weights, double values, double framing) {}

  private final int[][] firstAccounts;
  private final WireWriter scratch = new WireWriter();
  private final Field[] one = new Field[1];
  private final PackedColumns columns = new PackedColumns();
  private final int[] rowsOfColumn = new int[PackedColumns.MAX_ROWS];
  private boolean packs;
  private @Nullable Deltas deltas;
  private int channel;

  /** Two for each account. */
  private final @Nullable Weight[] open;

  private final List<Weight> ofUpdate = new ArrayList<>();
  private final List<Weight> ofLayer = new ArrayList<>();

  /**
   * @param firstAccounts by class and depth, the account of the layer's first property
   */
  Scale(int[][] firstAccounts, int accountCount) {
    this.firstAccounts = firstAccounts;
    open = new Weight[accountCount * 2];
  }

  Contents weigh(Probe.Update update) {
    boolean forOwner = !update.channel().isShared();
    packs = update.isPacked();
    deltas = update.deltas();
    channel = update.channel().id;
    Sent.forEachActor(
        update,
        (record, since) -> {
          for (LayerView view : record.model().views) {
            weighLayer(record, view, since, forOwner);
          }
        });
    double values = 0;
    double framing = 0;
    for (Weight weight : ofUpdate) {
      weighColumn(weight);
      values += weight.values;
      framing += weight.framing;
      open[place(weight.account, weight.enters)] = null;
    }
    Contents contents = new Contents(List.copyOf(ofUpdate), values, framing);
    ofUpdate.clear();
    scratch.reset();
    return contents;
  }

  private void weighLayer(ActorRecord record, LayerView view, int since, boolean forOwner) {
    weighFields(record, view, forOwner ? view.ownerFields : view.publicFields, false, since);
    weighFields(record, view, forOwner ? view.ownerFrozenFields : view.frozenFields, true, since);
    if (!ofLayer.isEmpty()) {
      scratch.truncate(0);
      int start = LayerEntries.begin(scratch, view.layer, record.netId);
      LayerEntries.end(scratch, view.layer, start, scratch.size());
      for (int i = 0; i < ofLayer.size(); i++) {
        ofLayer.get(i).framing += (double) scratch.size() / ofLayer.size();
      }
      ofLayer.clear();
    }
  }

  private void weighFields(
      ActorRecord record, LayerView view, Field[] fields, boolean frozen, int since) {
    if (fields.length == 0) {
      return;
    }
    Rows rows = Sent.values(record, view, frozen);
    int row = record.row;
    for (Field field : fields) {
      if (rows.stamp(row, field) > since) {
        Weight weight =
            weightOf(
                firstAccounts[record.model().index][view.layer.depth] + field.index, since == 0);
        weight.count++;
        double bits = since == 0 ? 0 : deltaBits(record, field);
        if (bits > 0) {
          weight.values += bits / Byte.SIZE;
          continue;
        }
        ofLayer.add(weight);
        if (packs) {
          if (weight.column == null) {
            weight.column = new Column(rows, field, since, new ArrayList<>());
          }
          weight.column.rows.add(row);
        } else {
          weighProtobuf(weight, rows, row, field, since);
        }
      }
    }
  }

  private double deltaBits(ActorRecord record, Field property) {
    double bits = 0;
    for (NumberColumn number : record.model().numbers) {
      if (deltas != null && number.property == property) {
        bits += deltas.bitsOf(channel, record, number);
      }
    }
    return bits;
  }

  private void weighProtobuf(Weight weight, Rows rows, int row, Field field, int since) {
    one[0] = field;
    scratch.truncate(0);
    ProtobufRows.write(scratch, rows, row, one, since);
    int tag = WireWriter.varintLength(field.number << 3);
    weight.values += scratch.size() - tag;
    weight.framing += tag;
  }

  private void weighColumn(Weight weight) {
    Column column = weight.column;
    weight.column = null;
    for (int from = 0;
        column != null && from < column.rows.size();
        from += PackedColumns.MAX_ROWS) {
      int count = Math.min(PackedColumns.MAX_ROWS, column.rows.size() - from);
      for (int i = 0; i < count; i++) {
        rowsOfColumn[i] = column.rows.get(from + i);
      }
      scratch.truncate(0);
      columns.write(scratch, column.source, rowsOfColumn, count, column.field, column.since);
      weight.values += scratch.size();
    }
  }

  private Weight weightOf(int account, boolean enters) {
    Weight weight = open[place(account, enters)];
    if (weight == null) {
      weight = new Weight(account, enters);
      open[place(account, enters)] = weight;
      ofUpdate.add(weight);
    }
    return weight;
  }

  private static int place(int account, boolean enters) {
    return account * 2 + (enters ? 1 : 0);
  }
}
