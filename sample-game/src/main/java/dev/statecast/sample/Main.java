package dev.statecast.sample;

import dev.statecast.sample.cli.BotsCommand;
import dev.statecast.sample.cli.ClientCommand;
import dev.statecast.sample.cli.DataCommand;
import dev.statecast.sample.cli.DemoCommand;
import dev.statecast.sample.cli.ServerCommand;
import dev.statecast.sample.cli.WebCommand;
import dev.statecast.sample.data.DataException;
import java.io.UncheckedIOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The game's command line. */
@Command(
    name = "sample-game",
    description = "A small online role-playing world, replicated by Statecast.",
    showDefaultValues = true,
    scope = ScopeType.INHERIT,
    subcommands = {
      DemoCommand.class,
      WebCommand.class,
      ServerCommand.class,
      ClientCommand.class,
      BotsCommand.class,
      DataCommand.class
    })
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Shows this help.")
  boolean help;

  private Main() {}

  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  static CommandLine commandLine() {
    return new CommandLine(new Main()).setExecutionExceptionHandler(Main::explain);
  }

  /** A bad file, address or folder gets one line. Anything else is a bug, and keeps its trace. */
  private static int explain(Exception failure, CommandLine command, ParseResult arguments)
      throws Exception {
    if (failure instanceof DataException
        || failure instanceof IllegalArgumentException
        || failure instanceof UncheckedIOException) {
      command.getErr().println(failure.getMessage());
      return 1;
    }
    throw failure;
  }
}
