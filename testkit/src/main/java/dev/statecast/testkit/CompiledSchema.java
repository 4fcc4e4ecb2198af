package dev.statecast.testkit;

import dev.statecast.WorldSchema;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What {@link SchemaSources} have compiled to. */
public final class CompiledSchema {
  private final Build build;
  private final BuildLoader loader;
  private final @Nullable SchemaChanges changes;

  CompiledSchema(Build build, @Nullable SchemaChanges changes) {
    this.build = build;
    this.changes = changes;
    loader = new BuildLoader(build);
  }

  /**
   * How the sources differ from the lock file.
   *
   * @throws IllegalStateException if they were compiled without one
   */
  public SchemaChanges changes() {
    if (changes == null) {
      throw new IllegalStateException("the sources were compiled without a lock file");
    }
    return changes;
  }

  /**
   * The text that an update would give the lock file, with every breaking change accepted.
   *
   * @throws IllegalStateException if the sources were compiled without one
   */
  public String updatedLock() {
    return changes().after.toString();
  }

  /**
   * The schema, in a class loader of its own, so that a world of this version can meet one of
   * another. Its classes are not the test's classes of the same names.
   */
  public WorldSchema schema() {
    try {
      return (WorldSchema) loader.loadClass(build.schemaClass()).getMethod("get").invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("cannot load " + build.schemaClass(), e);
    }
  }

  /**
   * Checks that a folder holds exactly the generated sources and {@code .proto} file. With the
   * system property {@code golden.update=true} it writes them there instead. Line ends do not
   * count, and files that Statecast did not generate are left alone.
   *
   * @throws AssertionError with a diff of each file that differs
   */
  public void assertGenerates(Path folder) {
    Golden.check(build.generated(), folder);
  }
}
