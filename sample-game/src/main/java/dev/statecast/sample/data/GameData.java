package dev.statecast.sample.data;

import dev.statecast.Assets;
import java.util.List;
import java.util.Map;

/** Every template, by its name in lower case and in the file's order. */
public record GameData(
    List<String> attributes,
    Map<String, Faction> factions,
    Map<String, Race> races,
    Map<String, Profession> classes,
    Map<String, ItemKind> items,
    Map<String, Spell> spells,
    Map<String, Quest> quests,
    Map<String, ZonePlan> zones) {
  public static final int MAX_ATTRIBUTES = 40;
  public static final int MAX_FACTIONS = 100;

  /** The attributes that every world has, and that everyone sees. */
  public static final List<String> VITALS = List.of("health", "energy", "speed");

  /** Lets the templates that actors hold travel, and be saved, as their names. */
  public void addTo(Assets assets) {
    assets.add(ItemKind.class, items).add(Quest.class, quests).add(Spell.class, spells);
  }
}
