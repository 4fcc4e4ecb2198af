package dev.statecast.internal.schema;

import static dev.statecast.internal.schema.DescriptionException.atLine;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A lock file: a line with the format's version, then a description that also has removed entries.
 *
 * <p>Classes are sorted by name. Each value type stays below the class that first held it, so that
 * branches which add to different classes change different parts of the file.
 *
 * @param homes for the name of a value type, the name of the declaration that it stands below
 */
public record LockFile(Description entries, Map<String, String> homes) {
  public static final int VERSION = 1;
  public static final LockFile EMPTY = new LockFile(new Description(List.of()), Map.of());

  /** A larger file is not a lock. */
  private static final int MAX_BYTES = 16 << 20;

  private static final String MAGIC = "statecast-lock";
  private static final String HEAD =
      "# The numbers of a Statecast schema. Commit this file; -Astatecast.lockMode=update writes it.\n";

  /** Keeps a new last class apart from a new line of the class before it, for a merge. */
  private static final String FOOT = "# End of the lock.\n";

  private static final Pattern VERSION_LINE = Pattern.compile(MAGIC + " (\\S+)");
  private static final Pattern CONFLICT_MARKER = Pattern.compile("(<{7}|={7}|>{7}|\\|{7}).*");

  /** Throws {@link DescriptionException} if the file is not a lock. */
  public static LockFile read(Path path) throws IOException {
    if (Files.size(path) > MAX_BYTES) {
      throw new DescriptionException("it has more than " + MAX_BYTES + " bytes");
    }
    try {
      return parse(
          StandardCharsets.UTF_8
              .newDecoder()
              .decode(ByteBuffer.wrap(Files.readAllBytes(path)))
              .toString());
    } catch (CharacterCodingException e) {
      throw new DescriptionException("it is not UTF-8 text; save it as UTF-8");
    }
  }

  /** Reads a lock as editors and merges leave it, or throws {@link DescriptionException}. */
  public static LockFile parse(String text) {
    List<String> lines = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    boolean versioned = false;
    for (String raw : text.replace("\uFEFF", "").split("\r\n|\r|\n", -1)) {
      String line = raw.replaceAll("\\h+", " ").trim();
      Matcher version = VERSION_LINE.matcher(line);
      if (CONFLICT_MARKER.matcher(line).matches()) {
        throw atLine(
            lines.size() + 1,
            "a merge conflict is unresolved; keep the lines of both sides and delete the markers");
      } else if (version.matches() && !String.valueOf(VERSION).equals(version.group(1))) {
        throw atLine(
            lines.size() + 1,
            "this Statecast reads version "
                + VERSION
                + " of the format, not "
                + DescriptionException.quote(line)
                + "; upgrade Statecast");
      }
      versioned |= version.matches();
      // Two branches may have added the very same line, in different places.
      lines.add(version.matches() || !seen.add(line) ? "" : line);
    }
    if (!versioned) {
      throw atLine(1, "expected \"" + MAGIC + " " + VERSION + "\", with which a lock file starts");
    }
    List<Declaration> inFileOrder = declarationsIn(lines);
    Description entries = new Description(inFileOrder);
    Soundness.check(entries);
    return new LockFile(entries, homesIn(inFileOrder));
  }

  private static List<Declaration> declarationsIn(List<String> lines) {
    try {
      return DescriptionParser.parse(String.join("\n", lines));
    } catch (DescriptionException.Clash clash) {
      throw new DescriptionException(
          clash.getMessage()
              + "; if a merge left both, delete the one that was never released"
              + " (a class with its members), and update the lock");
    }
  }

  private static Map<String, String> homesIn(List<Declaration> inFileOrder) {
    Map<String, String> homes = new HashMap<>();
    String home = "";
    for (Declaration declaration : inFileOrder) {
      if (declaration.kind().isNumbered()) {
        home = declaration.name();
      } else {
        homes.put(declaration.name(), home);
      }
    }
    return homes;
  }

  @Override
  public String toString() {
    Map<String, Set<String>> held = new LinkedHashMap<>();
    for (Declaration declaration : entries.declarations()) {
      if (declaration.kind().isNumbered()) {
        held.put(declaration.name(), entries.valueTypesOf(declaration).keySet());
      }
    }
    StringBuilder text = new StringBuilder(MAGIC + " " + VERSION + "\n" + HEAD + "\n");
    Set<String> written = new HashSet<>();
    held.forEach(
        (holder, types) -> {
          text.append(entries.find(holder)).append('\n');
          for (String type : types) {
            String home = homes.getOrDefault(type, "");
            boolean staysHome = held.getOrDefault(home, Set.of()).contains(type);
            if ((!staysHome || home.equals(holder)) && written.add(type)) {
              text.append(entries.find(type)).append('\n');
            }
          }
        });
    return text.append(FOOT).toString();
  }
}
