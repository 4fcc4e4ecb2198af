package dev.statecast.processor.lock;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Entity;
import dev.statecast.processor.model.Numbering;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * One sequence of numbers, such as a class's properties: which of a lock's entries each name is.
 */
final class Sequence<T extends Entity> {
  private final Map<String, T> predecessors = new HashMap<>();
  private final List<T> unclaimed;
  private final List<? extends Entity> current;
  private final int highest;

  Sequence(List<T> locked, List<? extends Entity> current, Comparator<String> order) {
    this.current = current.stream().sorted(Comparator.comparing(Entity::name, order)).toList();
    unclaimed = new ArrayList<>(locked);
    highest = locked.stream().mapToInt(Entity::number).max().orElse(0);
    claim((old, now) -> !old.isRemoved() && old.name().equals(now.name()));
    claim((old, now) -> !old.isRemoved() && now.formerNames().contains(old.name()));
    claim((old, now) -> old.name().equals(now.name()));
    claim(Entity::sharesNameWith);
  }

  @Nullable T predecessor(String name) {
    return predecessors.get(name);
  }

  /** The locked numbers, and for the new names, in their order, numbers that were never used. */
  Map<String, Integer> numbers() {
    Map<String, Integer> numbers = new HashMap<>();
    int last = highest;
    for (Entity each : current) {
      T old = predecessors.get(each.name());
      if (old == null) {
        last = Numbering.after(last);
      }
      numbers.put(each.name(), old == null ? last : old.number());
    }
    return numbers;
  }

  /** An entity's attributes, with every name that its predecessor has had. */
  static Attributes remembering(Entity now, @Nullable Entity old) {
    Set<String> names = old == null ? new HashSet<>() : old.allNames();
    names.remove(now.name());
    return now.attributes().withFormerNames(names);
  }

  private void claim(BiPredicate<Entity, Entity> isSame) {
    for (Entity now : current) {
      for (int i = 0; i < unclaimed.size() && !predecessors.containsKey(now.name()); i++) {
        if (isSame.test(unclaimed.get(i), now)) {
          predecessors.put(now.name(), unclaimed.remove(i));
        }
      }
    }
  }
}
