package dev.statecast.processor.typescript;

import dev.statecast.processor.model.Words;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives Java types the names that they have in the one scope of a TypeScript module. */
final class TypeNames {
  private TypeNames() {}

  /**
   * Each type goes by its simple name. Namesakes get as much of what encloses them as tells them
   * apart, as in {@code Wand_Charge}.
   *
   * @param types qualified names, with a generic one's arguments as in a description
   * @param favoured those that keep their simple name beside a namesake
   */
  static Map<String, String> of(Collection<String> types, Set<String> favoured, Scope scope) {
    Map<String, String> names = new HashMap<>();
    Set<String> unnamed = new TreeSet<>(types);
    for (int depth = 1; !unnamed.isEmpty(); depth++) {
      Map<String, Integer> counts = new HashMap<>();
      for (String type : unnamed) {
        counts.merge(nameOf(type, depth), 1, Integer::sum);
      }
      for (String type : List.copyOf(unnamed)) {
        String name = nameOf(type, depth);
        boolean isLongest = name.equals(nameOf(type, depth + 1));
        if (counts.getOrDefault(name, 0) == 1 || favoured.contains(type) || isLongest) {
          names.put(type, scope.claim(name));
          unnamed.remove(type);
        }
      }
    }
    return names;
  }

  /** {@code game.Range(java.lang.Float)} gives {@code RangeFloat}, and then {@code game_Range…}. */
  private static String nameOf(String type, int depth) {
    String[] halves = type.split("(?=[(+])", 2);
    List<String> path = Arrays.asList(halves[0].split("\\.", -1));
    String arguments = halves.length == 1 ? "" : Words.unqualified(halves[1]);
    return String.join("_", path.subList(Math.max(0, path.size() - depth), path.size()))
        + Stream.of(arguments.replace("[]", ";Array").split("[()+;?.\\-]", -1))
            .filter(word -> !word.isEmpty())
            .map(Words::capitalize)
            .collect(Collectors.joining());
  }
}
