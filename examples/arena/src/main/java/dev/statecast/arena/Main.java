package dev.statecast.arena;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The game's command line. */
@Command(
    name = "arena",
    description = "A top-down shooter that shows prediction, lag compensation, rollback and rooms.",
    showDefaultValues = true,
    scope = ScopeType.INHERIT,
    subcommands = {DemoCommand.class, DuelCommand.class, LobbyCommand.class, ReplayCommand.class})
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  public static void main(String[] args) {
    System.exit(new CommandLine(new Main()).execute(args));
  }
}
