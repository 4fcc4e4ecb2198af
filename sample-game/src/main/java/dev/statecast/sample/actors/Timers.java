package dev.statecast.sample.actors;

import java.util.List;
import java.util.Objects;

/**
 * Counts down a character's spells. Its owner does so too, and thus foresees the end of a haste.
 */
public final class Timers {
  private Timers() {}

  /** Takes back a spell's effect, if the character is under it. */
  public static void end(Character character, String spell) {
    Effect effect = character.effects.remove(spell);
    if (effect != null) {
      boolean wasAlive = character.isAlive();
      Objects.requireNonNull(character.attribute(effect.attribute())).unshift(effect.shift());
      if (!wasAlive) {
        character.health.value = 0; // The end of a curse raises no one.
      }
    }
  }

  static void countFrame(Character character) {
    character.recharging.replaceAll((spell, frames) -> frames - 1);
    character.recharging.values().removeIf(frames -> frames <= 0);
    character.effects.replaceAll((spell, effect) -> effect.aFrameLater());
    List<String> spent =
        character.effects.entrySet().stream()
            .filter(effect -> effect.getValue().framesLeft() <= 0)
            .map(effect -> effect.getKey())
            .toList();
    spent.forEach(spell -> end(character, spell));
  }
}
