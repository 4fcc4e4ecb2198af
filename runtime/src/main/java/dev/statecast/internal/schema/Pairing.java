package dev.statecast.internal.schema;

import dev.statecast.internal.schema.Change.Effect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Pairs the entities of one sequence of numbers, and reports which came, went or changed name. */
final class Pairing {
  /** An entity in both descriptions. */
  record Pair<T>(T before, T after) {}

  /** Hears of a change to an entity. */
  interface Report {
    void add(Effect effect, String name, String what);
  }

  private Pairing() {}

  /** The pairs that are in use in the later description, in the order of their numbers. */
  static <T extends Entity> List<Pair<T>> of(List<T> before, List<T> after, Report report) {
    Map<Integer, T> unpaired = new TreeMap<>();
    Map<String, T> earlierNames = new HashMap<>();
    for (T old : before) {
      unpaired.put(old.number(), old);
      old.formerNames().forEach(name -> earlierNames.putIfAbsent(name, old));
      earlierNames.put(old.name(), old);
    }
    List<Pair<T>> pairs = new ArrayList<>();
    for (T now : after) {
      T old = unpaired.remove(now.number());
      if (now.isRemoved()) {
        if (old != null && !old.isRemoved()) {
          report.add(Effect.SAFE, old.name(), "was removed");
        }
      } else if (old == null) {
        reportNew(now, earlierNames, report);
      } else if (!old.sharesNameWith(now)) {
        report.add(
            Effect.INCOMPATIBLE,
            now.name(),
            "has the number " + now.number() + ", which was " + old.name() + "'s");
      } else {
        reportKept(old, now, earlierNames, report);
        pairs.add(new Pair<>(old, now));
      }
    }
    for (T old : unpaired.values()) {
      report.add(
          Effect.BREAKING,
          old.name(),
          "is gone, and its number " + old.number() + " is not reserved");
    }
    return pairs;
  }

  private static void reportNew(
      Entity now, Map<String, ? extends Entity> earlierNames, Report report) {
    for (String name : now.allNames()) {
      Entity holder = earlierNames.get(name);
      if (holder != null) {
        reportTaken(now, name, holder, report);
        return;
      }
    }
    report.add(Effect.SAFE, now.name(), "was added");
  }

  private static void reportKept(
      Entity old, Entity now, Map<String, ? extends Entity> earlierNames, Report report) {
    if (old.isRemoved()) {
      report.add(Effect.SAFE, now.name(), "was brought back");
    }
    if (!old.name().equals(now.name())) {
      Entity holder = earlierNames.get(now.name());
      if (holder == null || holder.number() == now.number()) {
        report.add(Effect.SAFE, now.name(), "was renamed from " + old.name());
      } else {
        reportTaken(now, now.name(), holder, report);
      }
    }
    for (String name : now.formerNames()) {
      Entity holder = earlierNames.get(name);
      // A rename that is declared too late. The builds that knew the old name are now refused.
      if (holder != null && holder.number() != now.number() && !old.allNames().contains(name)) {
        report.add(Effect.BREAKING, now.name(), taken(now, name, holder));
      }
    }
  }

  /** Old data is matched by name, so a name may never come to mean something else. */
  private static void reportTaken(Entity now, String name, Entity holder, Report report) {
    report.add(Effect.INCOMPATIBLE, now.name(), taken(now, name, holder));
  }

  private static String taken(Entity now, String name, Entity holder) {
    return "has the number " + now.number() + ", but the name " + name + " had " + holder.number();
  }
}
