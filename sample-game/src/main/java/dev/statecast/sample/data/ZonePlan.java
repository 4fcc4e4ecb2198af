package dev.statecast.sample.data;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The template of a square zone. Its portals are by the zone that they lead to. */
public record ZonePlan(
    String name,
    int size,
    String colour,
    Spot shrine,
    Map<String, Spot> portals,
    List<Camp> camps) {
  /** Creatures that live around one spot, each with a pet of the given race or with none. */
  public record Camp(
      String race, String profession, int count, Spot centre, int radius, @Nullable String pet) {}
}
