package dev.statecast.rooms.protocol;

import dev.statecast.annotations.ReplicatedEvent;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * From a client. The fields that its action does not use are empty.
 *
 * @param number what the answer names, or the seat whose loss is confirmed
 * @param text a kind of room, or a code
 */
@ReplicatedEvent
public record RoomRequest(
    int number,
    @Nullable Action action,
    long room,
    @Nullable String text,
    @Nullable Map<String, String> options) {

  /** What is asked. The last two get no answer. */
  public enum Action {
    CREATE,
    CREATE_PRIVATE,
    JOIN,
    JOIN_BY_CODE,
    JOIN_OR_CREATE,
    LEAVE,
    LIST,
    STOP_LISTING,
    /** The client knows that it has been put out of the room. */
    CONFIRM_LEFT
  }
}
