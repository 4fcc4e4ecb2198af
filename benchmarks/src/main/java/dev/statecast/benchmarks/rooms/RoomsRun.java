package dev.statecast.benchmarks.rooms;

import static dev.statecast.benchmarks.goals.Markdown.number;

import dev.statecast.benchmarks.Alternation;
import dev.statecast.benchmarks.Program;
import dev.statecast.benchmarks.goals.Footprint;
import dev.statecast.benchmarks.goals.Markdown;
import dev.statecast.benchmarks.workload.Mix;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Prints how a server's tick grows with its rooms, and its heap with the rooms that it has had. */
public final class RoomsRun {
  private static final int GOAL = 12;
  private static final int[] CHECKPOINTS = {10_000, 50_000, 100_000};

  private RoomsRun() {}

  /** Both sizes take turns in one JVM. */
  public static final class Ticks {
    private Ticks() {}

    public static void main(String[] args) {
      Mix mix = Mix.valueOf(args[0]);
      try (BusyServer few = new BusyServer(100, mix);
          BusyServer many = new BusyServer(1_000, mix)) {
        System.out.println(Alternation.measure(List.of(few, many)));
      }
    }
  }

  /** Prints the live bytes at each checkpoint. */
  public static final class Heap {
    private Heap() {}

    public static void main(String[] args) {
      StringJoiner line = new StringJoiner(" ");
      try (Churn churn = new Churn()) {
        for (int rooms : CHECKPOINTS) {
          while (churn.kind.createdRooms() < rooms) {
            churn.round();
          }
          line.add(String.valueOf(Footprint.liveBytes()));
        }
      }
      System.out.println(line);
    }
  }

  public static void run() throws IOException, InterruptedException {
    Markdown ticks =
        new Markdown(
            1,
            "a server's tick",
            "100 rooms, us",
            "1,000 rooms, us",
            "ratio",
            "garbage",
            "goal of " + GOAL);
    for (Mix mix : List.of(Mix.TYPICAL, Mix.BUSY)) {
      double[] figures = Program.measure(Ticks.class, Program.TIMING_JVM, mix);
      double ratio = figures[2] / figures[0];
      ticks.add(
          mix.name().toLowerCase(Locale.ROOT),
          number(figures[0] / 1000, 1),
          number(figures[2] / 1000, 1),
          number(ratio, 1),
          number(figures[3], 0),
          ratio <= GOAL ? "met" : "missed");
    }
    System.out.println(ticks);

    double[] bytes = Program.measure(Heap.class, Footprint.JVM);
    Markdown heap = new Markdown(0, "rooms that have come and gone", "live heap, kB");
    for (int i = 0; i < CHECKPOINTS.length; i++) {
      heap.add(number(CHECKPOINTS[i], 0), number(bytes[i] / 1000, 0));
    }
    System.out.println(heap);
    int last = CHECKPOINTS.length - 1;
    double growth = (bytes[last] - bytes[0]) / (CHECKPOINTS[last] - CHECKPOINTS[0]);
    System.out.println("The heap has grown by " + number(growth, 2) + " bytes for each room.");
  }
}
