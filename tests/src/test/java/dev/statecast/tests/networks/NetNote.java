package dev.statecast.tests.networks;

import dev.statecast.annotations.ReplicatedEvent;

@ReplicatedEvent
record NetNote(int number) {}
