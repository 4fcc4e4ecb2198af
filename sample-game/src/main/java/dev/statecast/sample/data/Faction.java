package dev.statecast.sample.data;

import java.util.Map;

/** A side in the world, with the ratings that its members start with. */
public record Faction(String name, Map<String, Integer> ratings) {
  public static final int MAX_RATING = 255;
  public static final int NEUTRAL = 100;
  public static final int FRIENDLY_ABOVE = 150;
  private static final int OWN = 200;

  public int ratingWith(String faction) {
    return ratings.getOrDefault(faction, faction.equals(name) ? OWN : NEUTRAL);
  }
}
