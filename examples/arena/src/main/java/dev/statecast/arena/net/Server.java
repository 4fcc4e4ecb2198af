package dev.statecast.arena.net;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.arena.rules.Bot;
import dev.statecast.arena.rules.Fighter;
import dev.statecast.arena.rules.Move;
import dev.statecast.prediction.Simulation;
import java.util.List;

/** Makes a world the authority of the game. Its {@code tick()} then runs the steps that are due. */
public final class Server {
  private final World world;
  private final Simulation simulation;
  private int seats;

  public Server(World world) {
    this.world = world;
    simulation = Simulation.of(world, Fighter.STEPS_PER_SECOND);
    // A fighter steps with its owner's inputs, and goes when its owner does.
    world.onConnection(player -> world.setOwner(spawnFighter(), player));
    world.onDisconnection(this::dropScore);
  }

  /** Adds a fighter that the server steers. An unarmed one only runs. */
  public void addBot(boolean armed) {
    Fighter fighter = spawnFighter();
    Bot bot = new Bot(fighter.seat);
    simulation.input(
        fighter,
        Move.class,
        () -> bot.think(fighter.place(), armed ? fighter.enemiesIn(world) : List.of()));
  }

  private Fighter spawnFighter() {
    Fighter fighter = Fighter.inSeat(seats++);
    fighter.effects = world::sendToAll;
    world.spawn(fighter.score);
    world.spawn(fighter);
    return fighter;
  }

  private void dropScore(Connection player) {
    for (Fighter fighter : world.all(Fighter.class)) {
      if (player.equals(world.owner(fighter))) {
        world.despawn(fighter.score);
      }
    }
  }
}
