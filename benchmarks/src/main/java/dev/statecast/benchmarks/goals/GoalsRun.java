package dev.statecast.benchmarks.goals;

import static dev.statecast.benchmarks.contenders.ContenderKind.BUILDERS;
import static dev.statecast.benchmarks.contenders.ContenderKind.COLYSEUS;
import static dev.statecast.benchmarks.contenders.ContenderKind.FLOOR;
import static dev.statecast.benchmarks.contenders.ContenderKind.FORY;
import static dev.statecast.benchmarks.contenders.ContenderKind.KRYO;
import static dev.statecast.benchmarks.contenders.ContenderKind.STATECAST;
import static dev.statecast.benchmarks.contenders.ContenderKind.STATECAST_1_THREAD;

import dev.statecast.benchmarks.FrameBenchmark;
import dev.statecast.benchmarks.colyseus.Colyseus;
import dev.statecast.benchmarks.colyseus.Decoders;
import dev.statecast.benchmarks.contenders.ContenderKind;
import dev.statecast.benchmarks.games.GamesRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Measures what the goals need, prints it, and writes it and its chart to files. */
public final class GoalsRun {
  private static final Path OUTPUT = Path.of("target", "results");
  private static final int ITERATIONS = 4;

  private final Pace pace;
  private final List<Row> rows = new ArrayList<>();
  private @Nullable Colyseus colyseus;

  private GoalsRun(Pace pace) {
    this.pace = pace;
  }

  public static void run(Pace pace) throws IOException, InterruptedException, RunnerException {
    Results results = new GoalsRun(pace).measure();
    Files.createDirectories(OUTPUT);
    Files.writeString(OUTPUT.resolve("results.md"), results.toMarkdown());
    Files.writeString(OUTPUT.resolve("performance.svg"), Chart.draw(results));
    System.out.println("\n" + results.toMarkdown());
    System.out.println("These tables and their chart are in " + OUTPUT.toAbsolutePath());
  }

  private Results measure() throws IOException, InterruptedException, RunnerException {
    String setting = machine() + " " + installColyseus();
    System.out.println(setting);
    time(Case.SEND_FEW, BUILDERS, STATECAST);
    time(Case.SEND_IDLE, FLOOR, BUILDERS, COLYSEUS, STATECAST, STATECAST_1_THREAD);
    time(Case.SEND_TYPICAL, ContenderKind.values());
    time(Case.SEND_BUSY, BUILDERS, KRYO, FORY, COLYSEUS, STATECAST, STATECAST_1_THREAD);
    time(Case.SEND_MANY, FLOOR, BUILDERS, KRYO, FORY, COLYSEUS, STATECAST, STATECAST_1_THREAD);
    time(Case.RECEIVE_TYPICAL, BUILDERS, KRYO, FORY, COLYSEUS, STATECAST);
    time(Case.RECEIVE_BUSY, BUILDERS, KRYO, FORY, COLYSEUS, STATECAST);
    Decoders decoders = colyseus == null ? Decoders.SKIPPED : Decoders.measure(pace.measuring());
    System.out.println("games, late joiners and memory");
    List<Footprint> footprints = new ArrayList<>();
    for (ContenderKind contender : List.of(BUILDERS, KRYO, STATECAST)) {
      footprints.add(Footprint.measure(contender, 10_000));
      footprints.add(Footprint.measure(contender, 100_000));
    }
    return new Results(
        setting, rows, GamesRun.measure(), decoders, LateJoin.measure(pace.joins()), footprints);
  }

  private static String machine() {
    return "%s on %s, %d processors, Java %s."
        .formatted(
            System.getProperty("os.name"),
            System.getProperty("os.arch"),
            Runtime.getRuntime().availableProcessors(),
            System.getProperty("java.version"));
  }

  private String installColyseus() throws InterruptedException {
    try {
      colyseus = Colyseus.install();
      return "Node " + colyseus.nodeVersion() + ".";
    } catch (IOException e) {
      return "Colyseus was skipped, as " + e.getMessage();
    }
  }

  private void time(Case of, ContenderKind... contenders)
      throws IOException, InterruptedException, RunnerException {
    System.out.println(of.label());
    for (ContenderKind contender : contenders) {
      if (!contender.runsOnNode()) {
        rows.add(underJmh(of, contender));
      } else if (colyseus != null) {
        List<Colyseus.Iteration> iterations =
            colyseus.measure(
                of.actors(),
                of.mix(),
                of.side(),
                contender.rounds(),
                pace.warmUp(),
                pace.measuring().multipliedBy(pace.forks()));
        rows.add(Row.of(of, contender, iterations));
      }
    }
  }

  private Row underJmh(Case of, ContenderKind contender) throws RunnerException {
    return Row.of(
        new Runner(
                new OptionsBuilder()
                    .include(FrameBenchmark.class.getName())
                    .param("side", of.side().name())
                    .param("actors", Integer.toString(of.actors()))
                    .param("mix", of.mix().name())
                    .param("contender", contender.name())
                    .forks(pace.forks())
                    .warmupIterations(ITERATIONS)
                    .warmupTime(TimeValue.milliseconds(pace.warmUp().toMillis() / ITERATIONS))
                    .measurementIterations(ITERATIONS)
                    .measurementTime(
                        TimeValue.milliseconds(pace.measuring().toMillis() / ITERATIONS))
                    .verbosity(VerboseMode.SILENT)
                    .shouldFailOnError(true)
                    .build())
            .runSingle());
  }
}
