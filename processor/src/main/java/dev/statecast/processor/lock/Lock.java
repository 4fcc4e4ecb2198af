package dev.statecast.processor.lock;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Change;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.DescriptionException;
import dev.statecast.processor.check.Findings;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** The lock file of one compilation. */
public final class Lock {
  private static final int MAX_LINES_SHOWN = 40;

  private final LockOptions options;
  private final Path path;
  private final boolean exists;
  private final LockFile file;
  private final LockedNumbering numbering;

  private Lock(LockOptions options) throws IOException {
    this.options = options;
    path = Path.of(options.path()).toAbsolutePath();
    exists = Files.exists(path);
    file = exists ? LockFile.read(path) : LockFile.EMPTY;
    numbering = new LockedNumbering(file.entries());
  }

  /** Null if the file cannot be used, which is reported. */
  public static @Nullable Lock open(LockOptions options, Findings findings) {
    try {
      return new Lock(options);
    } catch (DescriptionException | InvalidPathException e) {
      findings.add(null, Problem.INVALID_LOCK, options.path(), String.valueOf(e.getMessage()));
    } catch (IOException e) {
      findings.add(null, Problem.INVALID_LOCK, options.path(), e);
    }
    return null;
  }

  public LockedNumbering numbering() {
    return numbering;
  }

  /** What the file should hold for a schema. */
  public Description entriesFor(Description schema) {
    return NextEntries.of(file.entries(), schema);
  }

  /**
   * Throws if a class that was not compiled again has other numbers than the lock now gives it.
   *
   * @param foreign the names of the declarations that other modules have numbered
   */
  public void requireCurrentNumbers(Description schema, Set<String> foreign) {
    Succession succession = new Succession(file.entries(), schema.declarations());
    for (Declaration each : schema.declarations()) {
      // The JDK's types have fixed numbers.
      if (!foreign.contains(each.name())
          && !each.name().startsWith("java.")
          && !succession.memberNumbers(each).equals(LockedNumbering.numbersOf(each))) {
        throw new Mistake(
            Problem.STALE_BUILD,
            each.name() + " was compiled with other numbers than the lock file's");
      }
    }
  }

  /** Reports each earlier name in the schema that the file does not know; true if there is none. */
  public boolean knowsFormerNames(
      Description schema,
      Set<String> foreign,
      Function<Change, Element> culprits,
      Findings findings) {
    List<Change> unknown = refused(UnknownRenames.in(schema, file.entries(), foreign));
    for (Change each : unknown) {
      findings.add(
          culprits.apply(each),
          Problem.UNKNOWN_FORMER_NAME,
          each.subject(),
          each.what(),
          each.subject());
    }
    return unknown.isEmpty();
  }

  /**
   * Reports what breaks or is stale; or, if asked to and nothing breaks, updates the file.
   *
   * @param parameters for a member such as {@code Hero$pay.arg1}, its parameter's name if known
   */
  public void settle(
      Description unnamed,
      Map<String, String> parameters,
      Function<Change, Element> culprits,
      Findings findings) {
    Description entries = ParameterNames.add(unnamed, file.entries(), parameters);
    List<Change> refused = refused(file.changesTo(entries));
    String subjects =
        refused.stream().map(Change::subject).distinct().collect(Collectors.joining(","));
    for (Change change : refused) {
      findings.add(culprits.apply(change), Problem.BREAKING_CHANGE, change, subjects);
    }
    LockFile next = new LockFile(entries, file.homes());
    List<String> differences =
        differences(
            options.updates() ? next : new LockFile(withKnownSources(entries), file.homes()));
    if (!refused.isEmpty() || (exists && (differences.isEmpty() || lacksOnlyNames(entries)))) {
      return;
    } else if (options.updates()) {
      write(next);
    } else {
      findings.add(
          null,
          Problem.STALE_LOCK,
          path,
          exists ? "does not match the sources" : "does not exist",
          shown(differences));
    }
  }

  private List<Change> refused(List<Change> changes) {
    return changes.stream()
        .filter(change -> change.isBreaking() && !options.accepts(change.subject()))
        .toList();
  }

  /**
   * The names of parameters and of Java classes are optional in a lock, and an update fills them
   * in.
   */
  private boolean lacksOnlyNames(Description entries) {
    return !options.updates()
        && differences(
                new LockFile(
                    ParameterNames.asFarAsIn(file.entries(), withKnownSources(entries)),
                    file.homes()))
            .isEmpty();
  }

  private Description withKnownSources(Description entries) {
    List<Declaration> all = new ArrayList<>(entries.declarations());
    all.replaceAll(
        each -> {
          Declaration old = file.entries().find(each.name());
          return old == null || old.source() != null
              ? each
              : each.with(each.attributes().without(Attributes.SOURCE), each.members());
        });
    return new Description(all);
  }

  private List<String> differences(LockFile next) {
    Set<String> old = new LinkedHashSet<>(file.toString().lines().toList());
    Set<String> now = new LinkedHashSet<>(next.toString().lines().toList());
    List<String> lines = new ArrayList<>();
    old.stream().filter(line -> !now.contains(line)).forEach(line -> lines.add("- " + line));
    now.stream().filter(line -> !old.contains(line)).forEach(line -> lines.add("+ " + line));
    return lines;
  }

  private static String shown(List<String> lines) {
    int hidden = lines.size() - MAX_LINES_SHOWN;
    return lines.stream()
            .limit(MAX_LINES_SHOWN)
            .map(line -> "\n" + line)
            .collect(Collectors.joining())
        + (hidden > 0 ? "\nand " + hidden + " more" : "");
  }

  // Not through the Filer: the lock is a source, which lies outside every output folder.
  private void write(LockFile next) {
    try {
      Path target = exists ? path.toRealPath() : path;
      Path whole = target.resolveSibling(target.getFileName() + ".tmp");
      Files.createDirectories(Objects.requireNonNull(target.getParent()));
      Files.writeString(whole, next.toString());
      Files.move(whole, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new Mistake(Problem.CANNOT_WRITE, path, e);
    }
  }
}
