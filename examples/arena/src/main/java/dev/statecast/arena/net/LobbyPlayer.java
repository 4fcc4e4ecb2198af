package dev.statecast.arena.net;

import dev.statecast.World;
import dev.statecast.arena.rules.Bot;
import dev.statecast.arena.rules.Bout;
import dev.statecast.arena.rules.Fighter;
import dev.statecast.arena.rules.Move;
import dev.statecast.rooms.RoomClient;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Plays one bout after another. */
public final class LobbyPlayer {
  public final Client client;
  public final RoomClient rooms;

  /** The bouts that it has seen to their result. */
  public int played;

  public @Nullable Throwable problem;

  private int toPlay;

  public LobbyPlayer(Client client) {
    this.client = client;
    rooms = RoomClient.of(client.world);
    rooms.onJoin(room -> client.world.sendToServer(new Bout.Ready()));
    rooms.onLeave(
        room -> {
          played += room.state(Bout.class).best >= 0 ? 1 : 0;
          play(toPlay - 1);
        });
  }

  public static LobbyPlayer bot(World world, long seed) {
    Bot bot = new Bot(seed);
    Supplier<@Nullable Move> input =
        () ->
            world.all(Fighter.class).stream()
                .filter(world::isOwned)
                .findAny()
                .map(me -> bot.think(me.place(), me.enemiesIn(world)))
                .orElse(null);
    return new LobbyPlayer(new Client(world, input, effect -> {}));
  }

  public void play(int bouts) {
    toPlay = bouts;
    if (bouts > 0) {
      var unused = rooms.joinOrCreate(Bout.KIND).whenComplete((room, failure) -> problem = failure);
    }
  }

  public boolean isDone() {
    return toPlay == 0 || problem != null;
  }
}
