package dev.statecast.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs a part of a benchmark in a process of its own. */
public final class Program {
  /** The options of a JVM that times something. */
  public static final List<String> TIMING_JVM =
      List.of("-Xms1g", "-Xmx1g", "-XX:+UseG1GC", "-XX:+AlwaysPreTouch");

  private Program() {}

  /** The lines that a command prints, given its input. It fails if the command does. */
  public static List<String> run(Path directory, List<String> command, String input)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {
      try (OutputStream in = process.getOutputStream()) {
        in.write(input.getBytes(UTF_8));
      }
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.waitFor() != 0) {
        throw new IOException(command.get(0) + " ended with status " + process.exitValue());
      }
      return output.lines().toList();
    } finally {
      process.destroy();
    }
  }

  /** Runs a class in a fresh JVM, and returns the numbers of the one line that it prints. */
  public static double[] measure(Class<?> main, List<String> jvmOptions, Object... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmOptions);
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    Arrays.stream(arguments).map(String::valueOf).forEach(command::add);
    List<String> lines = run(Path.of("."), command, "");
    return numbers(lines.get(lines.size() - 1));
  }

  /** The numbers of a line, between spaces. */
  public static double[] numbers(String line) {
    return Arrays.stream(line.split(" ")).mapToDouble(Double::parseDouble).toArray();
  }
}
