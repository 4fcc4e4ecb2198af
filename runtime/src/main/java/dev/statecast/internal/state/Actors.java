package dev.statecast.internal.state;

import dev.statecast.NetId;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Isolation;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.SchemaModel;
import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.util.ObjectIndex;
import dev.statecast.internal.util.PagedIntMap;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Stamps;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Every actor of a world: by NetId, by object, and as rows in the tables of its layers. */
public final class Actors {
  private static final Attachments.Key<Set<ActorRecord>> MEMBERS = new Attachments.Key<>();

  public final PropertyCapture captures;
  public final UnspawnedActors unspawned;

  /** One for each class that has had an actor. */
  public final List<ClassTable> tables = new ArrayList<>();

  public final ChangedRows changedRows = new ChangedRows();

  /** Replicas whose stored values are ahead of their objects. */
  public final List<ActorRecord> unapplied = new ArrayList<>();

  /** Steady replicas have been written up to this stamp. */
  public int appliedStamp;

  /** Whether the frame being decoded is at a channel that holds what only an owner sees. */
  public boolean readsPrivateChannel;

  private final Environment env;
  private final SchemaModel schema;
  private final @Nullable ClassTable[] tablesByClassIndex;
  private final Context context;

  private final PagedIntMap<ActorRecord> byNetId = new PagedIntMap<>();
  private final ObjectIndex<ActorRecord> byObject =
      new ObjectIndex<>((record, actor) -> record.actor == actor);

  /**
   * The classes whose replicas came as a crowd, and of which the game has yet to pass the world an
   * object. It never does with most of a crowd's classes, so those need not be in the index.
   */
  private final List<ClassTable> unindexed = new ArrayList<>();

  private final int[] countByPrefix = new int[NetId.MAX_CONNECTION_ID + 1];

  public Actors(Environment env) {
    this.env = env;
    schema = env.schema;
    context = env.context;
    unspawned = new UnspawnedActors(env, this);
    captures = new PropertyCapture(env, unspawned);
    tablesByClassIndex = new ClassTable[schema.classes.size()];
  }

  public @Nullable Object find(int netId) {
    ActorRecord record = byNetId.get(netId);
    return record == null ? null : record.actor;
  }

  /** Null also for an actor that is out of a partition's reach. */
  public @Nullable Object findFrom(@Nullable Partition from, int netId) {
    ActorRecord record = byNetId.get(netId);
    return record == null || !Partition.reaches(from, record.partition()) ? null : record.actor;
  }

  /** A partition's actors, oldest first. Not a copy. */
  public static Set<ActorRecord> in(Partition partition) {
    return partition.getOrCreate(MEMBERS, LinkedHashSet::new);
  }

  /** Moves one actor. The caller brings its children and its channels into line. */
  public static void setPartition(ActorRecord record, @Nullable Partition partition) {
    Partition former = record.partition();
    if (former != partition) {
      record.relations().partition = partition;
      if (former != null) {
        in(former).remove(record);
      }
      if (partition != null) {
        in(partition).add(record);
      }
    }
  }

  public int netId(Object actor) {
    ActorRecord record = recordOf(actor);
    return record == null ? NetId.NONE : record.netId;
  }

  public boolean isMine(Object actor) {
    ActorRecord record = recordOf(actor);
    return record != null && record.replica == null;
  }

  public boolean isOwned(Object actor) {
    ActorRecord record = recordOf(actor);
    return record != null && record.replica != null && record.replica.appliedOwned;
  }

  /** Those of the current partition. */
  public <T> List<T> all(Class<T> type) {
    List<T> found = new ArrayList<>();
    if (env.isolation == null) {
      forEachShown(type, record -> found.add(type.cast(record.actor)));
    } else {
      List<ActorRecord> records = new ArrayList<>();
      forEachShown(type, records::add);
      records.sort(ActorRecord.BY_NET_ID);
      records.forEach(record -> found.add(type.cast(record.actor)));
    }
    return found;
  }

  /** By NetId in a world under an {@link Isolation}, and else as they are. */
  public Collection<ActorRecord> inOrder(Collection<ActorRecord> records) {
    if (env.isolation == null || records.size() < 2) {
      return records;
    }
    List<ActorRecord> sorted = new ArrayList<>(records);
    sorted.sort(ActorRecord.BY_NET_ID);
    return sorted;
  }

  public @Nullable ActorRecord record(int netId) {
    return byNetId.get(netId);
  }

  /** Null also for a replica that is leaving. */
  public @Nullable ActorRecord present(int netId) {
    ActorRecord record = byNetId.get(netId);
    return record != null && record.isPresent() ? record : null;
  }

  public @Nullable ActorRecord recordOf(Object actor) {
    for (int i = unindexed.size() - 1; i >= 0; i--) {
      if (unindexed.get(i).model.objectType.isInstance(actor)) {
        index(unindexed.remove(i));
      }
    }
    return byObject.find(actor);
  }

  /** Throws if the actor is not in the world. */
  public ActorRecord require(Object actor) {
    ActorRecord record = recordOf(Objects.requireNonNull(actor, "actor"));
    if (record == null) {
      throw new IllegalArgumentException(
          "this " + actor.getClass().getName() + " is not in the world; spawn it first");
    }
    return record;
  }

