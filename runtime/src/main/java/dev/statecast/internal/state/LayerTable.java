package dev.statecast.internal.state;

import dev.statecast.annotations.Condition;
import dev.statecast.generated.Fields;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.CompositeCodec;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.value.SenderNames;
import dev.statecast.internal.value.TableRows;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.spi.Table;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One layer's values in the rows of a {@link ClassTable}: what the last diff saw, or what frames
 * have brought. The generated replicator's diff loop compares the actors' fields with it.
 */
public final class LayerTable extends TableRows implements Table<Object> {
  /** The class that declares the layer. */
  public final ClassModel model;

  public final LayerView view;

  /** Where the diff of a batch leaves its changes. All tables of a world share it. */
  public final ChangedRows changedRows;

  /** For a new replica's values alone, as a setter that runs between them may move any other. */
  public final RowCursor arrivalCursor;

  public final ClassTable table;
  private final Actors owner;
  private final Context context;
  private final RowCursor rowCursor;
  private final MovedVectors movedVectors = new MovedVectors();

  /** Whether the diff's loop will report the change that is being stored. */
  private boolean diffing;

  private int first;

  /** The values of the properties that are frozen at the first send. */
  private @Nullable Rows initial;

  LayerTable(ClassTable table, LayerView view, Actors owner, Context context) {
    super(view.layer.layout);
    this.table = table;
    this.view = view;
    this.owner = owner;
    this.context = context;
    model = view.layer;
    changedRows = owner.changedRows;
    rowCursor = new RowCursor(this, context);
    arrivalCursor = new RowCursor(this, context);
    if (Arrays.stream(layout.fields).anyMatch(LayerTable::mayBeSeen)) {
      // Made now, as several threads may be the first to ask for it.
      seen();
    }
  }

  private static boolean mayBeSeen(Field field) {
    return field.codec instanceof CompositeCodec || field.type.kind() == WireType.Kind.BYTES;
  }

  @Override
  public int first() {
    return first;
  }

  @Override
  public int end() {
    return Math.min(table.awake(), first + ChangedRows.BATCH);
  }

  @Override
  public Object[] actors() {
    return table.actors();
  }

  @Override
  public @Nullable Object[] objects() {
    return objects;
  }

  @Override
  public void changed(int row, long properties) {
    changedRows.add(row, properties);
  }

  @Override
  public void changed(int row, int firstProperty, long properties) {
    for (long rest = properties; rest != 0; rest &= rest - 1) {
      putStamp(row, layout.fields[firstProperty + Long.numberOfTrailingZeros(rest)], context.stamp);
    }
    owner.changed(record(row));
  }

  @Override
  public long storeVector(int row, int property, long fields) {
    if (layout.fields.length > Long.SIZE) {
      return MovedVectors.storeOne(this, row, property, fields, context) ? 1L << property : 0;
    }
    movedVectors.add(changedRows, property, fields);
    return 1L << property;
  }

  /** As {@link MovedVectors#store}, for a batch of this layer. */
  public boolean store(MovedVectors moved, ChangedRows changed) {
    return moved.store(this, changed, context);
  }

  @Override
  public long diffReference(int row, int property, @Nullable Object target) {
    return refersTo(row, property, target) ? 0 : diff(row, property);
  }

  @Override
  public long diff(int row, int property) {
    Field field = layout.fields[property];
    if (!isFollowed(field)) {
      return 0;
    }
    diffing = true;
    context.notesSeen = true;
    try {
      capture(row, field);
    } finally {
      diffing = false;
      context.notesSeen = false;
    }
    return stamp(row, field) == context.stamp ? 1L << property : 0;
  }

  @Override
  public void touch(int row, Field field, Context touching) {
    super.touch(row, field, touching);
    if (!diffing) {
      owner.changed(record(row));
    }
  }

  @Override
  public void age(int by) {
    super.age(by);
    if (initial != null) {
      initial.age(by);
    }
  }

  @Override
  public void swap(int a, int b) {
    super.swap(a, b);
    if (initial != null) {
      initial.swap(a, b);
    }
  }

