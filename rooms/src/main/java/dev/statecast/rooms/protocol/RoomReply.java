package dev.statecast.rooms.protocol;

import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.rooms.Refusal;
import org.jspecify.annotations.Nullable;

/** Answers a request, unless that has led to a {@link RoomJoined}. */
@ReplicatedEvent
public record RoomReply(int request, boolean granted, @Nullable Refusal refusal, String detail) {}
