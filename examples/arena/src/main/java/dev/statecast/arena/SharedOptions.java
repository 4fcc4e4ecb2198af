package dev.statecast.arena;

import dev.statecast.NetworkConditions;
import dev.statecast.arena.window.ArenaWindow;
import java.time.Duration;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** How bad the network is, and whether a person plays. */
final class SharedOptions {
  @Option(names = "--lag", paramLabel = "MS", description = "The round trip.")
  int lag = 150;

  @Option(names = "--jitter", paramLabel = "MS", description = "The most that a packet is late.")
  int jitter;

  @Option(names = "--loss", paramLabel = "PERCENT", description = "Loses packets, both ways.")
  double loss;

  @Option(names = "--headless", description = "Acts as if there were no display.")
  boolean headless;

  @SuppressWarnings("NullAway.Init")
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  boolean hasWindow() {
    return !headless && ArenaWindow.hasDisplay();
  }

  NetworkConditions network() {
    return partOfNetwork(1);
  }

  /** What makes up the whole network if a packet passes it so many times. */
  NetworkConditions partOfNetwork(int parts) {
    check("--lag", lag, 0, 1_000);
    check("--jitter", jitter, 0, 200);
    check("--loss", loss, 0, 50);
    return NetworkConditions.perfect()
        .withDelay(Duration.ofMillis(lag).dividedBy(2L * parts))
        .withJitter(Duration.ofMillis(jitter).dividedBy(parts))
        .withLoss(1 - StrictMath.pow(1 - loss / 100, 1.0 / parts));
  }

  String describeNetwork() {
    return "Round trip " + lag + " ms, jitter " + jitter + " ms, loss " + loss + "%";
  }

  void check(String option, double value, int min, int max) {
    if (!(value >= min && value <= max)) {
      throw new ParameterException(
          command.commandLine(), option + " must be from " + min + " to " + max);
    }
  }
}
