package dev.statecast.sample.server;

import static dev.statecast.sample.server.Refusal.present;
import static dev.statecast.sample.server.Refusal.require;

import dev.statecast.World;
import dev.statecast.sample.actors.Attribute;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.CharacterRpc;
import dev.statecast.sample.actors.Effect;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.actors.Timers;
import dev.statecast.sample.data.GameData;
import dev.statecast.sample.data.Names;
import dev.statecast.sample.data.Spell;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Spells and their timed effects. */
final class Magic {
  private final World world;
  private final GameData data;
  private final Combat combat;

  Magic(World world, GameData data, Combat combat) {
    this.world = world;
    this.data = data;
    this.combat = combat;
  }

  void learn(Character hero, @Nullable String name) {
    Spell spell = spell(name);
    require(!hero.spells.contains(spell.name()), "You know that spell already.");
    Shop.pay(hero, spell.price());
    hero.spells.add(spell.name());
  }

  void forget(Character hero, @Nullable String name) {
    String spell = known(hero, name);
    hero.spells.remove(spell);
    hero.memorised.remove(spell);
  }

  /** In a full mind, the spell takes the place of the one that was memorised first. */
  void memorise(Character hero, @Nullable String name) {
    String spell = known(hero, name);
    require(!hero.memorised.contains(spell), "You have memorised that spell already.");
    if (hero.memorised.size() == Character.MAX_MEMORISED) {
      hero.memorised.remove(0);
    }
    hero.memorised.add(spell);
  }

  void cast(Character caster, @Nullable String name, @Nullable Character named) {
    Spell spell = spell(name);
    require(caster.memorised.contains(spell.name()), "You have not memorised that spell.");
    require(!caster.recharging.containsKey(spell.name()), "That spell is recharging.");
    require(caster.energy.value >= spell.energy(), "You lack the energy.");
    Character target =
        spell.harms()
            ? combat.checkEnemy(
                caster, named == null ? combat.enemyOf(caster) : named, spell.range())
            : checkFriend(caster, Objects.requireNonNullElse(named, caster), spell.range());
    Attribute attribute =
        present(target.attribute(spell.attribute()), "That would have no effect.");

    boolean wounds = spell.harms() && spell.seconds() == 0 && attribute == target.health;
    require(wounds || world.isMine(target), "That is too far away.");

    caster.energy.add(-spell.energy());
    caster.recharging.put(spell.name(), GameState.frames(spell.recharge()));
    if (wounds) {
      combat.strike(target, caster, spell.name(), -spell.amount());
      return;
    }
    CharacterRpc.struck(world, target, caster, spell.name(), spell.amount());

    if (spell.seconds() > 0) {
      Timers.end(target, spell.name());
      int shift = attribute.shift(spell.amount());
      target.effects.put(
          spell.name(), new Effect(spell.attribute(), shift, GameState.frames(spell.seconds())));
    } else {
      attribute.add(spell.amount());
    }
    if (spell.harms()) {
      combat.hurt(target, caster, 0);
    }
  }

  private Character checkFriend(Character caster, Character target, int range) {
    require(caster.distanceTo(target) <= range, "That is too far away.");
    require(target.isAlive() && !combat.mayAttack(caster, target), "That is no living friend.");
    return target;
  }

  private Spell spell(@Nullable String name) {
    return present(Names.find(data.spells(), name), "There is no such spell.");
  }

  private static String known(Character hero, @Nullable String name) {
    String spell = Names.key(Objects.requireNonNullElse(name, ""));
    require(hero.spells.contains(spell), "You do not know that spell.");
    return spell;
  }
}
