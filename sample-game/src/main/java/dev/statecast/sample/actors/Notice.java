package dev.statecast.sample.actors;

import dev.statecast.annotations.ReplicatedEvent;

/** What the server has to tell one player, such as why it refused something. */
@ReplicatedEvent
public record Notice(String text) {}
