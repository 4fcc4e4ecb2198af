package dev.statecast.prediction;

import dev.statecast.World;
import java.util.Random;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One fixed step of a {@link Simulation} or a {@link Match}. It is valid only during the call that
 * is given it. Do not implement this.
 */
public interface Step {
  /** The length of every step. */
  float seconds();

  /**
   * Rises by one with each step. In an actor that takes inputs it counts that actor's steps, so it
   * is the same on the owner and the authority. Anywhere else it is the authority's own count. In a
   * match it is the match's, from 1.
   */
  long number();

  /** Whether this world has run the step before, and runs it again after a correction. */
  boolean isReplay();

  /** Whether this run counts: false where a client predicts, and true on every peer of a match. */
  boolean isAuthority();

  /** The world that runs the step. */
  World world();

  /** Runs a sound or another effect now, unless an earlier run of these steps has. */
  void once(Runnable effect);

  /**
   * Runs an effect that cannot be taken back, such as a victory screen, once this step is certain.
   * In a match that is when every player's input for it has come. An authority runs it now, and a
   * client that predicts never does.
   */
  void whenConfirmed(Runnable effect);

  /**
   * Random numbers that are the same on every peer and in a replay. Each actor has a sequence of
   * its own in each step, so do not keep this object. A player's program can foresee them.
   */
  Random random();

  /**
   * Spawns an actor in the channels or the cell of the one that is being stepped. Its own steps
   * begin with the next. A client shows it at once; the authority's actor then takes the same
   * object over, and without one it despawns.
   */
  void spawn(Object actor);

  /** Despawns an actor. A client hides it, until the authority has decided. */
  void despawn(Object actor);

  /**
   * Runs a hit test on the authority, with the other actors as the sender of this step's input drew
   * them. Where a client predicts, it does not run.
   */
  @SuppressWarnings("FunctionalInterfaceClash") // A lambda with a value picks the other.
  void rewind(Runnable action);

  /** As {@link #rewind(Runnable)}, and returns what was hit; null where a client predicts. */
  @SuppressWarnings("FunctionalInterfaceClash")
  <T> @Nullable T rewind(Supplier<@Nullable T> query);
}
