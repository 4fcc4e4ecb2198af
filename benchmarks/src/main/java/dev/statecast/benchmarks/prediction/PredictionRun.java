package dev.statecast.benchmarks.prediction;

import static dev.statecast.benchmarks.goals.Markdown.number;

import dev.statecast.benchmarks.Program;
import dev.statecast.benchmarks.goals.Markdown;
import dev.statecast.benchmarks.workload.Mix;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** Prints what prediction costs. Each timed case has a JVM of its own. */
public final class PredictionRun {

  private PredictionRun() {}

  public static void run() throws IOException, InterruptedException {
    System.out.println(rollbacks());
    System.out.println(corrections());
    System.out.println(rewinding());
    System.out.println(inputs());
  }

  private static Markdown rollbacks() throws IOException, InterruptedException {
    Markdown table =
        new Markdown(1, "100 actors, 10 steps", "by hand, us", "Statecast, us", "ratio", "garbage");
    for (Rollback.Kind kind : Rollback.Kind.values()) {
      double[] figures = Program.measure(Rollback.class, Program.TIMING_JVM, kind);
      double byHand = figures[2] - figures[0];
      double ours = figures[4] - figures[0];
      table.add(
          switch (kind) {
            case FLAT -> "5 properties";
            case LAYERED -> "16 properties in 3 layers";
            case ROUNDED -> "the same, 4 with a precision";
          },
          micros(byHand),
          micros(ours),
          number(ours / byHand, 2),
          number(figures[5], 0));
    }
    return table;
  }

  private static Markdown corrections() throws IOException, InterruptedException {
    Markdown table =
        new Markdown(1, "a client's tick, 100 actors", "steps replayed", "us", "garbage");
    double[] figures = Program.measure(Correction.class, Program.TIMING_JVM);
    table.add("all foreseen", number(figures[0], 1), micros(figures[2]), number(figures[3], 0));
    table.add("all corrected", number(figures[1], 1), micros(figures[4]), number(figures[5], 0));
    return table;
  }

  private static Markdown rewinding() throws IOException, InterruptedException {
    Markdown table =
        new Markdown(
            1,
            "a server's tick, 1,000 actors",
            "no simulation, us",
            "with one",
            "rewindable",
            "ratio",
            "garbage");
    for (Mix mix : List.of(Mix.TYPICAL, Mix.BUSY)) {
      double[] figures = Program.measure(RewindableTick.class, Program.TIMING_JVM, mix);
      table.add(
          mix.name().toLowerCase(Locale.ROOT),
          micros(figures[0]),
          micros(figures[2]),
          micros(figures[4]),
          number(figures[4] / figures[2], 2),
          number(figures[5], 0));
    }
    return table;
  }

  private static Markdown inputs() {
    Markdown table =
        new Markdown(
            1, "inputs by", "round trip, ms", "bytes a step up", "down", "each repeated step");
    addInputs(table, "stream", InputBytes.measure(150, false), Double.NaN);
    InputBytes nearest = InputBytes.measure(50, true);
    addInputs(table, "datagrams", nearest, Double.NaN);
    for (int roundTripMillis : new int[] {150, 250}) {
      InputBytes bytes = InputBytes.measure(roundTripMillis, true);
      addInputs(table, "datagrams", bytes, bytes.perStepBeyond(nearest));
    }
    return table;
  }

  private static void addInputs(Markdown table, String way, InputBytes bytes, double repeated) {
    table.add(
        way,
        number(bytes.roundTripMillis(), 0),
        number(bytes.up(), 1),
        number(bytes.down(), 1),
        number(repeated, 2));
  }

  private static String micros(double nanos) {
    return number(nanos / 1000, 1);
  }
}
