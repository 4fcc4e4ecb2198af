package dev.statecast.arena.net;

import dev.statecast.Interpolation;
import dev.statecast.Interpolation.Track;
import dev.statecast.World;
import dev.statecast.arena.rules.Effect;
import dev.statecast.arena.rules.Fighter;
import dev.statecast.arena.rules.Move;
import dev.statecast.arena.rules.Point;
import dev.statecast.arena.rules.Rocket;
import dev.statecast.prediction.Simulation;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Makes a world a player's: it predicts its own fighter, and knows where to draw everything. */
public final class Client {
  private static final Duration OTHERS_DELAY = Duration.ofMillis(100);

  public final World world;
  public final Simulation simulation;
  private final Track<Fighter> fighterX;
  private final Track<Fighter> fighterY;
  private final Track<Fighter> fighterAim;
  private final Track<Rocket> rocketX;
  private final Track<Rocket> rocketY;
  private boolean predicting = true;

  public Client(World world, Supplier<Move> input, Consumer<Effect> effects) {
    this.world = world;
    simulation = Simulation.of(world, Fighter.STEPS_PER_SECOND);
    simulation.input(Move.class, input);

    Interpolation<Fighter> fighters = simulation.smooth(Fighter.class, OTHERS_DELAY);
    fighterX = fighters.linear(fighter -> fighter.x);
    fighterY = fighters.linear(fighter -> fighter.y);
    fighterAim = fighters.radians(fighter -> fighter.aim);
    fighters.teleportOnChange(fighter -> fighter.lives);
    Interpolation<Rocket> rockets = simulation.smooth(Rocket.class, OTHERS_DELAY);
    rocketX = rockets.linear(rocket -> rocket.x);
    rocketY = rockets.linear(rocket -> rocket.y);

    // The effects of our own steps show at once. The server tells us of the rest.
    world.onSpawn(Fighter.class, fighter -> fighter.effects = effects);
    world.on(
        Effect.class,
        (server, effect) -> {
          boolean ours = effect.by() != null && simulation.isPredicted(effect.by());
          if (!ours || effect.kind() == Effect.Kind.HIT) {
            effects.accept(effect);
          }
        });
  }

  /** Turns prediction and lag compensation on or off together. */
  public void setPredicting(boolean on) {
    predicting = on;
    simulation.setPredicting(on);
    simulation.setLagCompensation(on);
  }

  public boolean isPredicting() {
    return predicting;
  }

  /** Empty until the server has sent it. */
  public Optional<Fighter> me() {
    return world.all(Fighter.class).stream().filter(world::isOwned).findAny();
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
