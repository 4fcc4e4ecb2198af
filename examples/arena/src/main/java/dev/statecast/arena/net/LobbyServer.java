package dev.statecast.arena.net;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.arena.rules.Bout;
import dev.statecast.arena.rules.Fighter;
import dev.statecast.arena.rules.Score;
import dev.statecast.prediction.Simulation;
import dev.statecast.rooms.Room;
import dev.statecast.rooms.RoomKind;
import dev.statecast.rooms.RoomServer;

/**
 * Makes a world the authority of many bouts. The fighters' code is the same as in a single game.
 */
public final class LobbyServer {
  private static final int WAIT_SECONDS = 5;
  private static final int PLAY_SECONDS = 20;

  public final RoomServer rooms;
  public final RoomKind<Bout> bouts;

  public LobbyServer(World world) {
    Simulation.of(world, Fighter.STEPS_PER_SECOND);
    rooms = RoomServer.of(world);
    bouts = rooms.define(Bout.KIND, Bout.SEATS, Bout::new);
    bouts
        .onCreate(room -> setTimer(room, WAIT_SECONDS))
        .on(Bout.Ready.class, (room, player, ready) -> room.state().readyPlayers.add(player))
        .onTick(LobbyServer::tick)
        .onLeave(LobbyServer::forget);
  }

  /** The room of a fighter, since no two of a server have the same seat. */
  public static long roomOf(Fighter fighter) {
    return fighter.seat / Bout.SEATS;
  }

  private static void tick(Room<Bout> room) {
    Bout bout = room.state();
    bout.ready = bout.readyPlayers.size();
    bout.secondsLeft = (int) Math.ceil((bout.deadlineMillis - room.world().timeMillis()) / 1000);
    if (!bout.started && (bout.ready == Bout.SEATS || bout.secondsLeft <= 0)) {
      start(room);
    } else if (bout.started && bout.secondsLeft <= 0) {
      bout.best = room.all(Score.class).stream().mapToInt(score -> score.knockouts).max().orElse(0);
      room.close("time is up");
    }
  }

  private static void start(Room<Bout> room) {
    room.setLocked(true);
    room.state().started = true;
    setTimer(room, PLAY_SECONDS);
    int seat = Math.toIntExact(room.id() * Bout.SEATS);
    for (Connection player : room.players()) {
      Fighter fighter = room.spawn(Fighter.inSeat(seat++), player);
      fighter.effects = room::send;
      room.spawn(fighter.score);
    }
  }

  /** The fighter goes with its player. */
  private static void forget(Room<Bout> room, Connection player) {
    room.state().readyPlayers.remove(player);
    for (Fighter fighter : room.all(Fighter.class)) {
      if (player.equals(room.world().owner(fighter))) {
        room.world().despawn(fighter.score);
      }
    }
  }

  private static void setTimer(Room<Bout> room, int seconds) {
    room.state().deadlineMillis = room.world().timeMillis() + 1000 * seconds;
  }
}
