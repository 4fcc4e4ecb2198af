package dev.statecast.sample.cli;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Who a player logs in as. */
final class HeroOptions {
  @Option(names = "--name", description = "Your hero's name.")
  String name = "Wanderer";

  @Option(names = "--race", description = "A new hero's race, such as dwarf.")
  @Nullable String race;

  @Option(
      names = "--class",
      paramLabel = "<class>",
      description = "A new hero's class, such as warrior.")
  @Nullable String profession;

  String token() {
    return String.join(":", name, Objects.toString(race, ""), Objects.toString(profession, ""));
  }
}
