package dev.statecast.internal.save;

import dev.statecast.NetId;
import dev.statecast.SaveException;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.identity.ActorIdentity;
import dev.statecast.internal.identity.Renumbering;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.save.ForeignHandles.Foreign;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Secrecy;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The actors of one load, numbered from 1. They enter the world once all of them are built. */
public final class Batch implements Handles {
  /** Creates the actors, and sets their properties. */
  interface Source<E extends Exception> {
    void build(Batch batch) throws E, SaveException;
  }

  /** A value with references inside, which waits until every actor exists. */
  private record Waiting(int index, Slot slot, Object value) {}

  final Slots slots;
  final Instances instances;
  final SkipReport skipped = new SkipReport();

  /** See {@link Snapshot#abroad}. Null unless a snapshot is being loaded. */
  @Nullable Set<UUID> abroad;

  private final Engine engine;
  private final LoadedFirstValues firstValues;

  /** Actor number n is at index n - 1; null for an actor that is left out. */
  private final List<@Nullable Object> byIndex = new ArrayList<>();

  /** The number of each actor's nearest ancestor that is not left out, or 0. */
  private final IntList parents = new IntList();

  private final List<ActorHeader> headers = new ArrayList<>();

  /** The indexes of the fixed-id actors that another server's save has already spawned. */
  private final BitSet shared = new BitSet();

  private final List<Object> hidden = new ArrayList<>();
  private final List<Object> actors = new ArrayList<>();
  private final List<Object> roots = new ArrayList<>();
  private final List<Waiting> references = new ArrayList<>();
  private final List<Waiting> containers = new ArrayList<>();
  private final int[] countsByClass;
  private long netIdsLeft;
  private boolean hasForeign;

  /** The actor whose properties are being set. */
  private @Nullable Object latest;

  private Batch(Engine engine) {
    this.engine = engine;
    slots = new Slots(engine.env.schema, new Context(this, engine.env.limits));
    slots.context.unknown = skipped::add;
    instances = new Instances(engine, slots);
    firstValues = new LoadedFirstValues(engine, skipped);
    countsByClass = new int[engine.env.schema.classes.size()];
    netIdsLeft = engine.netIds.room();
  }

  /**
   * Builds the actors and spawns them, or throws and leaves the world as it was. {@link #settle}
   * ends the load.
   *
   * @param channel null for where their headers say
   */
  static <E extends Exception> Batch load(
      Engine engine, PlacementTable places, @Nullable ChannelState channel, Source<E> source)
      throws E, SaveException {
    Batch batch = new Batch(engine);
    try {
      source.build(batch);
      batch.link();
      batch.spawn(places, channel);
    } catch (Throwable failure) {
      batch.instances.handBack(failure);
      throw failure;
    }
    return batch;
  }

  public List<Object> actors() {
    return actors;
  }

  public List<Object> roots() {
    return roots;
  }

  public List<Object> hidden() {
    return hidden;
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
    ActorRecord other = model.fixedNetId == 0 ? null : engine.actors.record(model.fixedNetId);
    if (other != null && isAnotherServers(ActorIdentity.of(other), header.identity())) {
      skipped.add("one server's " + model.name + ": it has a fixed NetId, and another's is here");
      shared.set(byIndex.size());
      add(other.actor(), parent, header);
      return false;
    } else if (model.fixedNetId == 0 && --netIdsLeft < 0) {
      throw new SaveException(
          "the world has too few free NetIds for these actors; WorldOptions.withConnectionIds gives it more");
    }
    Object actor;
    try {
      actor = instances.create(model, overwritten);
    } catch (Exception e) {
      throw new SaveException("cannot make a " + model.name + ": " + e, e);
    }
    countsByClass[model.index]++;
    actors.add(actor);
    if (add(actor, parent, header) == 0) {
      roots.add(actor);
    }
    return true;
  }

  /** Passes over the next actor. Its children go to its parent. */
  void leaveOut(int parent, ActorHeader header) {
    add(null, parent, header);
  }

  /** Counts another load as part of this one. */
  void include(Batch other) {
    actors.addAll(other.actors);
    roots.addAll(other.roots);
    hidden.addAll(other.hidden);
    skipped.addAll(other.skipped);
  }

  /** Leaves one copy of each actor that several saves of a cluster hold, and warns of losses. */
  void settle() {
    boolean anyGoes = engine.identities.hasSuperseded();
    List<ActorRecord> loose = engine.identities.settle(actors);
    if (anyGoes) {
      for (List<Object> list : List.of(actors, roots, hidden)) {
        list.removeIf(actor -> engine.actors.recordOf(actor) == null);
      }
      addLoose(loose);
    }
    skipped.warn(engine.env.warnings);
    if (!hidden.isEmpty()) {
      engine.env.warnings.add(
          "a load has hidden actors whose secret class or property is gone; see LoadResult.hidden");
    }
  }

  /** Sets a property of the latest actor from the slot's bits. */
  void setBits(Slot slot) throws SaveException {
    try {
      slot.write(Objects.requireNonNull(latest));
    } catch (Exception e) {
      throw cannotSet(slot, byIndex.size() - 1, e);
    }
  }

  /** Sets a property of the latest actor from the slot's row. */
  void set(Slot slot) throws SaveException {
    Object value = slot.holdsReferences ? slot.rows.object(0, slot.field) : null;
    if (value == null) {
      write(slot, byIndex.size() - 1);
    } else {
      (value instanceof Handle ? references : containers)
          .add(new Waiting(byIndex.size() - 1, slot, value));
      slot.clear();
    }
  }

  /** See {@link LoadedFirstValues#add}. It is for the latest actor. */
  void setFirst(Slot slot) {
    firstValues.add(Objects.requireNonNull(latest), slot);
  }

