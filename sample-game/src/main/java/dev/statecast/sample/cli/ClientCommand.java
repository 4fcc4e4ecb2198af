package dev.statecast.sample.cli;

import dev.statecast.sample.client.GameClient;
import dev.statecast.sample.window.GameWindow;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** Lets a person play. */
@Command(name = "client", description = "Opens a window on a server.")
public final class ClientCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "URI", description = "The server.")
  String uri = NetworkOptions.DEFAULT_URI;

  @Mixin HeroOptions hero = new HeroOptions();
  @Mixin DataOption data = new DataOption();
  @Mixin NetworkOptions network = new NetworkOptions();

  @Override
  public Integer call() {
    if (!GameWindow.hasDisplay()) {
      System.err.println("There is no display to open a window on. \"bots\" needs none.");
      return 1;
    }
    GameWindow.open(GameClient.over(network.conditions(), data.read(), uri, hero.token())).join();
    return 0;
  }
}
