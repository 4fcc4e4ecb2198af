package dev.statecast.sample.server;

import static dev.statecast.sample.server.Refusal.present;
import static dev.statecast.sample.server.Refusal.require;

import dev.statecast.sample.actors.Attribute;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.Item;
import dev.statecast.sample.actors.PlayerState;
import dev.statecast.sample.data.AllowedLooks;
import dev.statecast.sample.data.Faction;
import dev.statecast.sample.data.GameData;
import dev.statecast.sample.data.Looks;
import dev.statecast.sample.data.Names;
import dev.statecast.sample.data.Profession;
import dev.statecast.sample.data.Race;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes characters from a race and a class. They hold copies of its numbers. */
final class Templates {
  private static final int STARTING_GOLD = 50;

  private final GameData data;
  private final Random random;

  Templates(GameData data, Random random) {
    this.data = data;
    this.random = random;
  }

  /** An empty race or class stands for the first that is playable. */
  Character hero(String name, String raceName, String className) {
    Race race = playable(data.races(), Race::playable, raceName, "race");
    Profession profession = playable(data.classes(), Profession::playable, className, "class");
    Character hero = create(race, profession);
    hero.name = name;
    hero.gold = STARTING_GOLD;
    hero.playerState = new PlayerState();
    hero.playerState.name = name;
    return hero;
  }

  Character creature(String race, String profession) {
    return create(named(data.races(), race), named(data.classes(), profession));
  }

  void restyle(Character character, @Nullable Looks looks) {
    Race race = present(data.races().get(character.race), "Your race has died out.");
    Looks wanted = present(looks, "Choose your looks.");
    require(
        looksOf(race, data.classes().get(character.profession)).allows(wanted),
        "Your kind cannot look like that.");
    character.looks = wanted;
  }

  /** Gives a character its faction's ratings with those that it has not met, such as new ones. */
  void addMissingRatings(Character character) {
    Faction home = data.factions().get(character.faction);
    if (home != null) {
      data.factions()
          .keySet()
          .forEach(other -> character.ratings.putIfAbsent(other, home.ratingWith(other)));
    }
  }

  private Character create(Race race, Profession profession) {
    Character character = new Character();
    // A human guard is a Guard, and a wolf is a Wolf.
    character.name = Names.title(race.playable() ? profession.name() : race.name());
    character.race = race.name();
    character.profession = profession.name();
    character.level = 1;
    character.body = race.body();
    character.looks = looksOf(race, profession).pick(random);
    character.mind.aggressiveness = race.aggressiveness() + profession.aggressiveness();
    character.faction = Objects.requireNonNullElse(profession.faction(), race.faction());

    addMissingRatings(character);
    for (String name : data.attributes()) {
      Attribute attribute = character.attribute(name);
      if (attribute == null) {
        attribute = new Attribute();
        character.attributes.put(name, attribute);
      }
      attribute.shift(race.attributes().getOrDefault(name, 0));
      attribute.shift(profession.attributes().getOrDefault(name, 0));
    }
    for (String name : profession.items()) {
      Item item = new Item(named(data.items(), name));
      if (character.equipment.putIfAbsent(item.kind.slot(), item) != null) {
        character.inventory.add(item);
      }
    }
    character.spells.addAll(profession.spells());
    character.spells.stream().limit(Character.MAX_MEMORISED).forEach(character.memorised::add);
    return character;
  }

  private static AllowedLooks looksOf(Race race, @Nullable Profession profession) {
    return Objects.requireNonNullElse(profession == null ? null : profession.looks(), race.looks());
  }

  private static <T> T playable(
      Map<String, T> all, Predicate<T> playable, String name, String what) {
    List<String> choices =
        all.keySet().stream().filter(key -> playable.test(named(all, key))).toList();
    String choice = name.isBlank() ? choices.get(0) : Names.key(name);
    require(choices.contains(choice), "the " + what + " must be one of " + choices);
    return named(all, choice);
  }

  /** The data file's reader has checked these names. */
  private static <T> T named(Map<String, T> all, String name) {
    return Objects.requireNonNull(all.get(name), name);
  }
}
