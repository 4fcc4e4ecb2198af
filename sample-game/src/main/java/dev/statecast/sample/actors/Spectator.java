package dev.statecast.sample.actors;

import org.jspecify.annotations.Nullable;

/** Hears on a client of what is worth an animation. */
public interface Spectator {
  /** The amount is negative for harm. The source is null if it is out of sight. */
  default void struck(
      Character target, @Nullable Character by, @Nullable String spell, int amount) {}

  default void gainedLevel(Character character) {}
}
