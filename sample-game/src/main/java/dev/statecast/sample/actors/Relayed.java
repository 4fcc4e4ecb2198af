package dev.statecast.sample.actors;

import dev.statecast.annotations.ReplicatedEvent;

/** A line that one server asks the others to pass on: to the player of a name, or to a guild. */
@ReplicatedEvent
public record Relayed(Said said, String listener, int team) {}
