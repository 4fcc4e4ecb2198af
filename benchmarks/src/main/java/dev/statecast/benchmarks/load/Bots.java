package dev.statecast.benchmarks.load;

import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;

/** The second process. It works the server's last state out for itself, from the same seed. */
@SuppressWarnings("JavaLangClash") // The workload's class.
final class Bots {
  private static final int LOGINS_PER_FRAME = 20;

  private Bots() {}

  /** The arguments are the server's address, the seconds, and whether the run is hostile. */
  public static void main(String[] args) {
    Plan plan = new Plan(Integer.parseInt(args[1]), Boolean.parseBoolean(args[2]));
    SharedTransport tcp = new SharedTransport("tcp");
    IntFunction<Bot> dial = number -> new Bot(number, args[0], tcp);
    Troublemakers trouble = plan.hostile() ? new Troublemakers(dial) : null;
    int next = trouble == null ? 0 : Troublemakers.STALLED + Troublemakers.FLOODING;
    List<Bot> honest = new ArrayList<>();
    Metronome metronome = new Metronome();
    do {
      metronome.await();
      for (int i = 0; i < LOGINS_PER_FRAME && next < Plan.BOTS; i++) {
        honest.add(dial.apply(next++));
      }
      if (!honest.get(0).isWarm) {
        metronome.forgetGaps();
      }
      honest.forEach(Bot::tick);
      if (trouble != null) {
        trouble.tick(honest.get(0).hasSeenChanges());
      }
    } while (honest.stream()
        .anyMatch(bot -> bot.finishedAt == 0 && bot.connection.closeReason() == null));
    // A bot sees a frame only when its turn comes, so no wait can be shorter than this.
    System.out.println(
        "longest round of the bots' process: " + metronome.longestGapMillis() + " ms");
    System.exit(report(plan, honest) ? 0 : 1);
  }

  private static boolean report(Plan plan, List<Bot> honest) {
    Workload workload = new Workload(Plan.ACTORS, Mix.TYPICAL);
    for (int frame = 0; frame < Plan.WARM_UP_FRAMES + plan.frames(); frame++) {
      workload.advance();
    }
    Map<String, Character> truth = new HashMap<>();
    workload.characters().forEach(character -> truth.put(character.name, character));
    long converged = honest.stream().filter(bot -> bot.hasConverged(truth)).count();
    System.out.printf(
        Locale.ROOT,
        "bots converged: %d of %d, with %.0f actors each; longest wait for a frame: %d ms (%d ms in the warm-up)%n",
        converged,
        honest.size(),
        honest.stream().mapToInt(bot -> bot.world.all(Character.class).size()).average().orElse(0),
        honest.stream().mapToLong(bot -> bot.longestWaitNanos).max().orElse(0) / 1_000_000,
        honest.stream().mapToLong(bot -> bot.longestWarmUpWaitNanos).max().orElse(0) / 1_000_000);
    return converged == honest.size();
  }
}
