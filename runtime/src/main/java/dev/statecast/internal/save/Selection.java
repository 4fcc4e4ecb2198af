package dev.statecast.internal.save;

import dev.statecast.internal.authority.AbsentReferences;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Failures;
import dev.statecast.internal.identity.ActorIdentity;
import dev.statecast.internal.identity.IdentityRegistry;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.placement.Placement;
import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.ReferenceVisitor.Verdict;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The actors of one save, numbered from 1 with parents first, and the values to save of them. */
final class Selection implements Handles {
  /** Stands for a reference that is saved as null, as {@link #ofNetId} must give a handle. */
  private static final class Unsaved extends Handle {
    Unsaved(int number) {
      super(number, null);
    }
  }

  /** The game's objects: going through the world's records again would cost a cache miss each. */
  final List<Object> actors;

  /** By index: each actor's class, and the number of its parent or 0. */
  final List<ClassModel> models;

  final IntList parents = new IntList();

  /** Each class that has an actor here, once. */
  final List<ClassModel> classes = new ArrayList<>();

  final PlacementTable places = new PlacementTable();
  final Slots slots;

  /** Empty unless it is the whole world of a cluster's server. */
  byte[] handovers = {};

  /** By index. It ends with the last actor whose header is not the default. */
  private final List<ActorHeader> headers = new ArrayList<>();

  private final Actors world;
  private final AbsentReferences absentReferences;
  private final @Nullable IdentityRegistry identities;
  private final Slots firstSlots;
  private final Slots roundedSlots;
  private final boolean[] hasClass;
  private final IntFunction<@Nullable Handle> outside;
  private final IdentityHashMap<Object, Handle> handles = new IdentityHashMap<>();
  private int lastUnsaved;

  /** While this is false, reading a reference skips the slow look-up of the actor that holds it. */
  private boolean mayHaveAbsentTargets;

  /** Without a registry, the actors are saved without their identities. */
  Selection(
      Environment env,
      Actors world,
      AbsentReferences absentReferences,
      @Nullable IdentityRegistry identities,
      int expectedSize,
      IntFunction<@Nullable Handle> outside) {
    this.world = world;
    this.absentReferences = absentReferences;
    this.identities = identities;
    this.outside = outside;
    actors = new ArrayList<>(expectedSize);
    models = new ArrayList<>(expectedSize);
    hasClass = new boolean[env.schema.classes.size()];
    slots = new Slots(env.schema, env.context.forkWithSecrets(this));
    slots.context.onWarning = env.context.onWarning;
    Context rounding = env.context.forkWithSecrets(this);
    rounding.rounds = true;
    firstSlots = new Slots(env.schema, rounding);
    roundedSlots = new Slots(env.schema, rounding);
  }

  Selection addFamily(ActorRecord root, @Nullable Placement placement) {
    if (placement != null) {
      places.add(placement);
    }
    add(root, 0, placement);
    if (!root.persistentChildren().isEmpty()) {
      int rootNumber = actors.size();
      List<ActorRecord> family = new ArrayList<>(List.of(root));
      for (int i = 0; i < family.size(); i++) {
        for (ActorRecord child : family.get(i).persistentChildren()) {
          family.add(child);
          add(child, rootNumber + i, null);
        }
      }
    }
    return this;
  }

  ActorRecord record(int index) {
    return world.require(actors.get(index));
  }

  ActorHeader header(int index) {
    return index < headers.size() ? headers.get(index) : ActorHeader.DEFAULT;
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
    ActorRecord record = handle != null ? null : world.recordOf(actor);
    return record == null ? handle : outside.apply(record.netId);
  }

  /** For a target that is out of this world's sight. */
  @Override
  public Handle ofNetId(int netId) {
    Object actor = world.find(netId);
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
    absentReferences.read(slot.property.of(world.require(actor)), slot.rows, slot.context);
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

  /**
   * An actor's first values that differ from its present ones, by their places among the saved
   * properties, in order. The slots hold until the next call.
   */
  Map<Integer, Slot> changedFirstValues(int index) {
    ClassModel model = models.get(index);
    if (!model.freezes) {
      return Map.of();
    }
    ActorRecord record = record(index);
    Map<Integer, Slot> changed = new LinkedHashMap<>();
    Slot[] saved = firstSlots.savedOf(model);
    for (int place = 0; place < saved.length; place++) {
      Slot slot = saved[place];
      ActorProperty property = slot.property.of(record);
      if (property.hasFirstValue()) {
        slot.clear();
        lastUnsaved = 0;
        property.readFirstValue(slot.rows, slot.context);
        clearUnsaved(slot);
        slot.bits = slot.hasBits ? slot.rows.bits(0, slot.field) : 0;
        if (!isPresentValue(record.actor(), slot, roundedSlots.savedOf(model)[place])) {
          changed.put(place, slot);
        }
      }
    }
    return changed;
  }

  private boolean isPresentValue(Object actor, Slot value, Slot scratch) {
    try {
      readRow(actor, scratch);
      return value.rows.sameValue(0, value.field, scratch.rows, 0);
    } catch (Throwable thrown) {
      // The save reads the same property, and reports it.
      Failures.rethrowIfFatal(thrown);
      return false;
    } finally {
      scratch.clear();
    }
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

  private void add(ActorRecord record, int parent, @Nullable Placement placement) {
    ActorIdentity identity = identities == null ? null : identities.identityToSave(record);
    ActorHeader header = ActorHeader.of(record, parent == 0, placement, identity);
    if (!header.isDefault()) {
      while (headers.size() < actors.size()) {
        headers.add(ActorHeader.DEFAULT);
      }
      headers.add(header);
    }
    mayHaveAbsentTargets |= AbsentReferences.mayBeHeldBy(record);
    actors.add(record.actor());
    models.add(record.model());
    parents.add(parent);
    if (!hasClass[record.model().index]) {
      hasClass[record.model().index] = true;
      classes.add(record.model());
    }
  }
}
