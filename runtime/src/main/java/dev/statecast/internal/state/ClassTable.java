package dev.statecast.internal.state;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.util.Growth;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The actors of one class. Each has the same row in the table of every layer. The awake rows come
 * first and are diffed against their objects; the others are replicas, which frames write, and
 * dormant actors.
 */
public final class ClassTable {
  // The ints that each row has in `facts`: its NetId, and its channel and slot if it has only one.
  private static final int NET_ID = 0;
  private static final int ONLY_CHANNEL = 1;
  private static final int ONLY_SLOT = 2;
  private static final int FACTS = 3;

  public final ClassModel model;

  /** By depth. */
  public final LayerTable[] layers;

  /** Whether each layer's properties fit in one mask. */
  public final boolean fitsMasks;

  public final Baselines baselines;

  /** The game's objects, in an array of their own class so that a diff needs no cast. */
  private @Nullable Object[] actors;

  private @Nullable ActorRecord[] records = new ActorRecord[0];

  /** What a send needs of each row, side by side, so that it need not visit the record. */
  private int[] facts = new int[0];

  /** Whether its actors can be found by their objects. See {@link Actors#recordOf}. */
  boolean isIndexed = true;

  /** Changes whenever one of its actors is given a parent, or loses it. */
  public int parentEdits;

  private int size;
  private int awake;
  private int edits;

  ClassTable(ClassModel model, Actors owner, Context context) {
    this.model = model;
    baselines = new Baselines(model);
    actors = (Object[]) Array.newInstance(model.objectType, 0);
    layers = new LayerTable[model.views.length];
    Arrays.setAll(layers, depth -> new LayerTable(this, model.views[depth], owner, context));
    fitsMasks = Arrays.stream(layers).allMatch(layer -> layer.layout.fields.length <= Long.SIZE);
  }

  public int size() {
    return size;
  }

  int capacity() {
    return records.length;
  }

  /** Changes whenever an actor is given a row. */
  public int edits() {
    return edits;
  }

  /** Whether any of its actors can be of a class or interface. */
  public boolean mayHold(Class<?> type) {
    Class<?> of = model.objectType;
    // A subclass that travels as its parent may implement any interface.
    return type.isInterface() || type.isAssignableFrom(of) || of.isAssignableFrom(type);
  }

  public int awake() {
    return awake;
  }

  @SuppressWarnings("NullAway") // Awake and steady rows always have their object.
  public Object[] actors() {
    return actors;
  }

  public ActorRecord record(int row) {
    return Objects.requireNonNull(records[row]);
  }

  public int netId(int row) {
    return facts[row * FACTS + NET_ID];
  }

  /** The index of the one channel that shows the row's actor, or 0 if it is not that simple. */
  public int onlyChannel(int row) {
    return facts[row * FACTS + ONLY_CHANNEL];
  }

  public int onlySlot(int row) {
    return facts[row * FACTS + ONLY_SLOT];
  }

  /** Copies rows' NetIds and slots, unless the NetIds fall or the only channels differ. */
  public boolean copyIfRising(int[] rows, int count, int[] netIds, int[] slots, int at) {
    int[] all = facts;
    int channel = onlyChannel(rows[0]);
    int last = Integer.MIN_VALUE;
    for (int i = 0; i < count; i++) {
      int first = rows[i] * FACTS;
      int netId = all[first + NET_ID];
      if (netId < last || all[first + ONLY_CHANNEL] != channel) {
        return false;
      }
      netIds[at + i] = netId;
      slots[at + i] = all[first + ONLY_SLOT];
      last = netId;
    }
    return true;
  }

  void setOnlySlot(int row, int channelIndex, int slot) {
    facts[row * FACTS + ONLY_CHANNEL] = channelIndex;
    facts[row * FACTS + ONLY_SLOT] = slot;
  }

  /** Adds a row that is not awake and has no value set. */
  public void add(ActorRecord record) {
    int row = size;
    reserve(row + 1);
    resize(row + 1);
    facts[row * FACTS + NET_ID] = record.netId;
    setOnlySlot(row, 0, 0);
    place(record, row);
  }

  /** Stamps every value of a new row, since a diff stamps only what differs. */
  public void stampNew(int row, int stamp) {
    for (LayerTable layer : layers) {
      layer.stampAll(row, stamp);
    }
  }

  /** Makes room for so many rows in all. */
  void reserve(int rows) {
    if (rows > records.length) {
      int capacity = Growth.after(records.length, Math.max(8, rows));
      records = Arrays.copyOf(records, capacity);
      actors = Arrays.copyOf(actors, capacity);
      facts = Arrays.copyOf(facts, capacity * FACTS);
      for (LayerTable layer : layers) {
        layer.reserve(capacity);
      }
    }
  }

  public void remove(ActorRecord record) {
    setAwake(record, false);
    int last = size - 1;
    swap(record.row, last);
    records[last] = null;
    actors[last] = null;
    resize(last);
  }

  void setActor(ActorRecord record) {
    actors[record.row] = record.actor;
  }

  public void setAwake(ActorRecord record, boolean wanted) {
    int row = record.row;
    if (wanted && row >= awake) {
      swap(row, awake++);
      baselines.forget(record.row);
    } else if (!wanted && row < awake) {
      swap(row, --awake);
    }
  }

  /** Ends the diffs of an actor whose row frames are to write from now on. */
  public void handOver(ActorRecord record) {
    setAwake(record, false);
    for (LayerTable layer : layers) {
      for (Field field : layer.layout.fields) {
        layer.forgetSeen(record.row, field);
      }
    }
  }

  private void swap(int a, int b) {
    if (a == b) {
      return;
    }
    for (LayerTable layer : layers) {
      layer.swap(a, b);
    }
    baselines.swap(a, b);
    Rows.swapRange(facts, FACTS, a, b);
    ActorRecord ofA = record(a);
    place(record(b), a);
    place(ofA, b);
  }

  private void resize(int rows) {
    size = rows;
    for (LayerTable layer : layers) {
      layer.setSize(rows);
    }
  }

  private void place(ActorRecord record, int row) {
    edits++;
    records[row] = record;
    actors[row] = record.actor;
    record.row = row;
    if (record.replica != null && record.replica.steadyIn != null) {
      record.replica.steadyIn.rows.put(record.netId, row);
    }
  }
}
