package dev.statecast.arena.net;

import dev.statecast.Interpolation;
import dev.statecast.Interpolation.Track;
import dev.statecast.World;
import dev.statecast.arena.rules.Fighter;
import dev.statecast.arena.rules.Point;
import dev.statecast.arena.rules.Rocket;
import java.util.Optional;

/** A world as its player sees it: whose fighter is whose, and where to draw everything. */
public abstract sealed class View permits Client, Peer {
  public final World world;
  private final Track<Fighter> fighterX;
  private final Track<Fighter> fighterY;
  private final Track<Fighter> fighterAim;
  private final Track<Rocket> rocketX;
  private final Track<Rocket> rocketY;

  View(World world, Interpolation<Fighter> fighters, Interpolation<Rocket> rockets) {
    this.world = world;
    fighterX = fighters.linear(fighter -> fighter.x);
    fighterY = fighters.linear(fighter -> fighter.y);
    fighterAim = fighters.radians(fighter -> fighter.aim);
    fighters.teleportOnChange(fighter -> fighter.lives);
    rocketX = rockets.linear(rocket -> rocket.x);
    rocketY = rockets.linear(rocket -> rocket.y);
  }

  public abstract boolean isMine(Fighter fighter);

  /** Empty until the player has joined. */
  public Optional<Fighter> me() {
    return world.all(Fighter.class).stream().filter(this::isMine).findAny();
  }

  public Point drawn(Fighter fighter) {
    return new Point((float) fighterX.get(fighter), (float) fighterY.get(fighter));
  }

  public Point drawn(Rocket rocket) {
    return new Point((float) rocketX.get(rocket), (float) rocketY.get(rocket));
  }

  public float drawnAim(Fighter fighter) {
    return (float) fighterAim.get(fighter);
  }
}
