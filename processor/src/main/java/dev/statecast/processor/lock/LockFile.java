package dev.statecast.processor.lock;

import static dev.statecast.internal.schema.DescriptionException.atLine;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Change;
import dev.statecast.internal.schema.Comparison;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.DescriptionException;
import dev.statecast.internal.schema.DescriptionParser;
import dev.statecast.internal.schema.Entity;
import dev.statecast.internal.schema.SchemaValidator;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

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

  private static final String HEAD =
      "# The numbers of a Statecast schema. Commit this file; -Astatecast.lockMode=update writes it.\n";

  /** Keeps a new last class apart from a new line of the class before it, for a merge. */
  private static final String FOOT = "# End of the lock.\n";

  /** The values that each attribute may have. A mistyped one would pass for a change. */
  private static final Map<String, String> ATTRIBUTES =
      Map.ofEntries(
          Map.entry(Attributes.ANYONE, "true"),
          Map.entry(Attributes.CLASS, ".+"),
          Map.entry(Attributes.COMPONENT, "true"),
          Map.entry(Attributes.CONDITION, ".+"),
          Map.entry(Attributes.EXTENDS, ".+"),
          Map.entry(Attributes.FORMERLY, ".+"),
          Map.entry(Attributes.NET_ID, ".+"),
          Map.entry(Attributes.PARAMETER, ".+"),
          Map.entry(Attributes.PRECISION, ".+"),
          Map.entry(Attributes.RELIABLE, "false"),
          Map.entry(Attributes.REMOVED, "true"),
          Map.entry(Attributes.SAVE, "false"),
          Map.entry(Attributes.SOURCE, ".+"),
          Map.entry(Attributes.TO, "AUTHORITY|OWNER|OBSERVERS|STEP"));

  /** Throws {@link DescriptionException} if the file is not a lock. */
  public static LockFile read(Path path) throws IOException {
    if (Files.size(path) > MAX_BYTES) {
      throw new DescriptionException("it has more than " + MAX_BYTES + " bytes");
    }
    String text = new String(Files.readAllBytes(path), StandardCharsets.UTF_8);
    int undecoded = text.indexOf('\uFFFD');
    if (undecoded >= 0) {
      throw atLine(
          DescriptionParser.LINE_END.split(text.substring(0, undecoded), -1).length,
          "it is not UTF-8 text; save it as UTF-8");
    }
    return parse(text);
  }

  /** Throws {@link DescriptionException} with the line at fault if the text is not a lock. */
  public static LockFile parse(String text) {
    LockLines lines = new LockLines(text);
    List<Declaration> inFileOrder = declarationsIn(lines.description());
    for (Declaration each : inFileOrder) {
      checkAttributes(each, each.name(), lines);
      each.members()
          .forEach(member -> checkAttributes(member, each.name() + "." + member.name(), lines));
    }
    Description entries = new Description(inFileOrder);
    SchemaValidator.check(entries, lines::locate);
    return new LockFile(entries, homesIn(inFileOrder));
  }

  /** Every change from this lock's entries to later ones. */
  List<Change> changesTo(Description later) {
    Set<Change> all = new LinkedHashSet<>();
    Comparison.run(entries, later, all::add);
    all.addAll(MovedProperties.thatReveal(entries, later));
    all.addAll(MovedParameters.thatMove(entries, later));
    return List.copyOf(all);
  }

  private static void checkAttributes(Entity entity, String subject, LockLines lines) {
    for (Map.Entry<String, String> each : entity.attributes().values().entrySet()) {
      String allowed = ATTRIBUTES.get(each.getKey());
      if (allowed == null || !each.getValue().matches(allowed)) {
        throw lines.locate(
            subject,
            new DescriptionException(
                DescriptionException.quote(each.getKey() + "=" + each.getValue())
                    + (allowed == null
                        ? " is not an attribute"
                        : " must be " + allowed + ", or left out")));
      }
    }
  }

  private static List<Declaration> declarationsIn(String lines) {
    try {
      return DescriptionParser.parse(lines);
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
    StringBuilder text = new StringBuilder(LockLines.VERSION_LINE + "\n" + HEAD + "\n");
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
