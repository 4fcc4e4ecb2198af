package dev.statecast.rooms.protocol;

import dev.statecast.annotations.ReplicatedEvent;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells a client that it has a seat.
 *
 * @param request 0 if it did not ask
 * @param seat tells this stay from the client's others, even in the same room
 * @param state the NetId of the room's state
 */
@ReplicatedEvent
public record RoomJoined(
    int request,
    int seat,
    long room,
    String kind,
    @Nullable String code,
    Map<String, String> options,
    int state) {}
