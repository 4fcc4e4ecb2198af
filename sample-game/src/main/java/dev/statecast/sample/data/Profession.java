package dev.statecast.sample.data;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A character's class. Its numbers add to the race's; its faction and looks replace the race's. */
public record Profession(
    String name,
    boolean playable,
    @Nullable String faction,
    int aggressiveness,
    Map<String, Integer> attributes,
    @Nullable AllowedLooks looks,
    List<String> items,
    List<String> spells) {}
