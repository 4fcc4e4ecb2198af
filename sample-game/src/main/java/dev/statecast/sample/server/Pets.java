package dev.statecast.sample.server;

import static dev.statecast.sample.server.Refusal.present;
import static dev.statecast.sample.server.Refusal.require;

import dev.statecast.World;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.Kin;
import org.jspecify.annotations.Nullable;

/** Taming and riding. A pet is its master's child, so it is seen, owned and saved with it. */
final class Pets {
  static final int MAX_PETS = 3;
  static final int TAMING_ENERGY = 30;
  private static final double RANGE = 6;

  private final World world;
  private final Population population;
  private final Kin kin;

  Pets(World world, Population population) {
    this.world = world;
    this.population = population;
    kin = new Kin(world);
  }

  /** The creature brings its own pets along. */
  void tame(Character hero, @Nullable Character named) {
    Character creature = present(named, "There is nothing to tame.");
    require(world.isMine(creature) && hero.distanceTo(creature) <= RANGE, "That is too far away.");
    require(
        creature.isAlive() && creature.body.tameable() && creature.playerState == null,
        "That cannot be tamed.");
    require(kin.masterOf(creature) == null, "That has a master.");
    require(kin.petsOf(hero).size() < MAX_PETS, "You have pets enough.");
    require(hero.energy.value >= TAMING_ENERGY, "You lack the energy.");
    hero.energy.add(-TAMING_ENERGY);
    world.setParent(creature, hero);
  }

  void release(Character hero, @Nullable Character named) {
    population.setLoose(own(hero, named));
  }

  void ride(Character hero, @Nullable Character named) {
    Character pet = own(hero, named);
    require(pet.isAlive() && pet.body.rideable(), "That cannot be ridden.");
    require(hero.distanceTo(pet) <= RANGE, "That is too far away.");
    hero.mount = pet;
  }

  private Character own(Character hero, @Nullable Character named) {
    Character pet = present(named, "You have no such pet.");
    require(kin.masterOf(pet) == hero, "That is not your pet.");
    return pet;
  }
}
