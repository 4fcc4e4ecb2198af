package dev.statecast.rooms;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.internal.engine.Engine;
import dev.statecast.rooms.protocol.RoomRequest;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs many small games in one world, each in a {@link Room}. Clients get in through a {@link
 * RoomClient}. Use it on the world's thread.
 */
public final class RoomServer {
  private static final int MAX_NAME_CHARS = 64;

  private final Registry registry;
  private final Matchmaker matchmaker;
  private List<RoomKind<?>> kinds = List.of();

  private RoomServer(World world, RoomLimits limits) {
    Engine engine = Setup.engine(world, Registry.class, "RoomServer");
    registry = new Registry(world, engine, limits.maxRooms());
    matchmaker = new Matchmaker(registry, limits);
    world.on(RoomRequest.class, matchmaker::answer);
    engine.loop.hooks.add(registry);
    engine.loop.hooks.add(matchmaker);
    engine.peers.hooks.add(registry);
  }

  /**
   * Gives a world rooms, with the default limits.
   *
   * @throws IllegalStateException if it has them already, is in a cluster or a match, or its schema
   *     does not include {@code RoomsSchema}
   */
  public static RoomServer of(World world) {
    return of(world, RoomLimits.defaults());
  }

  /** As {@link #of(World)}, with these limits. */
  public static RoomServer of(World world, RoomLimits limits) {
    return new RoomServer(world, limits);
  }

  /**
   * Defines a kind of room.
   *
   * @param capacity the seats with which each room starts
   * @param newState makes each room's state: an actor that all its players see. It runs as the
   *     room's code, and may return one that it has loaded from a room's save.
   * @throws IllegalArgumentException if the name is taken, empty or over 64 characters
   */
  public <S> RoomKind<S> define(String name, int capacity, Supplier<? extends S> newState) {
    registry.env.checkOutside("define");
    if (name.isEmpty() || name.length() > MAX_NAME_CHARS) {
      throw new IllegalArgumentException(
          "a kind's name has from 1 to " + MAX_NAME_CHARS + " characters, not " + name.length());
    } else if (registry.kinds.containsKey(name)) {
      throw new IllegalArgumentException("there is already a kind of room \"" + name + "\"");
    }
    RoomKind<S> kind = new RoomKind<>(registry, name, capacity, newState);
    registry.kinds.put(name, kind);
    kinds = List.copyOf(registry.kinds.values());
    return kind;
  }

  /** The world that it serves. */
  public World world() {
    return registry.world;
  }

  /** The kinds, oldest first. The list does not change. */
  public List<RoomKind<?>> kinds() {
    return kinds;
  }

  /** The open rooms of all kinds, oldest first. A copy. */
  public List<Room<?>> rooms() {
    return registry.openRooms();
  }

  /** The open room with this id, or null. */
  public @Nullable Room<?> find(long id) {
    Room<?> room = registry.byId.get(id);
    return room != null && room.isOpen() ? room : null;
  }

  /** The room that a client is in, or null. */
  public @Nullable Room<?> roomOf(Connection client) {
    return registry.roomOf(client);
  }

  /** The room whose code is running, or null. An RPC or a step finds its room by this. */
  public @Nullable Room<?> current() {
    return Room.of(registry.env.partition);
  }

  /** Lets a room's code act on the world at large, as to tell everyone of a record. */
  public void outside(Runnable code) {
    registry.env.runIn(null, code);
  }

  /** How many of the clients' requests this server has refused for a reason. */
  public long refusals(Refusal reason) {
    return matchmaker.refusals.getOrDefault(reason, 0L);
  }
}
