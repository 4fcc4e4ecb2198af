package game;

import dev.statecast.Connection;
import dev.statecast.World;

public final class Client {
  public static void main(String[] args) throws InterruptedException {
    try (World world = new World(GameSchema.get())) {
      Connection connection = world.connect(args[0]);
      while (world.all(Sign.class).isEmpty()) {
        if (connection.closeReason() != null) {
          throw new IllegalStateException(connection.closeReason());
        }
        world.tick();
        Thread.sleep(10);
      }
      System.out.println("the sign says " + world.all(Sign.class).get(0).text);
    }
  }
}
