package game;

import dev.statecast.annotations.ReplicatedEvent;

@ReplicatedEvent
record Chat(String text) {}
