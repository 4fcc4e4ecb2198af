package dev.statecast.sample.cli;

import dev.statecast.sample.data.DataFile;
import dev.statecast.sample.data.GameData;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the templates come from. */
final class DataOption {
  @Option(names = "--data", paramLabel = "FILE", description = "A world other than the built-in.")
  @Nullable Path file;

  GameData read() {
    return file == null ? DataFile.builtIn() : DataFile.read(file);
  }
}
