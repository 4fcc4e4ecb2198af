package dev.statecast.testkit;

import dev.statecast.processor.lock.LockFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The Java sources of a schema, to be compiled in a test. Immutable: an edit returns a copy, and
 * touches no file.
 *
 * <p>They are compiled in memory, with the annotation processors and the libraries on the test's
 * class path. A folder or jar that holds an earlier build of them is left out, so give all of a
 * module's sources.
 */
public final class SchemaSources {
  private static final String JAVA = ".java";

  private final Map<String, String> texts;
  private final List<String> options;

  private SchemaSources(Map<String, String> texts, List<String> options) {
    this.texts = texts;
    this.options = options;
  }

  /** One source, as for {@link #with}. */
  public static SchemaSources of(String className, String text) {
    return new SchemaSources(Map.of(className, text), List.of());
  }

  /**
   * Every source but {@code module-info.java} below some roots, such as {@code src/main/java}, read
   * as UTF-8.
   */
  public static SchemaSources in(Path... roots) {
    Map<String, String> texts = new TreeMap<>();
    for (Path root : roots) {
      if (!Files.isDirectory(root)) {
        throw new IllegalArgumentException(root.toAbsolutePath() + " is not a folder");
      }
      try (Stream<Path> files = Files.walk(root)) {
        for (Path file : files.filter(each -> each.toString().endsWith(JAVA)).toList()) {
          String path = root.relativize(file).toString();
          String name = path.substring(0, path.length() - JAVA.length());
          texts.put(name.replace(root.getFileSystem().getSeparator(), "."), Files.readString(file));
        }
      } catch (IOException e) {
        throw new UncheckedIOException("cannot read the sources in " + root + " as UTF-8", e);
      }
    }
    texts.remove("module-info");
    return new SchemaSources(texts, List.of());
  }

  /**
   * Adds or replaces a source.
   *
   * @param className the qualified name of its top-level class
   */
  public SchemaSources with(String className, String text) {
    Map<String, String> next = new TreeMap<>(texts);
    next.put(className, text);
    return new SchemaSources(next, options);
  }

  /** Leaves out a source. */
  public SchemaSources without(String className) {
    requireSource(className);
    Map<String, String> next = new TreeMap<>(texts);
    next.remove(className);
    return new SchemaSources(next, options);
  }

  /**
   * Replaces a piece of text wherever one source has it.
   *
   * @throws IllegalArgumentException if it has it nowhere
   */
  public SchemaSources replace(String className, String target, String replacement) {
    requireSource(className);
    String text = Objects.requireNonNull(texts.get(className));
    if (!text.contains(target)) {
      throw new IllegalArgumentException(className + " does not contain \"" + target + "\"");
    }
    return with(className, text.replace(target, replacement));
  }

  /** Adds compiler options, such as {@code -Astatecast.privateAccess=field}. */
  public SchemaSources withOptions(String... more) {
    if (Stream.of(more).anyMatch(option -> option.startsWith("-Astatecast.lock"))) {
      throw new IllegalArgumentException("give the lock file to compile(Path), not as an option");
    }
    return new SchemaSources(texts, Stream.concat(options.stream(), Stream.of(more)).toList());
  }

  /**
   * Compiles without a lock file.
   *
   * @throws AssertionError with the compiler's errors, or if no class is marked
   */
  public CompiledSchema compile() {
    return new CompiledSchema(Build.of(texts, options), null);
  }

  /**
   * Compiles with the numbers of a lock file, which is only read. A stale lock or a breaking change
   * is no error here: {@link CompiledSchema#changes} has them.
   *
   * @throws AssertionError with the compiler's errors, or if no class is marked
   * @throws IllegalArgumentException if the lock is missing or cannot be read
   */
  public CompiledSchema compile(Path lock) {
    LockFile before = SchemaChanges.read(lock);
    try {
      Path copy = Files.createTempFile("statecast", ".lock");
      try {
        Files.writeString(copy, before.toString());
        List<String> all = new ArrayList<>(options);
        all.add("-Astatecast.lock=" + copy);
        all.add("-Astatecast.lockMode=update");
        all.add("-Astatecast.acceptBreaking=*");
        Build build = Build.of(texts, all);
        return new CompiledSchema(build, new SchemaChanges(before, LockFile.read(copy)));
      } finally {
        Files.deleteIfExists(copy);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void requireSource(String className) {
    if (!texts.containsKey(className)) {
      throw new IllegalArgumentException(
          "there is no source " + className + " among " + texts.keySet());
    }
  }
}
