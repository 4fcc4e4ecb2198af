package dev.statecast.internal.save;

import dev.statecast.internal.authority.AbsentReferences;
import dev.statecast.internal.authority.Ancestry;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.identity.ActorIdentity;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.placement.Placement;
import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.ReferenceVisitor.Verdict;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The actors that go into one save, each parent before its children, numbered from 1. */
final class Selection implements Handles {
  /**
   * A placeholder for a reference that is saved as null, for {@link #ofNetId}, which must give one.
   */
  private static final class Unsaved extends Handle {
    Unsaved(int number) {
      super(number, null);
    }
  }

  /** The game's objects: going through the world's records again would cost a cache miss each. */
  final List<Object> actors;

  /** Each class that has an actor here, once. */
  final List<ClassModel> classes = new ArrayList<>();

  final PlacementTable places = new PlacementTable();

  /** By index. It ends with the last actor whose header is not the default. */
  private final List<ActorHeader> headers = new ArrayList<>();

  private final Engine engine;
  private final boolean identifies;
  private final boolean[] hasClass;
  private final IntList classIndexes = new IntList();
  private final IntList parents = new IntList();
  private final IntFunction<@Nullable Handle> outside;
  private final IdentityHashMap<Object, Handle> handles = new IdentityHashMap<>();
  private int lastUnsaved;

  /** While this is false, reading a reference skips the slow look-up of the actor that holds it. */
  private boolean mayHaveAbsentTargets;

  private Selection(
      Engine engine, int expectedSize, boolean identifies, IntFunction<@Nullable Handle> outside) {
    this.engine = engine;
    this.identifies = identifies;
    this.outside = outside;
    actors = new ArrayList<>(expectedSize);
    hasClass = new boolean[engine.env.schema.classes.size()];
  }

  /**
   * @param outside stands in for a reference to any other actor, by its NetId
   */
  static Selection ofFamily(
      Engine engine, ActorRecord root, IntFunction<@Nullable Handle> outside) {
    engine.components.update(root);
    return new Selection(engine, 1, /* identifies= */ false, outside)
        .addFamily(root, placementOf(engine, root));
  }

  /** A family that is crossing to another server. */
  static Selection ofDeparture(Engine engine, ActorRecord root) {
    return new Selection(engine, 1, /* identifies= */ true, byName(engine, true))
        .addFamily(root, engine.placements.of(root));
  }

  /** The world's own actors, in the order of their NetIds, with its channels and grids. */
  static Selection ofWorld(Engine engine) {
    engine.components.update();
    engine.components.updateDormant();
    List<ActorRecord> all = engine.actors.records();
    Selection selection =
        new Selection(engine, all.size(), /* identifies= */ true, byName(engine, false));
    engine.directory.describeChannels().forEach(selection.places::add);
    engine.placements.cells.describe().forEach(selection.places::add);
    for (ActorRecord record : all) {
      if (record.isAtHome() && record.parent() == null && record.hasActor()) {
        selection.addFamily(record, engine.placements.of(record));
      }
    }
    return selection;
  }

  ClassModel model(int index) {
    return engine.env.schema.classes.get(classIndexes.get(index));
  }

  ActorHeader header(int index) {
    return index < headers.size() ? headers.get(index) : ActorHeader.DEFAULT;
  }

  /** The number of the parent of the actor at an index, or 0. */
  int parent(int index) {
    return parents.get(index);
  }

  /** The handle's id is the actor's number. */
  @Override
  public @Nullable Handle ofActor(Object actor) {
    if (handles.isEmpty()) {
      for (int i = 0; i < actors.size(); i++) {
        handles.put(actors.get(i), new Handle(i + 1, null));
      }
    }
    Handle handle = handles.get(actor);
    ActorRecord record = handle != null ? null : engine.actors.recordOf(actor);
    return record == null ? handle : outside.apply(record.netId);
  }

