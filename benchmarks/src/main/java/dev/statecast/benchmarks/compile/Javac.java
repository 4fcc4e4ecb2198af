package dev.statecast.benchmarks.compile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs javac in a JVM of its own, which starts cold as that of a command-line build does. */
final class Javac {
  private Javac() {}

  /** Compiles every source under the roots into {@code output}, and returns the seconds taken. */
  static double compile(List<Path> roots, Path output, String... options)
      throws IOException, InterruptedException {
    List<String> files = new ArrayList<>();
    for (Path root : roots) {
      try (Stream<Path> all = Files.walk(root)) {
        all.map(Path::toString)
            .filter(file -> file.endsWith(".java"))
            .sorted()
            .forEach(file -> files.add('"' + file.replace('\\', '/') + '"'));
      }
    }
    Path fileList = Files.write(Files.createDirectories(output).resolve("files.txt"), files);
    List<String> command = new ArrayList<>(List.of(options));
    command.add(0, Path.of(System.getProperty("java.home"), "bin", "javac").toString());
    command.addAll(
        List.of(
            "-classpath",
            System.getProperty("java.class.path"),
            "-d",
            output.toString(),
            "@" + fileList));
    long start = System.nanoTime();
    if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
      throw new IllegalStateException("javac failed: " + command);
    }
    return (System.nanoTime() - start) / 1e9;
  }
}
