package dev.statecast.internal.save;

import dev.statecast.SaveException;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.world.Engine;
import dev.statecast.internal.world.Entry;
import dev.statecast.internal.world.Fanout;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
  final Skipped skipped = new Skipped();
  private final Engine engine;

  /** By number less one; null for an actor that is left out. */
  private final List<@Nullable Object> byIndex = new ArrayList<>();

  /** The number of each actor's nearest ancestor that is not left out, or 0. */
  private final IntList parents = new IntList();

  private final List<Object> actors = new ArrayList<>();
  private final List<Object> roots = new ArrayList<>();
  private final List<Waiting> references = new ArrayList<>();
  private final List<Waiting> containers = new ArrayList<>();
  private final int[] countsByClass;
  private long netIdsLeft;

  /** The actor whose properties are being set. */
  private @Nullable Object latest;

  private Batch(Engine engine) {
    this.engine = engine;
    slots = new Slots(engine.schema, new Context(this, engine.limits));
    instances = new Instances(engine, slots);
    countsByClass = new int[engine.schema.classes.size()];
    netIdsLeft = engine.netIds.room();
  }

  /** Builds the actors and spawns them, or throws and leaves the world as it was. */
  static <E extends Exception> Batch load(Engine engine, Fanout channel, Source<E> source)
      throws E, SaveException {
    Batch batch = new Batch(engine);
    try {
      source.build(batch);
      batch.link();
      batch.spawn(channel);
    } catch (Throwable failure) {
      batch.instances.handBack(failure);
      throw failure;
    }
    batch.skipped.warn(engine.warnings);
    return batch;
  }

  public List<Object> actors() {
    return actors;
  }

  public List<Object> roots() {
    return roots;
  }

  public List<String> skipped() {
    return skipped.lines();
  }

  /** Only a prototype's values come this way, and no two actors may share what it refers to. */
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
    Object actor = resolve(handle);
    skipped.add(
        "a reference in "
            + field.path
            + (actor == null
                ? ": its target was not loaded"
                : ": it cannot hold a " + actor.getClass().getName()));
  }

  /**
   * Makes the next actor.
   *
   * @param parent the number of an earlier actor, or 0
   * @param overwritten whether every property will be set
   */
  void create(ClassModel model, int parent, boolean overwritten) throws SaveException {
    if (model.fixedNetId == 0 && --netIdsLeft < 0) {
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
    if (add(actor, parent) == 0) {
      roots.add(actor);
    }
  }

  /** Passes over the next actor. Its children go to its parent. */
  void leaveOut(int parent) {
    add(null, parent);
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
    Object value =
        slot.property.layer().holdsReference(slot.field) ? slot.rows.object(0, slot.field) : null;
    if (value == null) {
      write(slot, byIndex.size() - 1);
    } else {
      (value instanceof Handle ? references : containers)
          .add(new Waiting(byIndex.size() - 1, slot, value));
      slot.clear();
    }
  }

  private int add(@Nullable Object actor, int parent) {
    int kept = parent == 0 || byIndex.get(parent - 1) != null ? parent : parents.get(parent - 1);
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

  private void spawn(Fanout channel) throws SaveException {
    engine.actors.reserve(countsByClass);
    List<Entry> spawned = new ArrayList<>(actors.size());
    try {
      for (int i = 0; i < byIndex.size(); i++) {
        Object actor = byIndex.get(i);
        if (actor != null) {
          Entry entry = engine.authority.spawn(actor, channel);
          spawned.add(entry);
          if (parents.get(i) != 0) {
            engine.families.setParent(entry, engine.actors.require(actor(parents.get(i) - 1)));
          }
        }
      }
    } catch (IllegalStateException | IllegalArgumentException e) {
      // No frame has been sent meanwhile, so no peer hears of them.
      spawned.forEach(entry -> engine.authority.despawn(entry.actor()));
      throw new SaveException("cannot spawn the loaded actors: " + e.getMessage(), e);
    }
    // Now, or a component that the game replaces before the next frame would stay as a plain child.
    for (Entry entry : spawned) {
      if (entry.parent() == null) {
        engine.components.update(entry);
      }
    }
  }

  private Object actor(int index) {
    return Objects.requireNonNull(byIndex.get(index));
  }

  private static SaveException cannotSet(Slot slot, int index, Exception cause) {
    return new SaveException(
        "cannot set " + slot.field.path + " of actor " + (index + 1) + ": " + cause, cause);
  }
}
