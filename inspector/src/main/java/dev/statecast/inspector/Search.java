package dev.statecast.inspector;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Words that must all be in a row's text, in any order and letter case. A number must be there
 * whole, so that "room 7" does not find room 70.
 */
final class Search {
  private static final Pattern SPACE = Pattern.compile("[\\s\\h]+");

  /** As in "Hen, NetId 7" on the page, and "Hen with NetId 7" in the world's errors. */
  private static final Pattern NET_ID = Pattern.compile("(,| with)? ?netid (?=[0-9])");

  private static final Pattern NUMBER = Pattern.compile("#?[0-9]+");

  private final String text;
  private final List<Predicate<String>> words;

  Search(String typed) {
    text = typed;
    String plain = SPACE.matcher(typed.toLowerCase(Locale.ROOT)).replaceAll(" ");
    words = SPACE.splitAsStream(NET_ID.matcher(plain).replaceAll(" #")).map(Search::word).toList();
  }

  boolean isEmpty() {
    return text.isEmpty();
  }

  boolean isExactly(String name) {
    return text.equalsIgnoreCase(name);
  }

  boolean matches(String rowText) {
    String lower = rowText.toLowerCase(Locale.ROOT);
    return words.stream().allMatch(word -> word.test(lower));
  }

  private static Predicate<String> word(String word) {
    if (!NUMBER.matcher(word).matches()) {
      return row -> row.contains(word);
    }
    Predicate<String> isWhole =
        Pattern.compile((word.startsWith("#") ? "" : "(?<![0-9])") + word + "(?![0-9])")
            .asPredicate();
    return row -> row.contains(word) && isWhole.test(row);
  }
}
