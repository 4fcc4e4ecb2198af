package dev.statecast.tests.networks;

import dev.statecast.annotations.ReplicatedEvent;

@ReplicatedEvent(reliable = false)
record NetBlip(int number) {}
