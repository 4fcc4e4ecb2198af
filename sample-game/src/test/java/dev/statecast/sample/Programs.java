package dev.statecast.sample;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the programs that some tests need. */
public final class Programs {
  private Programs() {}

  /** The first of these names on the PATH. With none, the test is skipped. */
  public static File findOrSkip(String... names) {
    return find(names).orElseGet(() -> abort(names[0] + " is not on the PATH"));
  }

  public static Optional<File> find(String... names) {
    return Stream.of(names)
        .flatMap(
            name ->
                Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                    .map(folder -> new File(folder, name)))
        .filter(file -> file.isFile() && file.canExecute())
        .findFirst();
  }
}