  /** Throws unless this world is the actor's authority. */
  public ActorRecord requireMine(Object actor) {
    ActorRecord record = require(actor);
    if (record.replica != null) {
      throw new IllegalArgumentException(record + " is a replica; only its authority can do this");
    }
    return record;
  }

  /** Throws unless this world is the actor's authority or has delegated that. */
  public ActorRecord requireMineOrDelegated(Object actor) {
    ActorRecord record = require(actor);
    return record.isDelegated ? record : requireMine(actor);
  }

  /** Throws if the actor is not in the world, or has a parent to follow. */
  public ActorRecord requireRoot(Object actor) {
    ActorRecord record = require(actor);
    if (record.parent() != null) {
      throw new IllegalArgumentException(
          record + " follows its parent, " + record.parent() + "; use that, or set it loose first");
    }
    return record;
  }

  public int count() {
    return byNetId.size();
  }

  /** Every record, in no order. A copy. */
  public List<ActorRecord> records() {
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
    byObject.reserve(total);
  }

  /** Makes room for many replicas of a class. As many again may follow, so the table doubles. */
  public void expectReplicas(ClassModel model, int count) {
    ClassTable table = table(model);
    if (table.size() + count > table.capacity()) {
      int more = Math.max(count, table.size());
      table.reserve(table.size() + more);
      if (table.size() == 0 && table.isIndexed) {
        table.isIndexed = false;
        unindexed.add(table);
      } else if (table.isIndexed) {
        byObject.reserve(more);
      }
    }
  }

  public ClassTable table(ClassModel model) {
    ClassTable table = tablesByClassIndex[model.index];
    if (table == null) {
      table = new ClassTable(model, this, context);
      tablesByClassIndex[model.index] = table;
      tables.add(table);
    }
    return table;
  }

  /** Whether a peer under this connection id could send the NetId of an actor that is here. */
  public boolean hasPrefix(int connectionId) {
    return env.isolation == null && countByPrefix[connectionId] > 0;
  }

  /** Adds an actor whose rows are not awake. It takes its NetId over from one that is leaving. */
  public void add(ActorRecord record) {
    byNetId.put(record.netId, record);
    countByPrefix[NetId.connectionId(record.netId)]++;
    record.table.add(record);
  }

  /** Gives an actor that has been added its object. */
  public void attach(ActorRecord record, Object actor) {
    record.actor = actor;
    record.table.setActor(record);
    if (record.table.isIndexed) {
      byObject.add(actor, record);
    }
  }

  /** Ends a series of {@link #attach}. */
  public void indexAttached() {
    byObject.flush();
  }

  /** Takes an actor's object out of the world, and leaves its rows. */
  public void detach(ActorRecord record) {
    byObject.remove(record.actor, record);
    record.actor = null;
  }

  public void remove(ActorRecord record) {
    record.stage = ActorRecord.Stage.GONE;
    byNetId.remove(record.netId, record);
    byObject.remove(record.actor, record);
    countByPrefix[NetId.connectionId(record.netId)]--;
    record.table.remove(record);
    setPartition(record, null);
    captures.forget(record);
    unspawned.noteGone(record);
  }

  /** Notes that one of an actor's stored values has changed. */
  public void changed(ActorRecord record) {
    record.table.baselines.forget(record.row);
    for (ChannelSlot slot = record.slots; slot != null; slot = slot.next) {
      if (slot.isShown()) {
        slot.channel.noteChange(slot.index, context.stamp);
      }
    }
    if (record.replica != null) {
      queue(record, record.replica);
    }
  }

  /** Has the next apply look at a steady replica, because more than its values has changed. */
  public void queueIfSteady(ActorRecord record) {
    if (record.replica != null && record.replica.steadyIn != null) {
      queue(record, record.replica);
    }
  }

  public void queue(ActorRecord record, Replica replica) {
    if (!replica.queued) {
      SteadyReplicas.unsettle(record, replica, appliedStamp);
      replica.queued = true;
      unapplied.add(record);
    }
  }

  public void age(int by) {
    appliedStamp = Stamps.aged(appliedStamp, by);
    for (ClassTable table : tables) {
      for (LayerTable layer : table.layers) {
        layer.age(by);
      }
    }
    for (ActorRecord record : records()) {
      if (record.homeStamp() != 0) {
        record.relations().homeStamp = Stamps.aged(record.homeStamp(), by);
      }
      if (record.replica != null) {
        record.replica.appliedStamp = Stamps.aged(record.replica.appliedStamp, by);
      }
    }
  }

  private void forEachShown(Class<?> type, Consumer<ActorRecord> action) {
    if (env.partition != null) {
      for (ActorRecord record : in(env.partition)) {
        if (isShown(type, record)) {
          action.accept(record);
        }
      }
      return;
    }
    for (ClassTable table : tables) {
      boolean mayMatch = table.mayHold(type);
      for (int row = 0; mayMatch && row < table.size(); row++) {
        ActorRecord record = table.record(row);
        if (isShown(type, record) && record.partition() == null) {
          action.accept(record);
        }
      }
    }
  }

  private static boolean isShown(Class<?> type, ActorRecord record) {
    return type.isInstance(record.actor) && (record.replica == null || !record.replica.isHidden);
  }

  private void index(ClassTable table) {
    table.isIndexed = true;
    byObject.reserve(table.size());
    for (int row = 0; row < table.size(); row++) {
      ActorRecord record = table.record(row);
      if (record.actor != null) {
        byObject.add(record.actor, record);
      }
    }
  }
}
