package game;

import dev.statecast.annotations.ReplicatedEvent;

@ReplicatedEvent
record Taunt(String text, Hero by, Stats stats) {}
