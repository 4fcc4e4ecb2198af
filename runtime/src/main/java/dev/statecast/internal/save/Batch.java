package dev.statecast.internal.save;

import dev.statecast.NetId;
import dev.statecast.SaveException;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.identity.ActorIdentity;
import dev.statecast.internal.identity.NamedReferences;
import dev.statecast.internal.identity.Renumbering;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.save.ForeignHandles.Foreign;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Factories;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The actors of one load, numbered from 1. They enter the world once all of them are built. */
public final class Batch implements Handles {

  /** A value with references inside, which waits until every actor exists. */
  private record Waiting(int index, Slot slot, Object value) {}

  public final ArrayList<Object> actors = new ArrayList<>();
  public final ArrayList<Object> roots = new ArrayList<>();
  public final List<Object> hidden = new ArrayList<>();

  /** Those of {@link #actors}, and of any that have given way to other copies. */
  final IntList netIds = new IntList();

  /** Whether each object comes straight from a constructor that was given no values. */
  boolean areAllConstructed = true;

  final Slots slots;
  final Factories factories;
  final SkipReport skipped = new SkipReport();
  final LoadedFirstValues firstValues = new LoadedFirstValues(skipped, this::actor);
  final ArrayList<ActorHeader> headers = new ArrayList<>();
  final int[] countsByClass;

  /** By index, the class of each new actor. A factory's object may be of a subclass. */
  final ArrayList<@Nullable ClassModel> models = new ArrayList<>();

  /** The number of each actor's nearest ancestor that is not left out, or 0. */
  final IntList parents = new IntList();

  /** By index; false if it is left out, or another server's save has spawned its fixed NetId. */
  final BitSet isNew = new BitSet();

  /** See {@link FamilySnapshot#abroad}. Null unless a snapshot is being loaded. */
  @Nullable Set<UUID> abroad;

  /** Actor number n is at index n - 1; null for an actor that is left out. */
  private final ArrayList<@Nullable Object> byIndex = new ArrayList<>();

  private final Actors world;
  private final List<Waiting> references = new ArrayList<>();
  private final List<Waiting> containers = new ArrayList<>();
  private final IdentityHashMap<Object, ClassModel> pooled = new IdentityHashMap<>();
  private final Map<ClassModel, Optional<Object>> prototypes = new HashMap<>();
  private long netIdsLeft;
  private boolean hasForeign;

  /** By number, those that are made once every actor has been read. */
  private final Map<Integer, DeferredActor> deferred = new LinkedHashMap<>();

  /** The actor whose properties are being set, unless it is deferred. */
  private @Nullable Object latest;

  private @Nullable DeferredActor latestDeferred;

  Batch(Environment env, Actors world, Factories factories, long netIdsLeft) {
    this.world = world;
    this.factories = factories;
    this.netIdsLeft = netIdsLeft;
    slots = new Slots(env.schema, env.context.fork(this));
    slots.context.unknown = skipped::add;
    slots.context.onWarning = skipped::add;
    countsByClass = new int[env.schema.classes.size()];
  }

  /** Makes room for so many actors. */
  void reserve(int count) {
    for (ArrayList<?> list : List.of(actors, roots, headers, models, byIndex)) {
      list.ensureCapacity(count);
    }
    parents.reserve(count);
    netIds.reserve(count);
  }

  /** How many actors go to the global channel unless the load names another. */
  int unplacedRoots() {
    int count = 0;
    for (int i = 0; i < headers.size(); i++) {
      count += parents.get(i) == 0 && headers.get(i).placement() == null ? 1 : 0;
    }
    return count;
  }

  public List<String> skipped() {
    return skipped.lines();
  }

  /** Called only to copy a prototype's values. What that refers to must not be shared. */
  @Override
  public @Nullable Handle ofActor(Object actor) {
    return null;
  }

  /** A number below 1 stands for an actor outside the load. */
  @Override
  public @Nullable Object resolve(Handle handle) {
    return handle.netId < 1 ? null : byIndex.get(handle.netId - 1);
  }

  @Override
  public void unresolved(Field field, Handle handle) {
    if (handle instanceof Foreign) {
      hasForeign = true;
      return;
    }
    Object actor = resolve(handle);
    if (actor == null && deferred.containsKey(handle.netId)) {
      // Two constructors take each other's actors. The property is set again once both exist.
      return;
    }
    skipped.add(
        "a reference in "
            + field.path
            + (actor == null
                ? ": its target was not loaded"
                : ": it cannot hold a " + actor.getClass().getName()));
  }

