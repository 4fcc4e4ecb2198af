package dev.statecast.internal.save;

import dev.statecast.internal.schema.Entity;
import dev.statecast.internal.schema.Namesakes;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Pairs what a save names with what today's schema names, following renames. */
final class Renames {
  /** The index of what has no counterpart. */
  static final int NONE = -1;

  private final List<? extends Entity> saved;
  private final Map<String, Integer> savedByName;
  private final int[] matches;
  private final BitSet taken = new BitSet();

  private Renames(List<? extends Entity> saved) {
    this.saved = saved;
    savedByName = indexes(saved);
    matches = new int[saved.size()];
    Arrays.fill(matches, NONE);
  }

  /**
   * For each saved entity, the index of today's. A rename counts before a plain name, since a name
   * that was given up may have gone to something new.
   */
  static int[] match(List<? extends Entity> saved, List<? extends Entity> today) {
    Renames renames = new Renames(saved);
    renames.pairBySource(today);
    for (int i = 0; i < today.size(); i++) {
      renames.pairIfRenamedBeforeSave(today.get(i), i);
    }
    for (int i = 0; i < today.size(); i++) {
      renames.pair(renames.latestOf(today.get(i).formerNames()), i);
    }
    for (int i = 0; i < today.size(); i++) {
      renames.pair(renames.unpaired(today.get(i).name()), i);
    }
    // A class that was saved beside a namesake may give its simple name as the former one.
    for (int i = 0; i < saved.size(); i++) {
      String simple = Namesakes.simpleName(saved.get(i).name());
      if (renames.matches[i] == NONE && saved.get(i).source() != null) {
        renames.pair(i, onlyOnceCalled(simple, today));
      }
    }
    // The save may come from a newer build.
    Map<String, Integer> todayByName = indexes(today);
    for (int i = 0; i < saved.size(); i++) {
      for (String name : saved.get(i).formerNames()) {
        renames.pair(i, todayByName.getOrDefault(name, NONE));
      }
    }
    return renames.matches;
  }

  /** The index of the first entity with a name, or else of one that once had it. */
  static int find(String name, List<? extends Entity> today) {
    int found = NONE;
    for (int i = 0; i < today.size(); i++) {
      if (today.get(i).name().equals(name)) {
        return i;
      } else if (today.get(i).formerNames().contains(name)) {
        found = i;
      }
    }
    return found;
  }

  private static Map<String, Integer> indexes(List<? extends Entity> entities) {
    Map<String, Integer> byName = new HashMap<>();
    for (int i = 0; i < entities.size(); i++) {
      byName.put(entities.get(i).name(), i);
    }
    return byName;
  }

  /** The index of the only entity that once had this name. */
  static int onlyOnceCalled(String name, List<? extends Entity> today) {
    Entity found = Namesakes.only(today, each -> each.formerNames().contains(name));
    return found == null ? NONE : today.indexOf(found);
  }

  /**
   * Pairs the classes whose Java class is the same, whatever namesakes have done to their names. A
   * rename that the save does not know of counts first, as the Java name may have been given anew.
   */
  private void pairBySource(List<? extends Entity> today) {
    if (saved.stream().allMatch(each -> each.source() == null)) {
      return;
    }
    Set<String> givenUp = new HashSet<>();
    today.forEach(each -> givenUp.addAll(each.formerNames()));
    saved.forEach(each -> each.formerNames().forEach(givenUp::remove));
    Namesakes<Entity> then = new Namesakes<>(saved);
    Namesakes<Entity> now = new Namesakes<>(today);
    Map<String, Integer> todayByName = indexes(today);
    for (int i = 0; i < saved.size(); i++) {
      Entity old = saved.get(i);
      Entity same = now.withSourceOf(old);
      if (same != null && (then.of(old.name()).size() > 1 || !givenUp.contains(old.name()))) {
        pair(i, todayByName.getOrDefault(same.name(), NONE));
      }
    }
  }

  private void pairIfRenamedBeforeSave(Entity entity, int index) {
    int same = unpaired(entity.name());
    if (same != NONE
        && !entity.formerNames().isEmpty()
        && saved.get(same).formerNames().containsAll(entity.formerNames())) {
      pair(same, index);
    }
  }

  /** Of several earlier names in one save, the one with the longest past is the latest. */
  private int latestOf(List<String> formerNames) {
    int best = NONE;
    for (String name : formerNames) {
      int at = unpaired(name);
      if (at != NONE && (best == NONE || past(at) > past(best))) {
        best = at;
      }
    }
    return best;
  }

  private int past(int savedIndex) {
    return saved.get(savedIndex).formerNames().size();
  }

  private int unpaired(String name) {
    int index = savedByName.getOrDefault(name, NONE);
    return index == NONE || matches[index] != NONE ? NONE : index;
  }

  private void pair(int savedIndex, int todayIndex) {
    if (savedIndex != NONE
        && todayIndex != NONE
        && matches[savedIndex] == NONE
        && !taken.get(todayIndex)) {
      matches[savedIndex] = todayIndex;
      taken.set(todayIndex);
    }
  }
}
