package dev.statecast.rooms;

import dev.statecast.Connection;
import dev.statecast.internal.environment.ErrorLog;
import dev.statecast.rooms.protocol.RoomJoined;
import dev.statecast.rooms.protocol.RoomLeft;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Who is in one room, and their coming and going. The game's callbacks may move anyone again. */
final class Seats<S> {
  private final class Seat {
    final int number = ++registry.lastSeat;

    /** Whether the client has been told that it has it. */
    boolean isAnnounced;

    /** Set once the player has begun to leave. */
    @Nullable RoomLeft farewell;
  }

  private final Registry registry;
  private final Room<S> room;
  private final Map<Connection, Seat> byPlayer = new LinkedHashMap<>();
  private int taken;

  Seats(Registry registry, Room<S> room) {
    this.registry = registry;
    this.room = room;
  }

  int count() {
    return taken;
  }

  boolean has(Connection client) {
    return byPlayer.containsKey(client);
  }

  List<Connection> players() {
    List<Connection> players = new ArrayList<>(byPlayer.keySet());
    players.removeIf(player -> Objects.requireNonNull(byPlayer.get(player)).farewell != null);
    return players;
  }

  /** Whether the game would let a client in. */
  boolean welcome(Connection client) {
    boolean[] agrees = {true};
    for (BiPredicate<? super Room<S>, ? super Connection> allows : room.kind().onJoinRequest) {
      room.call("onJoinRequest", null, () -> agrees[0] = agrees[0] && allows.test(room, client));
    }
    return agrees[0];
  }

  /** Returns whether the client has a seat, and has been told so. */
  boolean add(Connection client) {
    registry.env.checkNotDiffing();
    Room<?> former = registry.roomOf(client);
    if (former == room) {
      return Objects.requireNonNull(byPlayer.get(client)).farewell == null;
    } else if (former != null && hasSeatFor(client)) {
      former.seats.remove(client, LeaveReason.REMOVED, "moved to another room");
    }
    if (registry.roomOf(client) != null || !hasSeatFor(client)) {
      return has(client);
    }
    Seat seat = new Seat();
    registry.partitions.admit(client, room.partition);
    byPlayer.put(client, seat);
    count(1);
    for (BiConsumer<? super Room<S>, ? super Connection> callback : room.kind().onJoin) {
      if (seat.farewell == null) {
        room.call("onJoin", null, () -> callback.accept(room, client));
      }
    }
    if (byPlayer.get(client) != seat) {
      return false;
    } else if (room.endReason() == EndReason.FAILED) {
      remove(client, LeaveReason.ROOM_FAILED, room.endDetail);
      return false;
    }
    seat.isAnnounced = true;
    int request = Objects.requireNonNullElse(registry.asking.remove(client), 0);
    registry.tell(
        client,
        new RoomJoined(
            request,
            seat.number,
            room.id(),
            room.kind().name(),
            room.code(),
            room.options(),
            room.stateNetId));
    return true;
  }

  void remove(Connection player, LeaveReason reason, String detail) {
    registry.env.checkNotDiffing();
    Seat seat = byPlayer.get(player);
    if (seat == null) {
      return;
    }
    RoomLeft farewell = seat.farewell;
    if (farewell == null) {
      farewell = new RoomLeft(seat.number, reason, ErrorLog.oneLine(detail));
      seat.farewell = farewell;
      count(-1);
      for (BiConsumer<? super Room<S>, ? super Connection> callback : room.kind().onLeave) {
        room.call("onLeave", null, () -> callback.accept(room, player));
      }
    }
    // A callback that has moved the player on has done the rest.
    if (byPlayer.remove(player, seat)) {
      if (seat.isAnnounced) {
        registry.tellLeft(player, farewell);
      }
      registry.partitions.release(player, room.partition);
      if (byPlayer.isEmpty() && room.autoDisposes) {
        room.end(EndReason.EMPTY, "");
      }
    }
  }

  void removeAll(LeaveReason reason, String detail) {
    List.copyOf(byPlayer.keySet()).forEach(player -> remove(player, reason, detail));
  }

  private boolean hasSeatFor(Connection client) {
    return room.isOpen() && !room.isFull() && client.state() == Connection.State.OPEN;
  }

  private void count(int change) {
    taken += change;
    room.kind().players += change;
    room.changed();
  }
}