  /** For a target that is out of this world's sight. */
  @Override
  public Handle ofNetId(int netId) {
    Object actor = engine.actors.find(netId);
    Handle handle = actor != null ? ofActor(actor) : outside.apply(netId);
    return handle != null ? handle : new Unsaved(--lastUnsaved);
  }

  /** Has a slot take its value from one of these actors. */
  void read(Object actor, Slot slot) {
    if (!slot.holdsReferences) {
      slot.read(actor);
      return;
    } else if (!mayHaveAbsentTargets) {
      slot.readRow(actor);
      return;
    }
    lastUnsaved = 0;
    engine.absentReferences.read(
        new ActorProperty(engine.actors.require(actor), slot.property.layer(), slot.field),
        slot.rows,
        slot.context);
    clearUnsaved(slot);
  }

  /** As {@link #read}, into the slot's row whatever its type. */
  void readRow(Object actor, Slot slot) {
    if (slot.hasBits) {
      slot.readRow(actor);
    } else {
      read(actor, slot);
    }
  }

  /** Has a slot take a property's first value, into both its row and its bits. */
  void readFirst(ActorRecord record, Slot slot) {
    slot.clear();
    lastUnsaved = 0;
    new ActorProperty(record, slot.property.layer(), slot.field)
        .readFirstValue(slot.rows, slot.context);
    clearUnsaved(slot);
    slot.bits = slot.hasBits ? slot.rows.bits(0, slot.field) : 0;
  }

  private void clearUnsaved(Slot slot) {
    if (lastUnsaved != 0) {
      slot.rows.visitReferences(
          0,
          slot.field,
          each -> each instanceof Unsaved ? Verdict.CLEAR : Verdict.KEEP,
          slot.context);
    }
  }

  private static IntFunction<@Nullable Handle> byName(Engine engine, boolean ownToo) {
    ForeignHandles foreign = new ForeignHandles();
    return netId -> {
      ActorRecord record = engine.actors.record(netId);
      UUID name =
          record == null || ownToo || !record.isAtHome() ? engine.identities.nameOf(netId) : null;
      return name == null ? null : foreign.of(name);
    };
  }

  private Selection addFamily(ActorRecord root, @Nullable Placement placement) {
    if (placement != null) {
      places.add(placement);
    }
    add(root, 0, placement);
    if (!root.persistentChildren().isEmpty()) {
      addDescendants(root, actors.size());
    }
    return this;
  }

  /** An actor that is saved without the parent which hid it must not load where others look. */
  private static @Nullable Placement placementOf(Engine engine, ActorRecord record) {
    Ancestry.Inherited ancestry = engine.ancestry.of(record.actor());
    if (ancestry.secrecy() != null) {
      return Placement.NOWHERE;
    }
    return record.isAtHome() || engine.actors.isMine(record.actor())
        ? engine.placements.of(Objects.requireNonNull(ancestry.root()))
        : null;
  }

  private void addDescendants(ActorRecord root, int rootNumber) {
    List<ActorRecord> family = new ArrayList<>(List.of(root));
    for (int i = 0; i < family.size(); i++) {
      for (ActorRecord child : family.get(i).persistentChildren()) {
        family.add(child);
        add(child, rootNumber + i, null);
      }
    }
  }

  private void add(ActorRecord record, int parent, @Nullable Placement placement) {
    ActorIdentity identity = identifies ? engine.identities.identityToSave(record) : null;
    ActorHeader header = ActorHeader.of(record, parent == 0, placement, identity);
    if (!header.isDefault()) {
      while (headers.size() < actors.size()) {
        headers.add(ActorHeader.DEFAULT);
      }
      headers.add(header);
    }
    mayHaveAbsentTargets |= AbsentReferences.mayBeHeldBy(record);
    actors.add(record.actor());
    classIndexes.add(record.model().index);
    parents.add(parent);
    if (!hasClass[record.model().index]) {
      hasClass[record.model().index] = true;
      classes.add(record.model());
    }
  }
}
