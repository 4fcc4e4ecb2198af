package dev.statecast.sample.cli;

import dev.statecast.Connection;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.client.Crowd;
import dev.statecast.sample.client.GameClient;
import dev.statecast.sample.demo.Pace;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Fills a server with players. */
@Command(name = "bots", description = "Sends bots to a server, until Ctrl-C.")
public final class BotsCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "URI", description = "The server.")
  String uri = NetworkOptions.DEFAULT_URI;

  @Option(names = "--count", description = "How many.")
  int count = 8;

  @Mixin DataOption data = new DataOption();
  @Mixin NetworkOptions network = new NetworkOptions();

  @Override
  public Integer call() {
    try (Shutdown shutdown = new Shutdown();
        Crowd crowd = new Crowd(data.read(), uri, network.conditions())) {
      crowd.growTo(Ranges.check("--count", count, 1, Ranges.MAX_BOTS));
      for (GameClient bot : crowd.clients()) {
        bot.world().onDisconnection(BotsCommand::report);
      }
      Pace pace = new Pace(GameState.FRAME_TIME);
      while (!shutdown.hasBegun()) {
        crowd.frame();
        if (crowd.clients().stream().allMatch(bot -> bot.connection().closeReason() != null)) {
          return 1;
        }
        pace.awaitFrame();
      }
      return 0;
    }
  }

  private static void report(Connection lost) {
    String news = lost.successor() == null ? "A bot has left: " : "A bot is joining again: ";
    System.err.println(news + lost.closeReason());
  }
}