  /**
   * Takes in the actors that have lost their parent with a duplicate. Hidden ones are listed even
   * if an earlier load made them, or the game could not find them.
   */
  private void addLoose(List<ActorRecord> loose) {
    roots.clear();
    actors.stream().filter(actor -> engine.families.parent(actor) == null).forEach(roots::add);
    Set<Object> listed = Collections.newSetFromMap(new IdentityHashMap<>());
    listed.addAll(hidden);
    for (ActorRecord record : loose) {
      if (record.secrecy() != null && listed.add(record.actor())) {
        hidden.add(record.actor());
      }
    }
  }

  private static boolean isAnotherServers(
      @Nullable ActorIdentity here, @Nullable ActorIdentity saved) {
    return here != null && saved != null && !here.key().equals(saved.key());
  }

  private int add(@Nullable Object actor, int parent, ActorHeader header) {
    boolean hasParent = parent == 0 || byIndex.get(parent - 1) != null;
    int kept = hasParent ? parent : parents.get(parent - 1);
    headers.add(hasParent ? header : header.inPlaceOf(headers.get(parent - 1)));
    latest = actor;
    byIndex.add(actor);
    parents.add(kept);
    return kept;
  }

  /** Collections come last, as a set asks its actors for their hash codes or their order. */
  private void link() throws SaveException {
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

  private void spawn(PlacementTable places, @Nullable ChannelState channel) throws SaveException {
    engine.actors.reserve(countsByClass);
    @Nullable ActorRecord[] spawned = new ActorRecord[byIndex.size()];
    try {
      for (int i = 0; i < spawned.length; i++) {
        Object actor = byIndex.get(i);
        if (actor != null && !shared.get(i)) {
          boolean isGlobal = parents.get(i) == 0 && headers.get(i).placement() == null;
          ActorRecord record =
              engine.authority.spawn(
                  actor, channel == null && isGlobal ? engine.channels.global : channel);
          spawned[i] = record;
          // A pooled object may have been hidden in its last life.
          engine.channels.setSecrecy(record, null);
          if (parents.get(i) != 0) {
            engine.families.setParent(record, engine.actors.require(actor(parents.get(i) - 1)));
          }
        }
      }
    } catch (IllegalStateException | IllegalArgumentException e) {
      // No frame has been sent meanwhile, so no peer hears of them.
      Arrays.stream(spawned)
          .filter(Objects::nonNull)
          .forEach(record -> engine.authority.despawn(record.actor()));
      throw new SaveException("cannot spawn the loaded actors: " + e.getMessage(), e);
    }
    if (channel == null) {
      places.channels.forEach(engine.directory::restore);
      places.grids.forEach(engine.placements.cells::restore);
      forEachWithHeader(spawned, this::place);
    }
    firstValues.install(this::netIdOf);
    // Now, or a component that the game replaces before the next frame would stay as a plain child.
    for (ActorRecord record : spawned) {
      if (record != null && record.parent() == null) {
        engine.components.update(record);
      }
    }
    forEachWithHeader(spawned, this::mark);
    references.forEach(this::linkForeign);
    containers.forEach(this::linkForeign);
  }

  private void forEachWithHeader(
      @Nullable ActorRecord[] spawned, BiConsumer<ActorRecord, ActorHeader> action) {
    for (int i = 0; i < spawned.length; i++) {
      ActorRecord record = spawned[i];
      if (record != null && !headers.get(i).isDefault()) {
        action.accept(record, headers.get(i));
      }
    }
  }

  private void place(ActorRecord record, ActorHeader header) {
    if (header.placement() != null && record.parent() == null) {
      engine.placements.apply(header.placement(), record);
    }
    if (header.dormant() != null) {
      engine.dormancy.setDormant(record.actor(), header.dormant());
    }
  }

  /** A secret component that no property has taken in again stays as secret as it was. */
  private void mark(ActorRecord record, ActorHeader header) {
    Condition secrecy =
        Secrecy.narrower(header.secrecy(), record.heldAs() == null ? header.heldAs() : null);
    if (secrecy != null) {
      engine.channels.setSecrecy(record, secrecy);
      hidden.add(record.actor());
    }
    ActorIdentity identity = header.identity();
    if (identity != null && abroad != null) {
      engine.identities.loadedAtBorder(record, identity, abroad.contains(identity.key()));
    } else if (identity != null) {
      engine.identities.loaded(record, identity);
    }
  }

  private void linkForeign(Waiting waiting) {
    Slot slot = waiting.slot();
    ClassModel layer = slot.property.layer();
    // A component that another server has is not this actor's any more.
    if (!hasForeign || layer.isComponent(slot.field)) {
      return;
    }
    slot.rows.setObject(0, slot.field, waiting.value(), slots.context);
    if (Renumbering.refersTo(slot.rows, slot.field, Foreign::isNumber, slots.context)) {
      ActorRecord holder = engine.actors.require(actor(waiting.index()));
      engine.identities.references.write(holder, layer, slot.field, slot.rows, this::netIdOf);
    }
    slot.clear();
  }

  private int netIdOf(Handle handle) {
    if (handle instanceof Foreign foreign) {
      return engine.identities.references.netIdOf(foreign.name);
    }
    Object actor = resolve(handle);
    return actor == null ? NetId.NONE : engine.actors.netId(actor);
  }

  private Object actor(int index) {
    return Objects.requireNonNull(byIndex.get(index));
  }

  private static SaveException cannotSet(Slot slot, int index, Exception cause) {
    return new SaveException(
        "cannot set " + slot.field.path + " of actor " + (index + 1) + ": " + cause, cause);
  }
}
