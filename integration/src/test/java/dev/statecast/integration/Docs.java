package dev.statecast.integration;

import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The build fragments that the documentation prints. */
final class Docs {
  private Docs() {}

  /** A page's first fenced block of a language that has a word. */
  static String fragment(String page, String language, String word) throws IOException {
    Matcher block =
        Pattern.compile("```" + language + "\\R(.*?)```", Pattern.DOTALL)
            .matcher(Files.readString(Jars.ROOT.resolve(page)));
    return block
        .results()
        .map(each -> each.group(1))
        .filter(text -> text.contains(word))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no block of " + language + " has " + word));
  }
}
