package dev.statecast.sample.actors;

import org.jspecify.annotations.Nullable;

/** Hears on a character's server of what another server's character has done. */
public interface Referee {
  /** The spell is null for a blow, which armour softens. */
  default void hit(Character victim, Character by, @Nullable String spell, int damage) {}

  default void reward(Character killer, Character victim) {}
}