  @Override
  protected @Nullable Rows destination(int row, Field field) {
    // Only a peer with another schema has names of its own, and its conditions may differ from
    // ours.
    boolean sameSchema = context.names == SenderNames.NUMBERS;
    Condition condition =
        sameSchema ? view.condition(field) : record(row).views()[model.depth].condition(field);
    if (condition == Condition.SERVER_ONLY) {
      if (sameSchema) {
        throw new MalformedException(field.path + " is server-only here, and the peer sent it");
      }
      context.unknown.accept("a value for the server-only " + field.path);
      return null;
    }
    if (!LayerView.isFrozen(condition, owner.readsPrivateChannel)) {
      return this;
    }
    // A first value stays what it was, whoever the authority is.
    return record(row).isDelegated && record(row).stage != ActorRecord.Stage.NEW ? null : initial();
  }

  @Override
  protected boolean isDestination(Field field) {
    Condition condition = view.condition(field);
    return condition != Condition.SERVER_ONLY
        && !LayerView.isFrozen(condition, owner.readsPrivateChannel);
  }

  public boolean refersTo(int row, int property, @Nullable Object target) {
    Object stored = object(row, layout.fields[property]);
    return target == null
        ? stored == null
        : stored instanceof Handle handle && handle.actor == target;
  }

  public ActorRecord record(int row) {
    return table.record(row);
  }

  public int netId(int row) {
    return table.netId(row);
  }

  public int onlyChannel(int row) {
    return table.onlyChannel(row);
  }

  public int onlySlot(int row) {
    return table.onlySlot(row);
  }

  /** The slot of a row's actor in a channel that shows it. */
  public int slotIn(ChannelState channel, int row) {
    return onlyChannel(row) == channel.index ? onlySlot(row) : record(row).indexIn(channel);
  }

  public void diffBatch(int firstRow) {
    first = firstRow;
    changedRows.count = 0;
    movedVectors.clear();
    model.layer.diff(this);
    if (store(movedVectors, changedRows)) {
      changedRows.dropUnchanged();
    }
  }

  public void stampRows(ChangedRows changed) {
    for (long rest = changed.anyMask(); rest != 0; rest &= rest - 1) {
      int index = Long.numberOfTrailingZeros(rest);
      stampColumn(index, changed.rows, changed.masks, changed.count, context.stamp);
    }
  }

  /**
   * Stamps the slots of the rows from {@code first} on, for as long as they have a public change
   * and have been in only this channel since a stamp. Returns where that ends.
   */
  public int stampRun(ChangedRows changed, int first, ChannelState channel, int since) {
    int end = first;
    for (int stamp = context.stamp; end < changed.count; end++) {
      int row = changed.rows[end];
      if (onlyChannel(row) != channel.index
          || (changed.masks[end] & view.publicMask) == 0
          || channel.hasEnteredAfter(since, onlySlot(row))) {
        break;
      }
      channel.stampChange(onlySlot(row), stamp);
    }
    return end;
  }

  /** Copies one property of a row's actor into the row. */
  public void capture(int row, Field field) {
    owner.captures.capture(record(row), model, field, this, rowCursor.at(row));
  }

  public Rows initial() {
    if (initial == null) {
      initial = new Rows(layout, size);
    }
    return initial;
  }

  /** Adds rows that have no value set, or drops the last ones. */
  void setSize(int rows) {
    resize(rows);
    if (initial != null) {
      initial.resize(rows);
    }
  }

  /** Stamps the values of a row that were never set, since a diff stamps only what differs. */
  public void stampUnset(int row) {
    for (Field field : layout.fields) {
      if (stamp(row, field) == 0) {
        touch(row, field, context);
      }
    }
  }

  /** The stored values of a row, until the next call. */
  public Fields at(int row) {
    return rowCursor.at(row);
  }

  /** Whether anyone is sent a property's live value. If not, comparing it would be waste. */
  boolean isFollowed(Field field) {
    Condition condition = view.condition(field);
    return condition != Condition.SERVER_ONLY && condition != Condition.INITIAL_ONLY;
  }
}