  /**
   * Makes the next actor, or returns false if the world has it and its values are not wanted.
   *
   * @param parent the number of an earlier actor, or 0
   * @param overwritten whether every property will be set
   */
  boolean create(ClassModel model, int parent, ActorHeader header, boolean overwritten)
      throws SaveException {
    ActorRecord other = model.fixedNetId == 0 ? null : world.record(model.fixedNetId);
    if (other != null && isAnotherServers(ActorIdentity.of(other), header.identity())) {
      skipped.add("one server's " + model.name + ": it has a fixed NetId, and another's is here");
      add(other.actor(), parent, header);
      return false;
    } else if (model.fixedNetId == 0 && --netIdsLeft < 0) {
      throw new SaveException(
          "the world has too few free NetIds for these actors; WorldOptions.withConnectionIds gives it more");
    }
    countsByClass[model.index]++;
    isNew.set(byIndex.size());
    DeferredActor holder = deferred.isEmpty() ? null : deferred.get(parent);
    if (factories.needsValues(model)
        || (holder != null && factories.makesComponents(holder.model()))) {
      add(null, parent, header);
      latestDeferred = new DeferredActor(model, byIndex.size(), holder, overwritten, slots.context);
      deferred.put(byIndex.size(), latestDeferred);
    } else {
      add(instantiate(model, null, overwritten), parent, header);
    }
    models.set(models.size() - 1, model);
    return true;
  }

  /** Passes over the next actor. Its children go to its parent. */
  void leaveOut(int parent, ActorHeader header) {
    add(null, parent, header);
  }

  /** Counts another load as part of this one. */
  void include(Batch other) {
    actors.addAll(other.actors);
    for (int i = 0; i < other.netIds.size(); i++) {
      netIds.add(other.netIds.get(i));
    }
    roots.addAll(other.roots);
    hidden.addAll(other.hidden);
    skipped.addAll(other.skipped);
  }

  /** Sets a property of the latest actor from the slot's bits. */
  void setBits(Slot slot) throws SaveException {
    if (latestDeferred != null) {
      slot.rows.setBits(0, slot.field, slot.bits, slots.context);
      latestDeferred.take(slot);
      return;
    }
    try {
      slot.write(Objects.requireNonNull(latest));
    } catch (Exception e) {
      throw cannotSet(slot, byIndex.size() - 1, e);
    }
  }

  /** Sets a property of the latest actor from the slot's row. */
  void set(Slot slot) throws SaveException {
    if (latestDeferred != null) {
      latestDeferred.take(slot);
    } else {
      set(slot, byIndex.size() - 1);
      slot.clear();
    }
  }

  private void set(Slot slot, int index) throws SaveException {
    Object value = slot.holdsReferences ? slot.rows.object(0, slot.field) : null;
    if (value == null) {
      write(slot, index);
    } else {
      (value instanceof Handle ? references : containers).add(new Waiting(index, slot, value));
    }
  }

  /** See {@link LoadedFirstValues#add}. It is for the latest actor. */
  void setFirst(Slot slot) {
    firstValues.add(byIndex.size() - 1, slot);
  }

  /**
   * Forgets the actors that have given way to other copies, and takes in those that have lost their
   * parent so. Hidden ones are listed even if an earlier load made them, or the game could not find
   * them.
   */
  void dropDuplicates(List<ActorRecord> loose) {
    actors.removeIf(actor -> world.recordOf(actor) == null);
    hidden.removeIf(actor -> world.recordOf(actor) == null);
    roots.clear();
    actors.stream().filter(actor -> world.require(actor).parent() == null).forEach(roots::add);
    Set<Object> listed = Collections.newSetFromMap(new IdentityHashMap<>());
    listed.addAll(hidden);
    for (ActorRecord record : loose) {
      if (record.secrecy() != null && listed.add(record.actor())) {
        hidden.add(record.actor());
      }
    }
  }

  /** Gives the pooled objects of a load that has failed back to their factories. */
  void handBack(Throwable failure) {
    for (Map.Entry<Object, ClassModel> each : pooled.entrySet()) {
      try {
        // The game's own code may have spawned it meanwhile.
        if (world.recordOf(each.getKey()) == null) {
          factories.free(each.getValue(), each.getKey());
        }
      } catch (RuntimeException e) {
        failure.addSuppressed(e);
      }
    }
  }

  private Object instantiate(ClassModel model, @Nullable DeferredActor values, boolean overwritten)
      throws SaveException {
    try {
      areAllConstructed &= values == null && !factories.has(model);
      Object actor = values == null ? factories.create(model) : factories.create(values);
      if (factories.has(model)) {
        checkPooled(actor, model, overwritten);
      }
      return actor;
    } catch (Exception e) {
      throw new SaveException("cannot make a " + model.name + ": " + e, e);
    }
  }

