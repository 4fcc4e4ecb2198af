package dev.statecast.rooms;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.engine.Partitions;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.ConnectionHook;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.tick.TickHook;
import dev.statecast.rooms.protocol.RoomLeft;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A server's rooms, from their creation to their disposal. */
final class Registry implements TickHook, ConnectionHook {
  private static final long FIRST_PLAYER_NANOS = TimeUnit.MINUTES.toNanos(1);
  private static final String SHUTDOWN = "the server has closed";

  final World world;
  final Environment env;
  final Partitions partitions;
  final Listings listings;
  final Map<String, RoomKind<?>> kinds = new LinkedHashMap<>();

  /** Of the rooms that have not been disposed of. */
  final Map<Long, Room<?>> byId = new HashMap<>();

  final Map<String, Room<?>> byCode = new HashMap<>();

  /**
   * The number of the request for a seat that is being served, until a room has answered it. The
   * game's callbacks may put the client in another room than it asked for.
   */
  final Map<Connection, Integer> asking = new HashMap<>();

  int lastSeat;

  private final int maxRooms;
  private final List<Room<?>> ending = new ArrayList<>();

  /** How many of those have their last state in the current send. */
  private int flushed;

  private final Set<Class<?>> routed = new HashSet<>();

  /** The seat that each client has been put out of, until it confirms that it knows. */
  private final Map<Connection, Integer> unaware = new HashMap<>();

  private long lastId;
  private boolean isClosing;

  Registry(World world, Engine engine, int maxRooms) {
    this.world = world;
    this.maxRooms = maxRooms;
    env = engine.env;
    partitions = new Partitions(engine, "rooms");
    listings = new Listings(world, env);
    partitions.open(listings);
  }

  <S> Room<S> create(RoomKind<S> kind, @Nullable Map<String, String> options, boolean isPrivate) {
    env.checkOpen();
    if (byId.size() >= maxRooms) {
      throw new RoomException(Refusal.TOO_MANY_ROOMS);
    }
    String code = null;
    while (isPrivate && (code == null || byCode.containsKey(code))) {
      code = JoinCodes.next();
    }
    Room<S> room = new Room<>(this, kind, ++lastId, code, Options.checked(options));
    partitions.open(room.partition);
    try {
      room.spawnState();
    } catch (Throwable thrown) {
      partitions.close(room.partition);
      throw thrown;
    }
    byId.put(room.id(), room);
    if (code != null) {
      byCode.put(code, room);
    }
    kind.open++;
    kind.created++;
    room.changed();
    if (isClosing) {
      room.close(SHUTDOWN);
    }
    room.runWhileOpen(kind.onCreate, "onCreate");
    return room;
  }

  /** Oldest first. */
  List<Room<?>> openRooms() {
    List<Room<?>> open = new ArrayList<>(byId.values());
    open.removeIf(room -> !room.isOpen());
    open.sort(Comparator.comparingLong(Room::id));
    return open;
  }

  @Nullable Room<?> roomOf(Connection client) {
    return Room.of(partitions.of(client));
  }

  /** Has the events of a class go to their senders' rooms. */
  void route(Class<?> type) {
    if (!routed.contains(type)) {
      world.on(
          type,
          (from, event) -> {
            Room<?> room = unaware.containsKey(from) ? null : roomOf(from);
            if (room == null || !room.isOpen() || !room.handle(type, from, event)) {
              ((Peer) from).countDropped();
            }
          });
      routed.add(type);
    }
  }

  void tell(Connection client, Object notice) {
    if (!env.isClosed && client.state() == Connection.State.OPEN) {
      env.runIn(null, () -> world.send(client, notice));
    }
  }

  /**
   * Events that the client sent to its old room may be on their way, and must not reach a new one.
   */
  void tellLeft(Connection client, RoomLeft notice) {
    if (notice.reason() != LeaveReason.LEFT) {
      unaware.put(client, notice.seat());
    }
    tell(client, notice);
  }

  void confirmLeft(Connection client, int seat) {
    unaware.remove(client, seat);
  }

  void ending(Room<?> room) {
    ending.add(room);
  }

  @Override
  public void beforeDiff() {
    for (int i = 0; i < env.partitions.size() && !env.isClosed; i++) {
      Room<?> room = Room.of(env.partitions.get(i));
      if (room != null && room.isOpen()) {
        tick(room);
      }
    }
    if (!env.isClosed) {
      listings.update();
      for (flushed = 0; flushed < ending.size(); flushed++) {
        partitions.flush(ending.get(flushed).partition);
      }
    }
  }

  @Override
  public void afterTick() {
    if (flushed > 0) {
      disposeOf(flushed);
    }
  }

  @Override
  public void closed(Peer peer) {
    Room<?> room = roomOf(peer);
    if (room != null) {
      room.seats.remove(peer, LeaveReason.DISCONNECTED, "");
    }
    unaware.remove(peer);
  }

  /** A game saves in {@code onLeave} and {@code onDispose}, so they must run at a shutdown too. */
  @Override
  public void worldClosing() {
    isClosing = true;
    openRooms().forEach(room -> room.close(SHUTDOWN));
    partitions.flushBeforeClosing();
    disposeOf(ending.size());
  }

  private <S> void tick(Room<S> room) {
    room.runWhileOpen(room.kind().onTick, "onTick");
    if (world.netId(room.state()) != room.stateNetId) {
      room.close("");
    } else if (room.seats.count() == 0
        && room.autoDisposes
        && env.nowNanos - room.createdNanos >= FIRST_PLAYER_NANOS) {
      room.end(EndReason.EMPTY, "");
    }
  }

  private void disposeOf(int count) {
    List<Room<?>> rooms = List.copyOf(ending.subList(0, count));
    ending.subList(0, count).clear();
    flushed = 0;
    rooms.forEach(this::dispose);
  }

  private <S> void dispose(Room<S> room) {
    boolean failed = room.endReason() == EndReason.FAILED;
    room.seats.removeAll(
        failed ? LeaveReason.ROOM_FAILED : LeaveReason.ROOM_CLOSED, room.endDetail);
    for (Consumer<? super Room<S>> callback : room.kind().onDispose) {
      room.call("onDispose", null, () -> callback.accept(room));
    }
    partitions.close(room.partition);
    byId.remove(room.id());
    byCode.remove(room.code());
  }
}
