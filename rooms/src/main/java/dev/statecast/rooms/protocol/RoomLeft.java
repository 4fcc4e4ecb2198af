package dev.statecast.rooms.protocol;

import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.rooms.LeaveReason;
import org.jspecify.annotations.Nullable;

/** Tells a client that it has lost its seat. */
@ReplicatedEvent
public record RoomLeft(int seat, @Nullable LeaveReason reason, String detail) {}
