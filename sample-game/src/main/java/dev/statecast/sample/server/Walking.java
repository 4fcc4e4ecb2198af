package dev.statecast.sample.server;

import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.actors.Stance;
import dev.statecast.sample.data.Spot;

/** Moves characters, a frame at a time. */
final class Walking {
  private Walking() {}

  /** The metres that a character covers in a frame, on its mount if it has one. */
  static double stride(Character character) {
    Character legs = character.mount == null ? character : character.mount;
    return legs.speed.value / 10.0 / GameState.FRAMES_PER_SECOND;
  }

  /** Takes one step, and returns whether the character has arrived. */
  static boolean step(Character character, Spot goal, double stride, Stance stance) {
    Spot here = character.spot();
    boolean arrives = here.distanceTo(goal) <= stride;
    if (!here.equals(goal)) {
      character.heading = (float) here.headingTo(goal);
    }
    character.stance = stance;
    character.putAt(character.zone, arrives ? goal : here.along(character.heading, stride));
    return arrives;
  }
}
