package dev.statecast.sample.data;

import java.util.Map;

/** What a character is born as. */
public record Race(
    String name,
    boolean playable,
    String faction,
    int aggressiveness,
    Map<String, Integer> attributes,
    AllowedLooks looks,
    Body body) {}
