package dev.statecast.sample.server;

import dev.statecast.World;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.Kin;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The characters that this server rules. Any may come or go in the middle of a loop over all. */
final class Population {
  private final World world;
  private final Zones zones;
  private final Kin kin;

  Population(World world, Zones zones) {
    this.world = world;
    this.zones = zones;
    kin = new Kin(world);
  }

  /** Skips those that go before their turn, and those that come meanwhile. */
  void forEach(Consumer<Character> action) {
    for (Character character : world.all(Character.class)) {
      if (world.isMine(character)) {
        action.accept(character);
      }
    }
  }

  /** Of this server's own, since it does not know the ratings of the others. */
  Optional<Character> nearest(Character to, double range, Predicate<Character> wanted) {
    return world.all(Character.class).stream()
        .filter(other -> to.distanceTo(other) <= range && world.isMine(other) && wanted.test(other))
        .min(Comparator.comparingDouble(to::distanceTo));
  }

  /** Takes a character out of the world, and sets its pets loose. */
  void remove(Character character) {
    kin.petsOf(character).forEach(this::setLoose);
    removeWithPets(character);
  }

  void removeWithPets(Character leader) {
    kin.familyOf(leader).forEach(this::letGoOf);
    world.despawn(leader);
  }

  /** Clears every target and every mount that is this character. */
  void letGoOf(Character gone) {
    forEach(
        character -> {
          character.target = character.target == gone ? null : character.target;
          character.mount = character.mount == gone ? null : character.mount;
        });
  }

  void setLoose(Character pet) {
    letGoOf(pet);
    pet.target = null;
    world.setParent(pet, null);
    // It still has its master's owner and channels, a party's among them.
    world.setOwner(pet, null);
    world.move(pet, world.global());
    zones.place(pet);
  }
}