  private void checkPooled(Object actor, ClassModel model, boolean overwritten) {
    if (pooled.put(actor, model) != null) {
      throw new IllegalArgumentException("its factory returned one object twice");
    } else if (slots.schema.require(actor.getClass()).marked != model.marked) {
      throw new IllegalArgumentException("its factory returned a " + actor.getClass().getName());
    } else if (!overwritten) {
      prototypes
          .computeIfAbsent(model, each -> Optional.ofNullable(factories.prototype(each)))
          .ifPresent(prototype -> reset(actor, model, prototype));
    }
  }

  /** A pooled object has its last life's values, where a new one would have its initializers'. */
  private void reset(Object actor, ClassModel model, Object prototype) {
    for (Property property : Property.allOf(model)) {
      Slot slot = slots.of(property);
      slot.readRow(prototype);
      slot.writeRow(actor);
    }
  }

  private static boolean isAnotherServers(
      @Nullable ActorIdentity here, @Nullable ActorIdentity saved) {
    return here != null && saved != null && !here.key().equals(saved.key());
  }

  private void add(@Nullable Object actor, int parent, ActorHeader header) {
    boolean hasParent = parent == 0 || byIndex.get(parent - 1) != null || isNew.get(parent - 1);
    headers.add(hasParent ? header : header.inPlaceOf(headers.get(parent - 1)));
    latest = actor;
    latestDeferred = null;
    byIndex.add(actor);
    models.add(null);
    parents.add(hasParent ? parent : parents.get(parent - 1));
  }

  /** Each gets its plain values at once, since a later one's constructor may read them. */
  private void createDeferred() throws SaveException {
    try {
      for (DeferredActor each :
          factories.inOrder(new ArrayList<>(deferred.values()), deferred::get)) {
        each.actor = instantiate(each.model(), each, each.isOverwritten);
        byIndex.set(each.netId() - 1, each.actor);
        for (Property property : each.properties) {
          set(each.slotOf(property), each.netId() - 1);
        }
      }
    } finally {
      factories.undoSideEffects();
    }
    // An argument may lack an actor that was made later.
    slots.context.rebuilds = !deferred.isEmpty();
    deferred.clear();
  }

  /**
   * Collections come last, and sets and maps after the others, as a set asks its actors for their
   * hash codes or their order.
   */
  void link() throws SaveException {
    createDeferred();
    for (int i = isNew.nextSetBit(0); i >= 0; i = isNew.nextSetBit(i + 1)) {
      actors.add(actor(i));
      if (parents.get(i) == 0) {
        roots.add(actor(i));
      }
    }
    containers.sort(
        Comparator.comparing(
            each -> each.slot().property.layer().hashesReference(each.slot().field)));
    for (List<Waiting> values : List.of(references, containers)) {
      for (Waiting waiting : values) {
        Slot slot = waiting.slot();
        slot.rows.setObject(0, slot.field, waiting.value(), slots.context);
        write(slot, waiting.index());
      }
    }
  }

  private void write(Slot slot, int index) throws SaveException {
    try {
      slot.writeRow(actor(index));
    } catch (Exception e) {
      throw cannotSet(slot, index, e);
    }
  }

  /** Sets again the properties that refer to actors in other servers' saves. */
  void linkForeign(NamedReferences named, ToIntFunction<Handle> netIds) {
    for (List<Waiting> values : List.of(references, containers)) {
      for (Waiting waiting : values) {
        Slot slot = waiting.slot();
        ClassModel layer = slot.property.layer();
        // A component that another server has is not this actor's any more.
        if (hasForeign && !layer.isComponent(slot.field)) {
          slot.rows.setObject(0, slot.field, waiting.value(), slots.context);
          if (Renumbering.refersTo(slot.rows, slot.field, Foreign::isNumber, slots.context)) {
            named.write(slot.property.of(world.require(actor(waiting.index()))), slot.rows, netIds);
          }
          slot.clear();
        }
      }
    }
  }

  int netIdOf(Handle handle) {
    Object actor = resolve(handle);
    return actor == null ? NetId.NONE : world.netId(actor);
  }

  Object actor(int index) {
    return Objects.requireNonNull(byIndex.get(index));
  }

  private static SaveException cannotSet(Slot slot, int index, Exception cause) {
    return new SaveException(
        "cannot set " + slot.field.path + " of actor " + (index + 1) + ": " + cause, cause);
  }
}
