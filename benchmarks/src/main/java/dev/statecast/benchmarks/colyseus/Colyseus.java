package dev.statecast.benchmarks.colyseus;

import dev.statecast.benchmarks.Program;
import dev.statecast.benchmarks.contenders.Side;
import dev.statecast.benchmarks.workload.Mix;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs {@code @colyseus/schema} on Node, in a fresh process for each case. */
public final class Colyseus {
  /** Relative to the module, which is where Maven runs benchmarks and tests. */
  static final Path SCRIPTS = Path.of("src", "main", "js");

  /** The mean time and size of the frames of one iteration. */
  public record Iteration(double nanos, double bytes) {}

  private final String nodeVersion;

  private Colyseus(String nodeVersion) {
    this.nodeVersion = nodeVersion;
  }

  /**
   * Installs the locked version with npm.
   *
   * @throws IOException with the reason why Colyseus cannot run here
   */
  public static Colyseus install() throws IOException, InterruptedException {
    try {
      String version = Program.run(SCRIPTS, List.of("node", "--version"), "").get(0);
      npm(SCRIPTS, "ci", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund");
      return new Colyseus(version);
    } catch (IOException e) {
      throw new IOException("it needs Node and npm: " + e.getMessage(), e);
    }
  }

  static void npm(Path directory, String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.add(0, System.getProperty("os.name").startsWith("Windows") ? "npm.cmd" : "npm");
    Program.run(directory, command, "");
  }

  public String nodeVersion() {
    return nodeVersion;
  }

  /** Times one side. {@code rounded} picks its quantized floats. */
  public List<Iteration> measure(
      int actors, Mix mix, Side side, boolean rounded, Duration warmUp, Duration measuring)
      throws IOException, InterruptedException {
    return run(actors, mix, rounded, side, warmUp.toMillis(), measuring.toMillis()).stream()
        .map(Program::numbers)
        .map(numbers -> new Iteration(numbers[0], numbers[1]))
        .toList();
  }

  /** The client's replicas after some frames, each as JSON. */
  List<String> replay(int actors, Mix mix, boolean rounded, int frames)
      throws IOException, InterruptedException {
    return run(actors, mix, rounded, "REPLAY", frames);
  }

  private static List<String> run(int actors, Mix mix, boolean rounded, Object... task)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(List.of("node", "main.js", rounded ? "rounded" : "exact"));
    Arrays.stream(task).map(String::valueOf).forEach(command::add);
    return Program.run(SCRIPTS, command, Recording.of(actors, mix));
  }
}
