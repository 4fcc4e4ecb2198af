package dev.statecast.rooms;

import dev.statecast.internal.environment.ErrorLog;
import dev.statecast.rooms.protocol.RoomJoined;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A room as one of its players knows it. */
public final class JoinedRoom {
  private final RoomJoined notice;
  private final Object state;
  private @Nullable LeaveReason leaveReason;
  private String leaveMessage = "";

  JoinedRoom(RoomJoined notice, Object state) {
    this.notice = notice;
    this.state = state;
  }

  /** The id by which others can join it, unless it is private. */
  public long id() {
    return notice.room();
  }

  /** The name of its kind. */
  public String kind() {
    return notice.kind();
  }

  /** The code to give to friends; null unless the room is private. */
  public @Nullable String code() {
    return notice.code();
  }

  /** Its options at the time of joining. */
  public Map<String, String> options() {
    return Collections.unmodifiableMap(notice.options());
  }

  /**
   * The replica of its state. After the leave it keeps its last values.
   *
   * @throws ClassCastException if the state is of another class
   */
  public <S> S state(Class<S> type) {
    return type.cast(state);
  }

  /** Why this client is no longer in it, or null while it is. */
  public @Nullable LeaveReason leaveReason() {
    return leaveReason;
  }

  /** What the server said of that, or else nothing. One line, safe to log. */
  public String leaveMessage() {
    return leaveMessage;
  }

  void noteLeft(LeaveReason reason, String message) {
    leaveReason = reason;
    leaveMessage = ErrorLog.oneLine(message);
  }
}
