package dev.statecast.processor.lock;

import static dev.statecast.internal.schema.DescriptionException.atLine;
import static dev.statecast.internal.schema.DescriptionException.quote;

import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.DescriptionException;
import dev.statecast.internal.schema.DescriptionParser;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A lock's text as editors, people and merges leave it, brought into a description's form. */
final class LockLines {
  static final String VERSION_LINE = "statecast-lock " + LockFile.VERSION;

  private static final Pattern ANY_VERSION = Pattern.compile("statecast-lock \\S+");
  private static final Pattern CONFLICT_MARKER = Pattern.compile("(<{7}|={7}|>{7}|\\|{7}).*");
  private static final Pattern SUBJECT =
      Pattern.compile(
          Arrays.stream(Declaration.Kind.values())
              .map(Declaration.Kind::word)
              .collect(Collectors.joining("|", "(?:(?:", ") )?([^ =]+)(=?)")));

  private final List<String> lines = new ArrayList<>();
  private final Map<String, Integer> numbersBySubject = new HashMap<>();

  LockLines(String text) {
    Set<String> seen = new HashSet<>();
    for (String raw : DescriptionParser.LINE_END.split(text.replace("\uFEFF", ""), -1)) {
      String line = tidy(raw.replaceAll("\\h+", " ").replaceFirst("#.*", "").trim());
      // Two branches may have added the very same line, in different places.
      lines.add(seen.add(line) && !line.equals(VERSION_LINE) ? line : "");
    }
    if (!seen.contains(VERSION_LINE)) {
      throw atLine(1, "expected \"" + VERSION_LINE + "\", with which a lock file starts");
    }
  }

  /** With as many lines as the file. */
  String description() {
    return String.join("\n", lines);
  }

  /** The problem, on the line of {@code Hero} or {@code Hero.gold}. */
  DescriptionException locate(String subject, DescriptionException problem) {
    return atLine(numbersBySubject.getOrDefault(subject, 1), String.valueOf(problem.getMessage()));
  }

  private String tidy(String line) {
    int number = lines.size() + 1;
    if (CONFLICT_MARKER.matcher(line).matches()) {
      throw atLine(
          number,
          "a merge conflict is unresolved; keep the lines of both sides and delete the markers");
    } else if (ANY_VERSION.matcher(line).matches() && !line.equals(VERSION_LINE)) {
      throw atLine(
          number,
          "this Statecast reads version "
              + LockFile.VERSION
              + " of the format, not "
              + quote(line)
              + "; upgrade Statecast");
    }
    String tight = line.replaceAll(" ?([=,<]) ?| (>)", "$1$2");
    Matcher subject = SUBJECT.matcher(tight);
    if (!subject.lookingAt()) {
      return tight;
    }
    numbersBySubject.putIfAbsent(subject.group(1), number);
    return subject.group(2).isEmpty()
        ? tight
        : tight.substring(0, subject.end(1)) + " = " + tight.substring(subject.end());
  }
}
