package game;

import dev.statecast.World;
import java.util.concurrent.atomic.AtomicBoolean;

public final class Server {
  public static void main(String[] args) throws InterruptedException {
    try (World world = new World(GameSchema.get())) {
      Sign sign = new Sign();
      sign.text = "welcome";
      world.spawn(sign);
      AtomicBoolean left = new AtomicBoolean();
      world.onDisconnection(connection -> left.set(true));
      System.out.println(world.listen("tcp://127.0.0.1:0"));
      while (!left.get()) {
        world.tick();
        Thread.sleep(10);
      }
      System.out.println("the client has left");
    }
  }
}
