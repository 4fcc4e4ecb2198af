package dev.statecast.arena;

import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.arena.net.Client;
import dev.statecast.arena.net.Server;
import dev.statecast.arena.rules.GameSchema;
import dev.statecast.arena.trial.Figures;
import dev.statecast.arena.trial.Trial;
import dev.statecast.arena.window.ArenaWindow;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A server and its client in one process. */
@Command(
    name = "demo",
    description = {
      "Starts a server, bots and a window.",
      "With no display a bot plays, and the exit status is 0 only if it meets the targets."
    })
final class DemoCommand implements Callable<Integer> {
  @Mixin SharedOptions options = new SharedOptions();

  @Option(names = "--bots", paramLabel = "COUNT", description = "How many opponents.")
  int bots = 3;

  @Override
  public Integer call() throws Exception {
    NetworkConditions network = options.network();
    options.check("--bots", bots, 1, 15);
    return options.hasWindow() ? play(network) : measure(network);
  }

  private int measure(NetworkConditions network) {
    Figures on = Trial.run(network, bots, /* predicting= */ true);
    Figures off = Trial.run(network, bots, /* predicting= */ false);
    PrintWriter out = options.command.commandLine().getOut();
    out.printf("%s%n%s", options.describeNetwork(), Figures.table(on, off)).flush();
    return on.meetTargets() ? 0 : 1;
  }

  private int play(NetworkConditions network) throws Exception {
    try (World world = new World(GameSchema.get())) {
      Server server = new Server(world);
      for (int i = 0; i < bots; i++) {
        server.addBot(/* armed= */ true);
      }
      World player = new World(GameSchema.get(), WorldOptions.defaults().withConditions(network));
      player.connect(new Loopback().listen(world));
      Loopback.tickUntil(
          ArenaWindow.open((input, effects) -> new Client(player, input, effects)), List.of(world));
      return 0;
    }
  }
}
