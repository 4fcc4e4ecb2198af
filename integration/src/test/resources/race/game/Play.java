package game;

import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.prediction.Simulation;

/** Prints what the owner of a runner predicts, and what both sides end with. */
public final class Play {
  private static final int RATE = 50;

  private static long nanos;
  private static float dx;

  private Play() {}

  public static void main(String[] args) throws Exception {
    WorldOptions options = WorldOptions.defaults().withClock(() -> nanos);
    try (World server = new World(GameSchema.get(), options);
        World client = new World(GameSchema.get(), options)) {
      Simulation.of(server, RATE).idle(Runner.rest());
      Simulation onClient = Simulation.of(client, RATE);
      onClient.input(Runner.Move.class, Play::takeMove);
      Runner.pickUp(onClient, "torch");
      Runner runner = new Runner();
      server.spawn(runner);
      client.connect(server.listen(args[0]));
      playASecond(server, client);
      server.setOwner(runner, server.connections().get(0));
      playASecond(server, client);

      Runner replica = client.all(Runner.class).get(0);
      dx = 8;
      while (dx != 0) {
        tick(client);
      }
      System.out.println("predicted " + replica.x() + " ahead of " + runner.x());
      playASecond(server, client);

      long corrections = onClient.corrections();
      runner.knockBack(3);
      RunnerRpc.tell(server, runner, Runner.rest());
      playASecond(server, client);
      System.out.println("corrected " + (onClient.corrections() > corrections));
      System.out.println("server " + runner);
      System.out.println("client " + replica);
    }
  }

  private static Runner.Move takeMove() {
    Runner.Move move = new Runner.Move(dx);
    dx = 0;
    return move;
  }

  private static void playASecond(World... worlds) {
    for (int i = 0; i < RATE; i++) {
      tick(worlds);
    }
  }

  private static void tick(World... worlds) {
    nanos += 1_000_000_000 / RATE;
    for (World world : worlds) {
      world.tick();
    }
  }
}
