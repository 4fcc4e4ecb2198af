package example;

import dev.statecast.Connection;
import dev.statecast.World;

public class Server {
  public static void main(String[] args) throws InterruptedException {
    World world = new World(GameSchema.get());
    addRules(world);
    System.out.println("Listening at " + world.listen("tcp://127.0.0.1:7777"));
    while (true) {
      world.tick();
      Thread.sleep(50);
    }
  }

  static void addRules(World world) {
    world.onConnection(
        connection -> {
          Player player = new Player();
          player.name = nameOf(connection);
          world.spawn(player);
          world.setOwner(player, connection); // it also goes when the connection does
        });
    world.on(
        Chat.class,
        (from, chat) -> world.sendToAll(new Chat(nameOf(from) + ": " + clean(chat.text()))));
  }

  static String nameOf(Connection connection) {
    return "Player " + connection.id();
  }

  /** A client can send anything, null too. */
  static String clean(String text) {
    return text == null || text.length() > 200 ? "..." : text.replaceAll("\\p{Cc}", " ");
  }
}
