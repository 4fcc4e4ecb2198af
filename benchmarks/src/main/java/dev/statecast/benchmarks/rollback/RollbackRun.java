package dev.statecast.benchmarks.rollback;

import static dev.statecast.benchmarks.goals.Markdown.number;

import dev.statecast.benchmarks.Alternation;
import dev.statecast.benchmarks.Program;
import dev.statecast.benchmarks.goals.Markdown;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** Prints what each contender's history costs. All take turns in one JVM. */
public final class RollbackRun {

  private static final List<HistoryKind> KINDS = List.of(HistoryKind.values());
  private static final int TASKS_PER_PEER = 4;
  private static final int GOAL = 3;

  /** Microseconds, and bytes of garbage. */
  private record Cost(
      HistoryKind kind,
      double frame,
      double frameGarbage,
      double recording,
      double checksum,
      double back,
      double partsGarbage) {
    static Cost of(HistoryKind kind, double[] figures) {
      int at = 2 + 2 * TASKS_PER_PEER * KINDS.indexOf(kind);
      return new Cost(
          kind,
          (figures[at] - figures[0]) / 1000,
          figures[at + 1],
          figures[at + 2] / 1000,
          figures[at + 4] / 1000,
          figures[at + 6] / 1000,
          figures[at + 3] + figures[at + 5] + figures[at + 7]);
    }

    double parts() {
      return recording + checksum + back;
    }
  }

  private RollbackRun() {}

  /** Prints the figures of the changes alone, and then those of each contender's tasks. */
  public static void main(String[] args) {
    List<Peer> peers = KINDS.stream().map(Peer::new).toList();
    List<Alternation.Task> tasks = new ArrayList<>(List.of(Peer.changesAlone()));
    peers.forEach(peer -> tasks.addAll(peer.tasks()));
    System.out.println(Alternation.measure(tasks));
    peers.forEach(Peer::close);
  }

  public static void run() throws IOException, InterruptedException {
    double[] figures = Program.measure(RollbackRun.class, Program.TIMING_JVM);
    List<Cost> costs = KINDS.stream().map(kind -> Cost.of(kind, figures)).toList();
    Markdown table =
        new Markdown(
            1,
            "1,000 actors, us",
            "a frame",
            "garbage",
            "record",
            "checksum",
            "go back",
            "sum",
            "garbage");
    for (Cost cost : costs) {
      table.add(
          cost.kind.label,
          number(cost.frame, 1),
          number(cost.frameGarbage, 0),
          number(cost.recording, 1),
          number(cost.checksum, 1),
          number(cost.back, 1),
          number(cost.parts(), 1),
          number(cost.partsGarbage, 0));
    }
    System.out.println(table);
    printRatio("A frame", costs, Cost::frame);
    printRatio("The sum of the parts", costs, Cost::parts);
  }

  private static void printRatio(String what, List<Cost> costs, ToDoubleFunction<Cost> time) {
    double fastestSnapshots =
        costs.stream()
            .filter(cost -> cost.kind != HistoryKind.STATECAST)
            .mapToDouble(time)
            .min()
            .orElseThrow();
    double ratio =
        fastestSnapshots / time.applyAsDouble(costs.get(KINDS.indexOf(HistoryKind.STATECAST)));
    System.out.printf(
        Locale.ROOT,
        "%s is %.2f times as fast as with the fastest snapshots. The goal of %d is %s.%n",
        what,
        ratio,
        GOAL,
        ratio >= GOAL ? "met" : "missed");
  }
}
