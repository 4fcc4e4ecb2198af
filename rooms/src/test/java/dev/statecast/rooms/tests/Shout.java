package dev.statecast.rooms.tests;

import dev.statecast.annotations.ReplicatedEvent;

@ReplicatedEvent
record Shout(String text) {}
