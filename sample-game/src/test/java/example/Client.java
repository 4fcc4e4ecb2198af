package example;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.statecast.Connection;
import dev.statecast.World;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

public class Client {
  public static void main(String[] args) throws InterruptedException {
    World world = new World(GameSchema.get());
    watch(world, System.out::println);
    Connection server = world.connect("tcp://127.0.0.1:7777");

    // One thread uses a world, so the keyboard's thread only fills a queue.
    Queue<String> typed = new ConcurrentLinkedQueue<>();
    BufferedReader keyboard = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    Thread reader = new Thread(() -> keyboard.lines().forEach(typed::add));
    reader.setDaemon(true);
    reader.start();

    while (server.closeReason() == null) {
      world.tick();
      for (Player player : world.all(Player.class)) {
        while (world.isOwned(player) && !typed.isEmpty()) {
          obey(world, player, typed.remove());
        }
      }
      Thread.sleep(50);
    }
    System.out.println("Disconnected: " + server.closeReason());
    world.close();
  }

  static void watch(World world, Consumer<String> screen) {
    world.onSpawn(Player.class, player -> screen.accept(player.name + " is here"));
    world.onDespawn(Player.class, player -> screen.accept(player.name + " has left"));
    world.onUpdate(
        Player.class,
        player -> {
          String steps = world.isOwned(player) ? " after step " + player.steps : "";
          screen.accept(player.name + " is at " + player.x + ", " + player.y + steps);
        });
    world.on(Chat.class, (from, chat) -> screen.accept(chat.text()));
  }

  static void obey(World world, Player me, String line) {
    switch (line) {
      case "n" -> PlayerRpc.move(world, me, 0, -1);
      case "s" -> PlayerRpc.move(world, me, 0, 1);
      case "w" -> PlayerRpc.move(world, me, -1, 0);
      case "e" -> PlayerRpc.move(world, me, 1, 0);
      default -> world.sendToServer(new Chat(line));
    }
  }
}
