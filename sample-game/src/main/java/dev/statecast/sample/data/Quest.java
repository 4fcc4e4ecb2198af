package dev.statecast.sample.data;

/** A reward for killing some creatures of one race. */
public record Quest(String name, String prey, int count, int experience, int gold) {}
