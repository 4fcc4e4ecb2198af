package dev.statecast.processor.model;

import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Entity;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A whole schema.
 *
 * @param classes by class number
 * @param events by event number
 * @param listing what no class's own code says: the classes without any, and namesakes' names
 * @param lock what the lock file should hold, or null without one
 */
public record SchemaModel(
    SchemaName name,
    SortedMap<Integer, Summary> classes,
    SortedMap<Integer, Summary> events,
    Description description,
    List<Declaration> listing,
    @Nullable Description lock) {
  /** Those that have a state and a replicator, by class number. */
  public SortedMap<Integer, Summary> classesWithCode() {
    SortedMap<Integer, Summary> some = new TreeMap<>(classes);
    some.values().removeIf(each -> !each.hasCode());
    return some;
  }

  public boolean hasPredictedMethod() {
    return description.declarations().stream().anyMatch(Declaration::runsInSteps);
  }

  /** Whether a class has a fixed NetId, its own or an ancestor's. */
  public boolean isFixed(Declaration layer) {
    String superclass = layer.superclass();
    return layer.netId() != 0
        || (superclass != null && isFixed(description.require(Declaration.Kind.CLASS, superclass)));
  }

  /** The numbers that a lock keeps for removed declarations of one kind. */
  public List<Integer> reserved(Declaration.Kind kind) {
    return lock == null ? List.of() : removed(lock.numbered(kind));
  }

  /** The numbers that a lock keeps for a declaration's removed members. */
  public List<Integer> reserved(Declaration owner) {
    return lock == null ? List.of() : removed(lock.require(owner.kind(), owner.name()).members());
  }

  private static List<Integer> removed(List<? extends Entity> entities) {
    return entities.stream().filter(Entity::isRemoved).map(Entity::number).toList();
  }
}
