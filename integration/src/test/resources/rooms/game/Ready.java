package game;

import dev.statecast.annotations.ReplicatedEvent;

@ReplicatedEvent
record Ready() {}
