package dev.statecast.tests.docs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A code block of a Markdown page. Indentation and blank lines do not count, and a line that holds
 * only {@code // ...} stands for any lines.
 */
record Excerpt(int line, List<List<String>> runs) {
  private static final String GAP = "// ...";

  /** The language is a pattern of the word after the fence. */
  static List<Excerpt> allIn(String markdown, String language) {
    List<Excerpt> excerpts = new ArrayList<>();
    List<String> lines = markdown.lines().map(String::strip).toList();
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).matches("(?i)(```+|~~~+)\\s*(" + language + ")\\b.*")) {
        Excerpt excerpt = new Excerpt(i + 1, new ArrayList<>(List.of(new ArrayList<>())));
        while (++i < lines.size() && !lines.get(i).matches("```+|~~~+")) {
          excerpt.add(lines.get(i));
        }
        excerpts.add(excerpt);
      }
    }
    return excerpts;
  }

  boolean isIn(String source) {
    List<String> rest = source.lines().map(String::strip).filter(text -> !text.isEmpty()).toList();
    for (List<String> run : runs) {
      int start = Collections.indexOfSubList(rest, run);
      if (start < 0) {
        return false;
      }
      rest = rest.subList(start + run.size(), rest.size());
    }
    return true;
  }

  private void add(String text) {
    if (text.equals(GAP)) {
      runs.add(new ArrayList<>());
    } else if (!text.isEmpty()) {
      runs.get(runs.size() - 1).add(text);
    }
  }
}
