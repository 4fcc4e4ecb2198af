package dev.statecast.processor.typescript;

import java.util.List;
import java.util.stream.Collectors;

/** The pieces of syntax that all of the writers need. Each block ends with its line's end. */
final class Text {
  private Text() {}

  /** A name from a description, which has no quote or backslash, as a string literal. */
  static String quote(String name) {
    return '"' + name + '"';
  }

  /** Blocks between two brackets, one to a line and indented. With none it is one line. */
  static String enclose(String opening, List<String> blocks, String closing) {
    return blocks.isEmpty()
        ? opening + closing + "\n"
        : opening + "\n" + indent(String.join("", blocks)) + closing + "\n";
  }

  private static String indent(String text) {
    return text.lines()
        .map(line -> line.isEmpty() ? "\n" : "  " + line + "\n")
        .collect(Collectors.joining());
  }
}
