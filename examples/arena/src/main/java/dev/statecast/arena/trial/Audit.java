package dev.statecast.arena.trial;

import dev.statecast.World;
import dev.statecast.arena.net.LobbyPlayer;
import dev.statecast.arena.net.LobbyServer;
import dev.statecast.arena.rules.Bout;
import dev.statecast.arena.rules.Effect;
import dev.statecast.arena.rules.Fighter;
import dev.statecast.arena.rules.Rocket;
import dev.statecast.arena.rules.Score;
import dev.statecast.rooms.JoinedRoom;
import dev.statecast.rooms.Room;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Watches a lobby's server and clients for anything that crosses between bouts or outlives its own.
 */
final class Audit {
  long crossings;
  long effects;
  long hits;

  private final World server;
  private final LobbyServer lobby;
  private final List<LobbyPlayer> players = new ArrayList<>();
  private final Set<Object> spawned = Collections.newSetFromMap(new IdentityHashMap<>());

  Audit(World server, LobbyServer lobby) {
    this.server = server;
    this.lobby = lobby;
    lobby.bouts.onTick(
        room -> {
          for (Object actor : room.all(Object.class)) {
            if (spawned.add(actor) && actor instanceof Fighter fighter) {
              fighter.effects = fighter.effects.andThen(effect -> checkCause(fighter, effect));
            }
          }
        });
  }

  void watch(LobbyPlayer player) {
    players.add(player);
    player.client.world.on(
        Effect.class,
        (from, effect) -> {
          effects++;
          check(player, effect.by());
        });
  }

  /** Call it after each frame. */
  void look() {
    for (LobbyPlayer player : players) {
      World world = player.client.world;
      world.all(Fighter.class).forEach(fighter -> check(player, fighter));
      world.all(Rocket.class).forEach(rocket -> check(player, rocket.shooter));
      crossings += Math.max(0, world.all(Bout.class).size() - 1);
      crossings += Math.max(0, world.all(Score.class).size() - Bout.SEATS);
    }
  }

  int actorsSeen() {
    return spawned.size();
  }

  /** The rooms, actors, channels and replicas that are still there. */
  long leftOver() {
    return lobby.rooms.rooms().size()
        + spawned.stream().filter(actor -> server.netId(actor) != 0).count()
        + server.all(Object.class).size()
        + (server.channels().size() - 1)
        + players.stream().mapToInt(player -> player.client.world.all(Object.class).size()).sum();
  }

  /** A shot from another bout would show here, as the victim's own effect. */
  private void checkCause(Fighter fighter, Effect effect) {
    Room<?> running = lobby.rooms.current();
    hits += effect.kind() == Effect.Kind.HIT ? 1 : 0;
    crossings += running == null || running.id() != LobbyServer.roomOf(fighter) ? 1 : 0;
  }

  /** No bot leaves early, so a fighter that a client cannot see is another bout's. */
  private void check(LobbyPlayer player, @Nullable Fighter fighter) {
    JoinedRoom room = player.rooms.current();
    boolean isOwn = fighter != null && (room == null || room.id() == LobbyServer.roomOf(fighter));
    crossings += isOwn ? 0 : 1;
  }
}
