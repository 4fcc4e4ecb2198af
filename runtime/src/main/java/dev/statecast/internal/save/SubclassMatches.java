package dev.statecast.internal.save;

import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the classes of a saved struct's family with today's. A class is found wherever it is now,
 * so the game may add and remove classes above it.
 */
final class SubclassMatches {
  /**
   * A class of a family.
   *
   * @param choice its case in its parent's union; null for the root
   */
  record Level(Layout layout, @Nullable Level parent, @Nullable Field choice) {}

  final Level todaysRoot;

  private final Map<Layout, Level> bySavedLayout = new HashMap<>();

  SubclassMatches(Layout saved, Layout today) {
    List<Level> free = levelsOf(today);
    todaysRoot = free.get(0);
    Map<String, Level> byClass = new HashMap<>();
    free.forEach(level -> byClass.put(Member.classOf(level.layout.name), level));
    List<Level> unpaired = new ArrayList<>();
    for (Level level : levelsOf(saved)) {
      Level same = byClass.remove(Member.classOf(level.layout.name));
      if (same != null) {
        bySavedLayout.put(level.layout, same);
      } else if (level.choice != null) {
        unpaired.add(level);
      }
    }
    free.removeIf(
        level -> level.choice == null || !byClass.containsKey(Member.classOf(level.layout.name)));
    int[] matches = Renames.match(casesOf(unpaired), casesOf(free));
    for (int i = 0; i < matches.length; i++) {
      if (matches[i] != Renames.NONE) {
        bySavedLayout.put(unpaired.get(i).layout, free.get(matches[i]));
      }
    }
  }

  /** Today's class for the row of a saved one, or null. */
  @Nullable Level of(Rows saved) {
    return bySavedLayout.get(saved.layout);
  }

  /** The root, and then every class below it. A save's description may hold a cycle. */
  private static List<Level> levelsOf(Layout root) {
    List<Level> levels = new ArrayList<>(List.of(new Level(root, null, null)));
    Set<Layout> seen = new HashSet<>(List.of(root));
    for (int i = 0; i < levels.size(); i++) {
      Field subclass = levels.get(i).layout.subclass;
      if (subclass != null && seen.add(Conversion.inside(subclass))) {
        for (Field choice : Conversion.inside(subclass).fields) {
          if (choice.type.kind() == WireType.Kind.STRUCT && seen.add(Conversion.inside(choice))) {
            levels.add(new Level(Conversion.inside(choice), levels.get(i), choice));
          }
        }
      }
    }
    return levels;
  }

  private static List<Member> casesOf(List<Level> levels) {
    return levels.stream()
        .map(level -> Objects.requireNonNull(level.choice).member)
        .collect(Collectors.toList());
  }
}
