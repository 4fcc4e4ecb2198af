package dev.statecast.sample.client;

import dev.statecast.World;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.actors.Kin;
import dev.statecast.sample.actors.PlayerController;
import dev.statecast.sample.actors.PlayerControllerRpc;
import dev.statecast.sample.actors.Portal;
import dev.statecast.sample.actors.Zone;
import dev.statecast.sample.data.Spell;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** The replicas that a player has at one moment. */
public record Scene(World world, PlayerController me, Character hero, Zone zone, GameState state) {
  public Kin kin() {
    return new Kin(world);
  }

  /** Those in this zone, nearest first. A party's members are seen in other zones too. */
  public List<Character> characters() {
    return world.all(Character.class).stream()
        .filter(character -> character.zone.equals(zone.name))
        .sorted(Comparator.comparingDouble(hero::distanceTo))
        .toList();
  }

  public Optional<Character> nearest(Predicate<Character> wanted) {
    return characters().stream().filter(Character::isAlive).filter(wanted).findFirst();
  }

  /** The other members of the hero's party, by name. */
  public List<Character> party() {
    return world.all(Character.class).stream()
        .filter(other -> other != hero && hero.party != 0 && other.party == hero.party)
        .sorted(Comparator.comparing(other -> other.name))
        .toList();
  }

  public List<Portal> portals() {
    return world.all(Portal.class);
  }

  public List<Character> pets() {
    return kin().petsOf(hero);
  }

  public boolean isEnemy(Character other) {
    return !kin().areFriends(hero, other);
  }

  public boolean isWild(Character other) {
    return other.body.tameable() && kin().masterOf(other) == null;
  }

  /** The server picks the target, since it knows of one that was chosen a moment ago. */
  public void cast(Spell spell) {
    PlayerControllerRpc.cast(world, me, spell.name(), null);
  }

  public List<Spell> memorisedSpells() {
    return hero.memorised.stream().map(state.spells::get).filter(Objects::nonNull).toList();
  }
}
