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

  /** For 4,400 clients' worlds. */
  private static final List<String> LARGE_JVM =
      List.of("-Xms2g", "-Xmx2g", "-XX:+UseG1GC", "-XX:+AlwaysPreTouch");

  private RoomsRun() {}

  /** The sizes take turns in one JVM. The third has the rooms of the second in ten worlds. */
  public static final class Alone {
    private Alone() {}

    public static void main(String[] args) {
      Mix mix = Mix.valueOf(args[0]);
      try (SinkServers few = new SinkServers(1, 100, mix);
          SinkServers many = new SinkServers(1, 1_000, mix);
          SinkServers spread = new SinkServers(10, 100, mix)) {
        System.out.println(Alternation.measure(List.of(few, many, spread)));
      }
    }
  }

  /** As {@link Alone}, with real clients. */
  public static final class Played {
    private Played() {}

    public static void main(String[] args) {
      Mix mix = Mix.valueOf(args[0]);
      try (PlayedServer few = new PlayedServer(100, mix);
          PlayedServer many = new PlayedServer(1_000, mix)) {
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
            "a server's tick, us",
            "100 rooms",
            "1,000 rooms",
            "ratio",
            "goal of " + GOAL,
            "ten worlds of 100");
    for (Mix mix : List.of(Mix.TYPICAL, Mix.BUSY)) {
      String name = mix.name().toLowerCase(Locale.ROOT);
      addTicks(
          ticks, name + ", bytes dropped", Program.measure(Alone.class, Program.TIMING_JVM, mix));
      addTicks(ticks, name + ", real clients", Program.measure(Played.class, LARGE_JVM, mix));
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

  private static void addTicks(Markdown table, String name, double[] figures) {
    double ratio = figures[2] / figures[0];
    table.add(
        name,
        number(figures[0] / 1000, 0),
        number(figures[2] / 1000, 0),
        number(ratio, 1),
        ratio <= GOAL ? "met" : "missed",
        number(figures.length > 4 ? figures[4] / 1000 : Double.NaN, 0));
  }
}
