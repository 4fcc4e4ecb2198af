package game;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.statecast.Login;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.rooms.RoomServer;
import java.time.Duration;

/** The server of the guide to TypeScript. */
public final class Server {
  private Server() {}

  public static void main(String[] args) throws InterruptedException {
    String address = args.length > 0 ? args[0] : "ws://127.0.0.1:7778";
    WorldOptions options = WorldOptions.defaults().withResumeGrace(Duration.ofSeconds(20));
    World server = new World(GameSchema.get(), options);
    server.authenticate(
        (peer, name) ->
            completedFuture(name.matches("\\w+") ? Login.accept(name) : Login.refuse("bad name")));
    server.onConnection(
        peer -> {
          Player player = new Player();
          player.name = (String) peer.account();
          server.spawn(player);
          server.setOwner(player, peer);
          PlayerRpc.greet(server, player, "welcome");
        });
    server.on(Chat.class, (from, chat) -> server.sendToAll(chat));
    RoomServer.of(server).define("race", 2, Race::new);
    System.out.println(server.listen(address));
    while (true) {
      server.tick();
      Thread.sleep(50);
    }
  }
}
