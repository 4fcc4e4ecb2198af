package dev.statecast.sample.actors;

import dev.statecast.World;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Masters and pets, which a world knows as parents and children. It works on replicas too. */
public record Kin(World world) {
  public @Nullable Character masterOf(Character pet) {
    return world.parent(pet) instanceof Character master ? master : null;
  }

  /** The master's master and so on, or the character itself. */
  public Character leaderOf(Character character) {
    Character master = masterOf(character);
    return master == null ? character : leaderOf(master);
  }

  public List<Character> petsOf(Character master) {
    return world.children(master).stream()
        .filter(Character.class::isInstance)
        .map(Character.class::cast)
        .toList();
  }

  /** The character, its pets, their pets and so on. */
  public List<Character> familyOf(Character master) {
    List<Character> family = new ArrayList<>(List.of(master));
    petsOf(master).forEach(pet -> family.addAll(familyOf(pet)));
    return family;
  }

  /**
   * Pets take their leader's side. A hero's own rating decides, since that is the one that its
   * client knows. Between creatures, one good rating keeps the peace.
   */
  public boolean areFriends(Character one, Character other) {
    Character first = leaderOf(one);
    Character second = leaderOf(other);
    if (first == second) {
      return true;
    } else if (first.playerState != null) {
      return first.isFriendOf(second.faction);
    }
    return second.isFriendOf(first.faction)
        || (second.playerState == null && first.isFriendOf(second.faction));
  }
}
