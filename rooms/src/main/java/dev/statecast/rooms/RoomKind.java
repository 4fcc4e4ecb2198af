package dev.statecast.rooms;

import dev.statecast.Connection;
import dev.statecast.World;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * A kind of room, and the code of its rooms. An exception from any of that code ends the one room,
 * and goes to {@link World#onError}.
 *
 * @param <S> the class of each room's state
 */
public final class RoomKind<S> {
  /**
   * Handles a player's event.
   *
   * @param <S> the class of the room's state
   * @param <E> the class of the event
   */
  @FunctionalInterface
  public interface Handler<S, E> {
    /** Runs in the room of the player who has sent the event. */
    void handle(Room<S> room, Connection player, E event);
  }

  final Supplier<? extends S> newState;
  final List<Consumer<? super Room<S>>> onCreate = new ArrayList<>();
  final List<BiPredicate<? super Room<S>, ? super Connection>> onJoinRequest = new ArrayList<>();
  final List<BiConsumer<? super Room<S>, ? super Connection>> onJoin = new ArrayList<>();
  final List<BiConsumer<? super Room<S>, ? super Connection>> onLeave = new ArrayList<>();
  final List<Consumer<? super Room<S>>> onTick = new ArrayList<>();
  final List<Consumer<? super Room<S>>> onDispose = new ArrayList<>();
  final Map<Class<?>, List<Handler<S, Object>>> handlers = new HashMap<>();

  final FreeRooms<S> free = new FreeRooms<>();
  final Map<EndReason, Long> ended = new EnumMap<>(EndReason.class);
  long created;
  int open;
  int players;
  boolean isServerOnly;

  private final Registry registry;
  private final String name;
  private final int capacity;

  RoomKind(Registry registry, String name, int capacity, Supplier<? extends S> newState) {
    this.registry = registry;
    this.name = name;
    this.capacity = Room.checkCapacity(capacity);
    this.newState = Objects.requireNonNull(newState, "newState");
  }

  /**
   * Sets up a new room, whose state has been spawned. {@link Room#close} turns its creator away.
   */
  public RoomKind<S> onCreate(Consumer<? super Room<S>> callback) {
    return add(onCreate, callback);
  }

  /** Decides whether a client that asks may have a free seat. Every such callback must agree. */
  public RoomKind<S> onJoinRequest(BiPredicate<? super Room<S>, ? super Connection> allows) {
    return add(onJoinRequest, allows);
  }

  /** Hears of each player who has taken a seat. */
  public RoomKind<S> onJoin(BiConsumer<? super Room<S>, ? super Connection> callback) {
    return add(onJoin, callback);
  }

  /**
   * Hears, once, of each player who leaves for any reason, the room's end too. The seat is free,
   * and the player's actors are still there.
   */
  public RoomKind<S> onLeave(BiConsumer<? super Room<S>, ? super Connection> callback) {
    return add(onLeave, callback);
  }

  /** Runs for each open room in each tick, just before the world sends. */
  public RoomKind<S> onTick(Consumer<? super Room<S>> callback) {
    return add(onTick, callback);
  }

  /** Hears, once, of each room that ends. Its players have left, and its actors are still there. */
  public RoomKind<S> onDispose(Consumer<? super Room<S>> callback) {
    return add(onDispose, callback);
  }

  /** Handles an event from the players of these rooms. From anyone else it is dropped. */
  public <E> RoomKind<S> on(Class<E> type, Handler<S, ? super E> handler) {
    Objects.requireNonNull(handler, "handler");
    registry.route(type);
    return add(
        handlers.computeIfAbsent(type, same -> new ArrayList<>()),
        (room, player, event) -> handler.handle(room, player, type.cast(event)));
  }

  /** Lets only the server create these rooms. Clients may still list and join them. */
  public RoomKind<S> createdByServer() {
    isServerOnly = true;
    return this;
  }

  /**
   * Creates a room that clients can list and join. It has ended already if {@link #onCreate} closed
   * it or threw.
   *
   * @throws RoomException if the options are bad, or the server has too many rooms
   */
  public Room<S> create(Map<String, String> options) {
    return registry.create(this, options, /* isPrivate= */ false);
  }

  /** As {@link #create}, for a room that clients can join only by its {@link Room#code}. */
  public Room<S> createPrivate(Map<String, String> options) {
    return registry.create(this, options, /* isPrivate= */ true);
  }

  /** What clients call it. */
  public String name() {
    return name;
  }

  /** The seats with which a room starts. */
  public int capacity() {
    return capacity;
  }

  /** Its open rooms, oldest first. A copy. */
  @SuppressWarnings("unchecked") // A room of this kind has its state.
  public List<Room<S>> rooms() {
    List<Room<S>> found = new ArrayList<>();
    registry.openRooms().stream()
        .filter(room -> room.kind() == this)
        .forEach(room -> found.add((Room<S>) room));
    return found;
  }

  /** How many of its rooms are open. */
  public int roomCount() {
    return open;
  }

  /** How many seats are taken in all its rooms. */
  public int playerCount() {
    return players;
  }

  /** How many of its rooms have been created. */
  public long createdRooms() {
    return created;
  }

  /** How many of its rooms have ended for a reason. */
  public long endedRooms(EndReason reason) {
    return ended.getOrDefault(reason, 0L);
  }

  private <C> RoomKind<S> add(List<C> callbacks, C callback) {
    registry.env.checkOutside("a callback of a kind");
    callbacks.add(Objects.requireNonNull(callback, "callback"));
    return this;
  }
}
