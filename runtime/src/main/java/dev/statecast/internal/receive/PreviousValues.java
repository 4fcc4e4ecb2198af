package dev.statecast.internal.receive;

import dev.statecast.generated.Fields;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Failures;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.HeapSize;
import dev.statecast.internal.value.ObjectHandles;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies of what properties held before a frame, kept until their onChange methods have run. */
final class PreviousValues {
  private static final int HEAP_BYTES_PER_STEP = 32;

  private final Environment env;
  private final ReplicaFields fields;
  private final Failures failures;
  private final Context context;
  private final @Nullable Rows[] copies;
  private final List<ActorRecord> records = new ArrayList<>();

  /** For each of the records: the layer's depth, the property's index and the copy's row. */
  private final IntList properties = new IntList();

  PreviousValues(Environment env, ReplicaFields fields) {
    this.env = env;
    this.fields = fields;
    failures = env.failures;
    context = env.context.fork(new ObjectHandles());
    copies = new Rows[env.schema.classes.size()];
  }

  /** Writes a property, queues its onChange if it differs, and returns the work in steps. */
  long writeAndCompare(ActorRecord record, ClassModel layer, Field field, RowCursor from) {
    Rows rows = copiesOf(layer);
    int before = rows.size();
    int kept = before;
    rows.resize(before + 2);
    try {
      boolean copied = copy(record, layer, field, before);
      fields.write(record, layer, field, from);
      if (!copied
          || !copy(record, layer, field, before + 1)
          || !rows.sameValue(before, field, rows, before + 1)) {
        records.add(record);
        properties.add(layer.depth);
        properties.add(field.index);
        properties.add(kept++);
      }
      return HeapSize.of(rows, before, field) / HEAP_BYTES_PER_STEP;
    } finally {
      rows.resize(kept);
    }
  }

  void runOnChange() {
    for (int i = 0; i < records.size(); i++) {
      ActorRecord record = records.get(i);
      ClassModel layer = layerOf(i);
      Field field = layer.layout.fields[properties.get(3 * i + 1)];
      Partition outer = env.enter(record.partition());
      try {
        Fields previous = RowCursor.of(copiesOf(layer), context).at(properties.get(3 * i + 2));
        layer.layer.onChange(record.actor(), field.index, previous);
      } catch (Throwable thrown) {
        String what = "the onChange method of " + field.path + " failed on " + record;
        failures.add(failures.ifSender(record.source()), what, thrown);
      } finally {
        env.partition = outer;
      }
    }
    for (int i = 0; i < records.size(); i++) {
      copiesOf(layerOf(i)).resize(0);
    }
    records.clear();
    properties.truncate(0);
  }

  /** Returns false if it fails. A bad value that the game left there must not block the new one. */
  private boolean copy(ActorRecord record, ClassModel layer, Field field, int row) {
    try {
      layer.layer.read(record.actor(), field.index, RowCursor.of(copiesOf(layer), context).at(row));
      return true;
    } catch (Throwable thrown) {
      failures.add(
          "cannot copy " + field.path + " of " + record + " for its onChange method", thrown);
      return false;
    }
  }

  private ClassModel layerOf(int pending) {
    return records.get(pending).model().views[properties.get(3 * pending)].layer;
  }

  private Rows copiesOf(ClassModel layer) {
    Rows rows = copies[layer.index];
    if (rows == null) {
      rows = new Rows(layer.layout, 0);
      copies[layer.index] = rows;
    }
    return rows;
  }
}
