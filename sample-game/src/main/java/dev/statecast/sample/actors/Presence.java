package dev.statecast.sample.actors;

/**
 * What everyone knows of a player who is online, however far away.
 *
 * @param party 0 for none
 */
public record Presence(String name, String zone, int level, long party) {}
