package dev.statecast.benchmarks;

import dev.statecast.benchmarks.colyseus.Colyseus;
import dev.statecast.benchmarks.colyseus.Decoders;
import dev.statecast.benchmarks.compile.CompileBenchmark;
import dev.statecast.benchmarks.games.GamesRun;
import dev.statecast.benchmarks.goals.GoalsRun;
import dev.statecast.benchmarks.goals.Pace;
import dev.statecast.benchmarks.goals.Row;
import dev.statecast.benchmarks.goals.Table;
import dev.statecast.benchmarks.interest.DormantBenchmark;
import dev.statecast.benchmarks.interest.GridBenchmark;
import dev.statecast.benchmarks.interest.SubscribersBenchmark;
import dev.statecast.benchmarks.load.GatewayRun;
import dev.statecast.benchmarks.load.LoadRun;
import dev.statecast.benchmarks.prediction.PredictionRun;
import dev.statecast.benchmarks.rollback.RollbackRun;
import dev.statecast.benchmarks.rooms.RoomsRun;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs the benchmark that the first argument names, or else {@link GoalsRun}. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws Exception {
    List<String> all = List.of(args);
    switch (all.isEmpty() ? "" : all.get(0)) {
      case "" -> GoalsRun.run(Pace.FULL);
      case "rough" -> GoalsRun.run(Pace.ROUGH);
      case "compile" -> CompileBenchmark.run(all.subList(1, all.size()));
      case "load" -> LoadRun.run(all.subList(1, all.size()));
      case "gateway" -> GatewayRun.run(all.subList(1, all.size()));
      case "games" -> System.out.print(GamesRun.measure().toMarkdown());
      case "typescript" -> {
        Colyseus.install();
        System.out.print(Decoders.measure(Pace.FULL.measuring()).toMarkdown());
      }
      case "age" -> ViewAge.run();
      case "gateway-age" -> GatewayViewAge.run(all.subList(1, all.size()));
      case "prediction" -> PredictionRun.run();
      case "rollback" -> RollbackRun.run();
      case "rooms" -> RoomsRun.run();
      case "saves" -> printGrowth(jmh(SaveBenchmark.class, all.subList(1, all.size())));
      case "grid" -> printGrowth(jmh(GridBenchmark.class, all.subList(1, all.size())));
      case "subscribers" -> jmh(SubscribersBenchmark.class, all.subList(1, all.size()));
      case "dormant" -> jmh(DormantBenchmark.class, all.subList(1, all.size()));
      case "unchanged" -> jmh(UnchangedBenchmark.class, all.subList(1, all.size()));
      default -> {
        List<Row> rows = jmh(FrameBenchmark.class, all).stream().map(Row::of).toList();
        System.out.println();
        System.out.print(Table.format(rows));
      }
    }
  }

  /** Compares each case with the one that has a tenth of its actors. */
  private static void printGrowth(Collection<RunResult> results) {
    Map<String, Double> times = new HashMap<>();
    results.forEach(each -> times.put(name(each, actors(each)), time(each)));
    System.out.println();
    for (RunResult result : results) {
      Double smaller = times.get(name(result, actors(result) / 10));
      if (smaller != null) {
        System.out.printf(
            Locale.ROOT,
            "%s takes %.1f times as long as a tenth of them%n",
            name(result, actors(result)),
            time(result) / smaller);
      }
    }
  }

  private static String name(RunResult result, int actors) {
    BenchmarkParams params = result.getParams();
    StringJoiner name = new StringJoiner(" ").add(result.getPrimaryResult().getLabel());
    params.getParamsKeys().stream()
        .filter(key -> !key.equals("actors"))
        .forEach(key -> name.add(params.getParam(key)));
    return name + String.format(Locale.ROOT, " of %,d actors", actors);
  }

  private static int actors(RunResult result) {
    return Integer.parseInt(result.getParams().getParam("actors"));
  }

  private static double time(RunResult result) {
    return result.getPrimaryResult().getScore();
  }

  private static Collection<RunResult> jmh(Class<?> benchmark, List<String> options)
      throws CommandLineOptionException, RunnerException {
    return new Runner(
            new OptionsBuilder()
                .parent(new CommandLineOptions(options.toArray(String[]::new)))
                .include(benchmark.getName())
                .mode(Mode.AverageTime)
                .addProfiler(GCProfiler.class)
                .shouldFailOnError(true)
                .build())
        .run();
  }
}
