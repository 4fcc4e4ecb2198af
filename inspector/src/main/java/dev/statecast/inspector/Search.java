package dev.statecast.inspector;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Words that must all be in a row's text, in any order and letter case. A number must be there
 * whole, so that "room 7" does not find room 70, and a room's or a cell's stays in its place.
 */
final class Search {
  private static final Pattern SPACE = Pattern.compile("[\\s\\h]+");

  /** As in "Hen, NetId 7" on the page, and "Hen with NetId 7" in the world's errors. */
  private static final Pattern NET_ID = Pattern.compile("(,| with)? ?netid (?=[0-9])");

  /** "room 7" and "(7, 2)" are one word each, or they would find any cell with those digits. */
  private static final Pattern WORD = Pattern.compile("room [0-9]+(?!\\S)|\\(-?[0-9]+, \\S+|\\S+");

  private static final Pattern NUMBER = Pattern.compile("(#|room )?([0-9]+)");

  private final String text;
  private final List<Predicate<String>> words;

  Search(String typed) {
    text = typed;
    String plain = SPACE.matcher(typed.toLowerCase(Locale.ROOT)).replaceAll(" ");
    words =
        WORD.matcher(NET_ID.matcher(plain).replaceAll(" #"))
            .results()
            .map(found -> word(found.group()))
            .toList();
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
    Matcher number = NUMBER.matcher(word);
    if (!number.matches()) {
      return row -> row.contains(word);
    }
    String digits = number.group(2);
    String before = number.group(1) == null ? "(?<![0-9])" : number.group(1).replace(" ", "\\W*");
    Predicate<String> isWhole = Pattern.compile(before + digits + "(?![0-9])").asPredicate();
    return row -> row.contains(digits) && isWhole.test(row);
  }
}
