package dev.statecast.internal.world;

import dev.statecast.NetId;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.SchemaModel;
import dev.statecast.internal.util.IntMap;
import dev.statecast.internal.util.PagedIntMap;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Stamps;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Every actor of a world: by NetId, by object, and as rows in the tables of its layers. */
public final class Actors {
  final Captures captures;
  public final UnspawnedActors unspawned;

  /** One for each class that has had an actor. */
  final List<ClassTable> tables = new ArrayList<>();

  final ChangedRows changedRows = new ChangedRows();

  /** Replicas whose stored values are ahead of their objects. */
  final List<Entry> unapplied = new ArrayList<>();

  /** Steady replicas have been written up to this stamp. */
  int appliedStamp;

  /** Whether the frame being decoded is at a channel that holds what only an owner sees. */
  boolean readsPrivateChannel;

  private final SchemaModel schema;
  private final @Nullable ClassTable[] tablesByClassIndex;
  private final Context context;

  private final PagedIntMap<Entry> byNetId = new PagedIntMap<>();
  private final IntMap<Entry> byIdentityHash = new IntMap<>();
  private final int[] countByPrefix = new int[NetId.MAX_CONNECTION_ID + 1];

  Actors(SchemaModel schema, Context context, Failures failures) {
    this.context = context;
    unspawned = new UnspawnedActors(schema, this, context);
    captures = new Captures(failures, context, unspawned);
    this.schema = schema;
    tablesByClassIndex = new ClassTable[schema.classes.size()];
  }

  public @Nullable Object find(int netId) {
    Entry entry = byNetId.get(netId);
    return entry == null ? null : entry.actor;
  }

  public int netId(Object actor) {
    Entry entry = entryOf(actor);
    return entry == null ? NetId.NONE : entry.netId;
  }

  public boolean isMine(Object actor) {
    Entry entry = entryOf(actor);
    return entry != null && entry.replica == null;
  }

  public boolean isOwned(Object actor) {
    Entry entry = entryOf(actor);
    return entry != null && entry.replica != null && entry.replica.appliedOwned;
  }

  public <T> List<T> all(Class<T> type) {
    List<T> found = new ArrayList<>();
    for (ClassTable table : tables) {
      // An unmarked subclass may implement any interface.
      boolean mayMatch =
          type.isInterface()
              || type.isAssignableFrom(table.model.type)
              || table.model.type.isAssignableFrom(type);
      for (int row = 0; mayMatch && row < table.size(); row++) {
        Entry entry = table.entry(row);
        if (type.isInstance(entry.actor)) {
          found.add(type.cast(entry.actor));
        }
      }
    }
    return found;
  }

  public @Nullable Entry entry(int netId) {
    return byNetId.get(netId);
  }

  public @Nullable Entry entryOf(Object actor) {
    return byIdentityHash.find(
        System.identityHashCode(actor), actor, (entry, wanted) -> entry.actor == wanted);
  }

  /** The entry of an actor that is in the world, or an exception. */
  public Entry require(Object actor) {
    Entry entry = entryOf(Objects.requireNonNull(actor, "actor"));
    if (entry == null) {
      throw new IllegalArgumentException(
          "this " + actor.getClass().getName() + " is not in the world; spawn it first");
    }
    return entry;
  }

  /** The entry of one of this world's own actors, or an exception. */
  public Entry requireMine(Object actor) {
    Entry entry = require(actor);
    if (entry.replica != null) {
      throw new IllegalArgumentException(entry + " is a replica; only its authority can do this");
    }
    return entry;
  }

  /** The entry of an actor that is this world's own or that it has handed over, or an exception. */
  public Entry requireMineOrLent(Object actor) {
    Entry entry = require(actor);
    return entry.lent ? entry : requireMine(actor);
  }

  public int count() {
    return byNetId.size();
  }

  /** Every entry, in no order. A copy. */
  public List<Entry> entries() {
    return byNetId.values();
  }

  /** Makes room for more actors at once, which is cheaper than growing as each comes. */
  public void reserve(int[] countsByClassIndex) {
    int total = 0;
    for (ClassModel model : schema.classes) {
      int count = countsByClassIndex[model.index];
      if (count > 0) {
        table(model).reserve(table(model).size() + count);
        total += count;
      }
    }
    byIdentityHash.reserve(total);
  }

  ClassTable table(ClassModel model) {
    ClassTable table = tablesByClassIndex[model.index];
    if (table == null) {
      table = new ClassTable(model, this, context);
      tablesByClassIndex[model.index] = table;
      tables.add(table);
    }
    return table;
  }

  boolean hasPrefix(int connectionId) {
    return countByPrefix[connectionId] > 0;
  }

  /** Adds an actor whose rows are not awake. It takes its NetId over from one that is leaving. */
  void add(Entry entry) {
    byNetId.put(entry.netId, entry);
    countByPrefix[NetId.connectionId(entry.netId)]++;
    entry.table.add(entry);
  }

  void attach(Entry entry, Object actor) {
    entry.actor = actor;
    byIdentityHash.add(System.identityHashCode(actor), entry);
  }

  /** Takes an actor's object out of the world, and leaves its rows. */
  void detach(Entry entry) {
    byIdentityHash.remove(System.identityHashCode(entry.actor), entry);
    entry.actor = null;
  }

  void remove(Entry entry) {
    entry.stage = Entry.Stage.GONE;
    byNetId.remove(entry.netId, entry);
    byIdentityHash.remove(System.identityHashCode(entry.actor), entry);
    countByPrefix[NetId.connectionId(entry.netId)]--;
    entry.table.remove(entry);
    captures.forget(entry);
    unspawned.noteGone(entry);
  }

  /** Notes that one of an actor's stored values has changed. */
  void changed(Entry entry) {
    for (Seat seat = entry.seats; seat != null; seat = seat.next) {
      if (seat.slot != Seat.HIDDEN) {
        seat.channel.noteChange(seat.slot, context.stamp);
      }
    }
    if (entry.replica != null) {
      queue(entry, entry.replica);
    }
  }

  /** Has the next apply look at a steady replica, because more than its values has changed. */
  void stir(Entry entry) {
    if (entry.replica != null && entry.replica.steadyIn != null) {
      queue(entry, entry.replica);
    }
  }

  void queue(Entry entry, Replica replica) {
    if (!replica.queued) {
      SteadyReplicas.unsettle(entry, replica, appliedStamp);
      replica.queued = true;
      unapplied.add(entry);
    }
  }

  void age(int by) {
    appliedStamp = Stamps.aged(appliedStamp, by);
    for (ClassTable table : tables) {
      for (LayerTable layer : table.layers) {
        layer.age(by);
      }
    }
    for (Entry entry : entries()) {
      if (entry.borrowedStamp() != 0) {
        entry.ties().borrowedStamp = Stamps.aged(entry.borrowedStamp(), by);
      }
      if (entry.replica != null) {
        entry.replica.appliedStamp = Stamps.aged(entry.replica.appliedStamp, by);
      }
    }
  }
}
