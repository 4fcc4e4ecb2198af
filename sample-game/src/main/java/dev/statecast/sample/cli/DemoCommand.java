package dev.statecast.sample.cli;

import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.client.GameClient;
import dev.statecast.sample.data.GameData;
import dev.statecast.sample.demo.Demo;
import dev.statecast.sample.demo.Report;
import dev.statecast.sample.window.GameWindow;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The whole game in one process. */
@Command(
    name = "demo",
    description = {
      "Starts a server, bots and a window, and saves nothing.",
      "With no display it plays for some seconds, and exits with 0 only if each bot's replicas equal what it may see."
    })
public final class DemoCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "URI", description = "Where the server listens.")
  String uri = "tcp://127.0.0.1:0";

  @Option(names = "--bots", description = "How many.")
  int bots = 6;

  @Option(names = "--headless", description = "Acts as if there were no display.")
  boolean headless;

  @Option(names = "--seconds", description = "How long to play with no display.")
  int seconds = 5;

  @Mixin HeroOptions hero = new HeroOptions();
  @Mixin DataOption data = new DataOption();
  @Mixin NetworkOptions network = new NetworkOptions();

  @Override
  public Integer call() {
    Ranges.check("--bots", bots, 1, Ranges.MAX_BOTS);
    Ranges.check("--seconds", seconds, 1, 86_400);
    GameData templates = data.read();
    try (Demo demo = new Demo(templates, uri, network.conditions(), GameState.FRAME_TIME)) {
      System.out.println(bots + " bots are playing at " + demo.address());
      if (headless || !GameWindow.hasDisplay()) {
        Report report = demo.playAndCompare(bots, GameState.frames(seconds));
        System.out.print(report.text());
        return report.exitStatus();
      }
      CompletableFuture<?> closed =
          GameWindow.open(
              GameClient.over(network.conditions(), templates, demo.address(), hero.token()));
      demo.playWhile(bots, () -> !closed.isDone());
      closed.join();
      return 0;
    }
  }
}
