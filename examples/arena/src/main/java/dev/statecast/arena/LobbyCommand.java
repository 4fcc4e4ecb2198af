package dev.statecast.arena;

import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.arena.net.Client;
import dev.statecast.arena.net.LobbyPlayer;
import dev.statecast.arena.net.LobbyServer;
import dev.statecast.arena.rules.GameSchema;
import dev.statecast.arena.trial.LobbyTrial;
import dev.statecast.arena.window.ArenaWindow;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A server with many rooms, and its players, in one process. */
@Command(
    name = "lobby",
    description = {
      "Starts a server of rooms, bots that fill them, and a window.",
      "With no display the bots play three bouts each, and the exit status is 0 only if nothing"
          + " crossed between rooms or is left."
    })
final class LobbyCommand implements Callable<Integer> {
  @Mixin SharedOptions options = new SharedOptions();

  @Option(names = "--bots", paramLabel = "COUNT", description = "How many bots.")
  int bots = 11;

  @Override
  public Integer call() throws Exception {
    NetworkConditions network = options.network();
    options.check("--bots", bots, 1, 400);
    return options.hasWindow() ? play(network) : measure(network);
  }

  private int measure(NetworkConditions network) {
    try (LobbyTrial trial = new LobbyTrial(network, bots)) {
      trial.play();
      PrintWriter out = options.command.commandLine().getOut();
      out.printf("%s, %d bots%n%s", options.describeNetwork(), bots, trial.table()).flush();
      return trial.passes() ? 0 : 1;
    }
  }

  private int play(NetworkConditions network) throws Exception {
    World server = new World(GameSchema.get());
    List<World> worlds = new ArrayList<>(List.of(server));
    try {
      new LobbyServer(server);
      World own = new World(GameSchema.get(), WorldOptions.defaults().withConditions(network));
      own.connect(new Loopback().listen(server));
      String address = server.listen("mem://lobby");
      for (int i = 0; i < bots; i++) {
        World world = new World(GameSchema.get());
        worlds.add(world);
        world.connect(address);
        LobbyPlayer.bot(world, i).play(Integer.MAX_VALUE);
      }
      Loopback.tickUntil(
          ArenaWindow.open(
              (input, effects) -> {
                LobbyPlayer person = new LobbyPlayer(new Client(own, input, effects));
                person.play(Integer.MAX_VALUE);
                return person.client;
              }),
          worlds);
      return 0;
    } finally {
      worlds.forEach(World::close);
    }
  }
}
