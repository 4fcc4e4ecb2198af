package dev.statecast.benchmarks.compile;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Times a compile with the processor against one of the same sources, marked and generated, without
 * it. The two take turns, so that a busy machine slows both.
 */
public final class CompileBenchmark {
  private static final List<Integer> DEFAULT_SIZES = List.of(50, 500);

  private record Times(int classes, double withProcessor, double without) {
    double added() {
      return withProcessor - without;
    }
  }

  private CompileBenchmark() {}

  /** The arguments are the number of runs, then the numbers of classes. Each may be left out. */
  public static void run(List<String> arguments) throws IOException, InterruptedException {
    if (!arguments.stream().allMatch(argument -> argument.matches("[1-9][0-9]{0,4}"))) {
      throw new IllegalArgumentException(
          "expected [runs [classes...]], each from 1 to 99999, but got " + arguments);
    }
    List<Integer> numbers = arguments.stream().map(Integer::valueOf).toList();
    int runs = numbers.isEmpty() ? 5 : numbers.get(0);
    List<Times> rows = new ArrayList<>();
    for (int classes : numbers.size() > 1 ? numbers.subList(1, numbers.size()) : DEFAULT_SIZES) {
      Path folder = Files.createTempDirectory("statecast-compile");
      try {
        rows.add(measure(folder, classes, runs));
      } finally {
        delete(folder);
      }
    }
    print(rows);
  }

  private static Times measure(Path folder, int classes, int runs)
      throws IOException, InterruptedException {
    String processor =
        Objects.requireNonNull(
            System.getProperty("statecast.processor"), "-Dstatecast.processor names no jar");
    Path marked = folder.resolve("marked");
    MarkedSources.write(marked, classes);
    double[] withProcessor = new double[runs];
    double[] without = new double[runs];
    for (int run = 0; run < runs; run++) {
      // The generated sources land beside the classes.
      Path processed = folder.resolve("processed" + run);
      withProcessor[run] = Javac.compile(List.of(marked), processed, "-processorpath", processor);
      if (Files.notExists(processed.resolve("game/GameSchema.class"))) {
        throw new IllegalStateException(processor + " wrote no schema");
      }
      without[run] =
          Javac.compile(List.of(marked, processed), folder.resolve("plain" + run), "-proc:none");
    }
    return new Times(classes, median(withProcessor), median(without));
  }

  private static double median(double[] values) {
    Arrays.sort(values);
    return (values[(values.length - 1) / 2] + values[values.length / 2]) / 2;
  }

  private static void print(List<Times> rows) {
    System.out.println("| classes | with the processor | without |  added | added, vs first row |");
    System.out.println("| ------: | -----------------: | ------: | -----: | ------------------: |");
    for (Times row : rows) {
      System.out.printf(
          Locale.ROOT,
          "| %7d | %16.1f s | %5.1f s | %4.1f s | %18.1fx |%n",
          row.classes(),
          row.withProcessor(),
          row.without(),
          row.added(),
          row.added() / rows.get(0).added());
    }
  }

  private static void delete(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
