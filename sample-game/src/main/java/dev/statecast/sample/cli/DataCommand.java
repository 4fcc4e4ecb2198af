package dev.statecast.sample.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.statecast.sample.data.DataFile;
import dev.statecast.sample.data.GameData;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Lets a designer check a file, or start one from the built-in world. */
@Command(name = "data", description = "Checks a data file, and prints it in its plain form.")
public final class DataCommand implements Runnable {
  @Parameters(arity = "0..1", paramLabel = "FILE", description = "By default the built-in world.")
  @Nullable Path file;

  @Override
  public void run() {
    GameData data = file == null ? DataFile.builtIn() : DataFile.read(file);
    System.out.writeBytes(DataFile.write(data).getBytes(UTF_8));
    System.out.flush();
  }
}
