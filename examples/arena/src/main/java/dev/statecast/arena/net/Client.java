package dev.statecast.arena.net;

import dev.statecast.World;
import dev.statecast.arena.rules.Effect;
import dev.statecast.arena.rules.Fighter;
import dev.statecast.arena.rules.Move;
import dev.statecast.arena.rules.Rocket;
import dev.statecast.prediction.Simulation;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes a world a player's: it predicts its own fighter, and draws the others a little late. */
public final class Client extends View {
  private static final Duration OTHERS_DELAY = Duration.ofMillis(100);

  public final Simulation simulation;
  private boolean predicting = true;

  public Client(World world, Supplier<? extends @Nullable Move> input, Consumer<Effect> effects) {
    this(world, Simulation.of(world, Fighter.STEPS_PER_SECOND), input, effects);
  }

  private Client(
      World world,
      Simulation simulation,
      Supplier<? extends @Nullable Move> input,
      Consumer<Effect> effects) {
    super(
        world,
        simulation.smooth(Fighter.class, OTHERS_DELAY),
        simulation.smooth(Rocket.class, OTHERS_DELAY));
    this.simulation = simulation;
    simulation.input(Move.class, input);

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

  @Override
  public boolean isMine(Fighter fighter) {
    return world.isOwned(fighter);
  }
}
