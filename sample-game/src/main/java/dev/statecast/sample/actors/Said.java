package dev.statecast.sample.actors;

import dev.statecast.annotations.ReplicatedEvent;

/** A line of chat. The server fills in who said it. */
@ReplicatedEvent
public record Said(Audience audience, String speaker, String text) {
  public static final int MAX_LENGTH = 200;
}
