package dev.statecast.sample.cli;

import dev.statecast.NetworkConditions;
import java.time.Duration;
import picocli.CommandLine.Option;

/** Makes a client's network worse than it is. */
final class NetworkOptions {
  static final String DEFAULT_URI = "tcp://127.0.0.1:7777";

  @Option(names = "--lag", paramLabel = "MS", description = "Adds to the round-trip time.")
  int lag;

  @Option(names = "--loss", paramLabel = "PERCENT", description = "Loses packets, both ways.")
  int loss;

  NetworkConditions conditions() {
    return NetworkConditions.perfect()
        .withDelay(Duration.ofMillis(Ranges.check("--lag", lag, 0, 2_000)).dividedBy(2))
        .withLoss(Ranges.check("--loss", loss, 0, 50) / 100.0);
  }
}
