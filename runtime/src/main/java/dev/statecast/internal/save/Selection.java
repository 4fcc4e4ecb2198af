package dev.statecast.internal.save;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.SchemaModel;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.world.Entry;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The actors that go into one save, each parent before its children, numbered from 1. */
final class Selection implements Handles {
  /** Not their entries, which writing would have to fetch from memory again. */
  final List<Object> actors;

  /** Each class that has an actor here, once. */
  final List<ClassModel> classes = new ArrayList<>();

  private final SchemaModel schema;
  private final boolean[] hasClass;
  private final IntList classIndexes = new IntList();
  private final IntList parents = new IntList();
  private final Function<Object, @Nullable Handle> outside;
  private final IdentityHashMap<Object, Handle> handles = new IdentityHashMap<>();

  /**
   * @param outside stands in for a reference to any other actor
   */
  Selection(SchemaModel schema, int expectedSize, Function<Object, @Nullable Handle> outside) {
    this.outside = outside;
    this.schema = schema;
    actors = new ArrayList<>(expectedSize);
    hasClass = new boolean[schema.classes.size()];
  }

  /** Adds an actor and its descendants. */
  Selection addFamily(Entry root) {
    add(root, 0);
    if (!root.savedChildren().isEmpty()) {
      addDescendants(root, actors.size());
    }
    return this;
  }

  private void addDescendants(Entry root, int rootNumber) {
    List<Entry> family = new ArrayList<>(List.of(root));
    for (int i = 0; i < family.size(); i++) {
      for (Entry child : family.get(i).savedChildren()) {
        family.add(child);
        add(child, rootNumber + i);
      }
    }
  }

  ClassModel model(int index) {
    return schema.classes.get(classIndexes.get(index));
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
        handles.put(actors.get(i), ofNetId(i + 1));
      }
    }
    Handle handle = handles.get(actor);
    return handle != null ? handle : outside.apply(actor);
  }

  private void add(Entry entry, int parent) {
    actors.add(entry.actor());
    classIndexes.add(entry.model().index);
    parents.add(parent);
    if (!hasClass[entry.model().index]) {
      hasClass[entry.model().index] = true;
      classes.add(entry.model());
    }
  }
}
