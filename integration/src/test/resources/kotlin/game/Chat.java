package game;

import dev.statecast.annotations.ReplicatedEvent;

@ReplicatedEvent
public record Chat(String text) {}
