package dev.statecast.benchmarks.goals;

import dev.statecast.benchmarks.colyseus.Colyseus;
import dev.statecast.benchmarks.contenders.ContenderKind;
import dev.statecast.benchmarks.contenders.Side;
import dev.statecast.benchmarks.workload.Mix;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.util.ListStatistics;

/**
 * What one contender took for one frame of one case: the mean of the iterations, and their standard
 * deviation. What was not measured is NaN.
 */
public record Row(
    Case scenario,
    ContenderKind contender,
    double nanos,
    double deviation,
    double bytes,
    double garbage) {

  public static Row of(RunResult run) {
    BenchmarkParams params = run.getParams();
    Result<?> time = run.getPrimaryResult();
    long nanosPerUnit = TimeUnit.NANOSECONDS.convert(1, params.getTimeUnit());
    return new Row(
        new Case(
            Side.valueOf(params.getParam("side")),
            Integer.parseInt(params.getParam("actors")),
            Mix.valueOf(params.getParam("mix"))),
        ContenderKind.valueOf(params.getParam("contender")),
        time.getScore() * nanosPerUnit,
        time.getStatistics().getStandardDeviation() * nanosPerUnit,
        score(run, "bytes") / score(run, "frames"),
        score(run, "garbage") / score(run, "frames"));
  }

  static Row of(Case of, ContenderKind contender, List<Colyseus.Iteration> iterations) {
    ListStatistics nanos =
        new ListStatistics(iterations.stream().mapToDouble(Colyseus.Iteration::nanos).toArray());
    double bytes =
        iterations.stream().mapToDouble(Colyseus.Iteration::bytes).average().orElseThrow();
    return new Row(of, contender, nanos.getMean(), nanos.getStandardDeviation(), bytes, Double.NaN);
  }

  /** The row of a case and a contender, or one that is all NaN. */
  static Row find(List<Row> rows, Case of, ContenderKind contender) {
    return rows.stream()
        .filter(row -> row.scenario.equals(of) && row.contender == contender)
        .findFirst()
        .orElse(new Row(of, contender, Double.NaN, Double.NaN, Double.NaN, Double.NaN));
  }

  double nanosPerActor() {
    return nanos / scenario.actors();
  }

  private static double score(RunResult run, String name) {
    return Objects.requireNonNull(run.getSecondaryResults().get(name), "JMH gave no " + name)
        .getScore();
  }
}
