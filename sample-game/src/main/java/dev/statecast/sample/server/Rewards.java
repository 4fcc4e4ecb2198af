package dev.statecast.sample.server;

import dev.statecast.sample.actors.Character;
import dev.statecast.sample.data.Faction;
import dev.statecast.sample.data.GameData;
import dev.statecast.sample.data.Names;
import dev.statecast.sample.data.Quest;
import java.util.Objects;

/** What a kill brings a hero: experience, gold, ratings and progress with quests. */
final class Rewards {
  private static final int MAX_LEVEL = 100;
  private static final int MAX_GOLD = 1_000_000_000;
  private static final int HEALTH_PER_LEVEL = 10;
  private static final int HATES_BELOW = 50;

  private final GameData data;
  private final Quests quests;

  Rewards(GameData data, Quests quests) {
    this.data = data;
    this.quests = quests;
  }

  void forKill(Character killer, Character victim) {
    if (!(killer.controller instanceof Player player) || !player.isHere()) {
      return;
    }
    Objects.requireNonNull(killer.playerState).kills++;
    give(killer, victim.health.max / 2, 1 + victim.health.max / 10);
    rate(killer, victim.faction, -2);
    for (Faction faction : data.factions().values()) {
      if (faction.ratingWith(victim.faction) < HATES_BELOW) {
        rate(killer, faction.name(), 1);
      }
    }
    for (Quest done : quests.countKill(killer, victim)) {
      give(killer, done.experience(), done.gold());
      player.tell("Quest done: " + Names.title(done.name()) + ".");
    }
  }

  static void give(Character hero, int experience, int gold) {
    hero.gold = Math.min(MAX_GOLD, hero.gold + gold);
    hero.experience += experience;
    while (hero.experience >= hero.experienceForNextLevel() && hero.level < MAX_LEVEL) {
      hero.experience -= hero.experienceForNextLevel();
      hero.level++;
      hero.health.max += HEALTH_PER_LEVEL;
      // A pet may win the fight in which its master fell.
      hero.health.add(hero.isAlive() ? HEALTH_PER_LEVEL : 0);
    }
    hero.experience = Math.min(hero.experience, hero.experienceForNextLevel());
  }

  private static void rate(Character hero, String faction, int change) {
    int rating = hero.rating(faction) + change;
    hero.ratings.put(faction, Math.max(0, Math.min(Faction.MAX_RATING, rating)));
  }
}
