package dev.statecast.sample.server;

import static dev.statecast.sample.server.Refusal.present;
import static dev.statecast.sample.server.Refusal.require;

import dev.statecast.World;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.CharacterRpc;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.actors.Item;
import dev.statecast.sample.actors.Kin;
import dev.statecast.sample.actors.Referee;
import dev.statecast.sample.actors.Stance;
import dev.statecast.sample.data.ItemKind;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Fighting, healing, dying and rising again. */
final class Combat implements Referee {
  static final double REACH = 1.8;
  private static final int FRAMES_BETWEEN_SWINGS = GameState.frames(1);
  private static final int FRAMES_DEAD = GameState.frames(4);
  private static final int FRAMES_UNTIL_HEALING = GameState.frames(5);
  private static final int SECONDS_TO_RECOVER = 25;

  private final Population population;
  private final Zones zones;
  private final Rewards rewards;
  private final World world;
  private final Random random;
  private final Kin kin;

  Combat(Population population, Zones zones, Rewards rewards, World world, Random random) {
    this.population = population;
    this.zones = zones;
    this.rewards = rewards;
    this.world = world;
    this.random = random;
    kin = new Kin(world);
    // Another server's character is hit through a call, which reaches the server that has it.
    world.onHandOver(Character.class, character -> character.referee = this);
    world.onDespawn(Character.class, population::letGoOf);
  }

  boolean mayAttack(Character attacker, Character other) {
    return other.isAlive() && attacker.zone.equals(other.zone) && !kin.areFriends(attacker, other);
  }

  /** Checks an enemy that a player has named. */
  Character checkEnemy(Character hero, @Nullable Character named, double range) {
    Character enemy = present(named, "You have no target.");
    require(hero.distanceTo(enemy) <= range, "That is too far away.");
    require(enemy.isAlive(), "That is dead already.");
    require(mayAttack(hero, enemy), "That is a friend.");
    return enemy;
  }

  /** The character's target, which is dropped if it can no longer be fought. */
  @Nullable Character enemyOf(Character character) {
    if (character.target instanceof Character enemy && mayAttack(character, enemy)) {
      return enemy;
    }
    character.target = null;
    return null;
  }

  /** Chases the enemy, or swings at it. */
  void fight(Character attacker, Character enemy) {
    if (attacker.distanceTo(enemy) > REACH) {
      attacker.setOut(enemy.spot(), Stance.CHASING);
      return;
    }
    attacker.halt(Stance.FIGHTING);
    attacker.heading = (float) attacker.spot().headingTo(enemy.spot());
    if (attacker.mind.framesUntilSwing == 0) {
      attacker.mind.framesUntilSwing = FRAMES_BETWEEN_SWINGS;
      int blow = attacker.valueOf("strength") / 2 + power(attacker, ItemKind.Slot.WEAPON);
      strike(enemy, attacker, null, blow + random.nextInt(3));
    }
  }

  void strike(Character victim, Character attacker, @Nullable String spell, int damage) {
    if (world.isMine(victim)) {
      hit(victim, attacker, spell, damage);
    } else {
      CharacterRpc.hit(world, victim, attacker, spell, damage);
    }
  }

  @Override
  public void hit(Character victim, Character by, @Nullable String spell, int damage) {
    if (victim.isAlive()) {
      int armour = victim.valueOf("armour") + power(victim, ItemKind.Slot.ARMOUR);
      int wound = spell == null ? Math.max(1, damage - armour) : damage;
      CharacterRpc.struck(world, victim, by, spell, -wound);
      hurt(victim, by, wound);
    }
  }

  @Override
  public void reward(Character killer, Character victim) {
    if (world.isMine(killer)) {
      rewards.forKill(killer, victim);
    } else {
      CharacterRpc.slew(world, killer, victim);
    }
  }

  /** All damage, from blows and from spells, is done here, on the victim's server. */
  void hurt(Character victim, Character attacker, int damage) {
    victim.health.add(-damage);
    victim.mind.framesSinceHurt = 0;
    if (!victim.isAlive()) {
      victim.halt(Stance.DEAD);
      victim.target = null;
      victim.mount = null;
      if (victim.playerState != null) {
        victim.playerState.deaths++;
      }
      population.letGoOf(victim);
      reward(kin.leaderOf(attacker), victim);
    } else if (victim.target == null && victim.stance != Stance.WALKING) {
      victim.target = attacker;
    }
  }

  void step(Character character) {
    character.referee = this;
    character.mind.framesUntilSwing = Math.max(0, character.mind.framesUntilSwing - 1);
    character.mind.framesSinceHurt++;
    if (character.isAlive()) {
      recover(character);
    } else if (character.mind.framesSinceHurt >= FRAMES_DEAD) {
      if (character.playerState != null) {
        character.health.add(character.health.max);
        character.stance = Stance.WAITING;
        zones.sendToShrine(character);
      } else {
        population.remove(character);
      }
    }
  }

  private static void recover(Character character) {
    if (character.mind.framesSinceHurt % GameState.FRAMES_PER_SECOND == 0) {
      character.energy.add(1 + character.energy.max / SECONDS_TO_RECOVER);
      if (character.mind.framesSinceHurt >= FRAMES_UNTIL_HEALING) {
        character.health.add(1 + character.health.max / SECONDS_TO_RECOVER);
      }
    }
  }

  private static int power(Character character, ItemKind.Slot slot) {
    Item item = character.equipment.get(slot);
    return item == null ? 0 : item.kind.power();
  }
}
