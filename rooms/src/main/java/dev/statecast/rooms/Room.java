package dev.statecast.rooms;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.Grid;
import dev.statecast.NetId;
import dev.statecast.World;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.net.Peer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One game on a {@link RoomServer}. Use it on the world's thread.
 *
 * <p>The room's <em>code</em> is its kind's callbacks, and the RPCs and steps of its actors. To
 * that code the {@link World} is this room: {@code spawn}, {@code all}, {@code global}, {@code
 * channel}, {@code grid}, {@code connections} and {@code sendToAll} mean the room's own.
 *
 * @param <S> the class of its state
 */
public final class Room<S> {
  /** A world has no more connections. */
  private static final int MAX_CAPACITY = NetId.MAX_CONNECTION_ID;

  final Partition partition = new Part();
  final Seats<S> seats;
  final long createdNanos;
  int stateNetId;
  boolean autoDisposes = true;

  /** What the players are told of its end. */
  String endDetail = "";

  private final Registry registry;
  private final RoomKind<S> kind;
  private final long id;
  private final @Nullable String code;
  private Map<String, String> options;
  private int capacity;
  private boolean locked;
  private @Nullable S state;
  private @Nullable EndReason endReason;

  Room(
      Registry registry,
      RoomKind<S> kind,
      long id,
      @Nullable String code,
      Map<String, String> options) {
    this.registry = registry;
    this.kind = kind;
    this.id = id;
    this.code = code;
    this.options = options;
    capacity = kind.capacity();
    createdNanos = registry.env.readClock();
    seats = new Seats<>(registry, this);
  }

  /** A number that no other room of this server has had. */
  public long id() {
    return id;
  }

  /** Its kind. */
  public RoomKind<S> kind() {
    return kind;
  }

  /** The code that lets a client in; null unless the room is private. */
  public @Nullable String code() {
    return code;
  }

  /** The actor that was spawned with the room. Despawning it closes the room. */
  public S state() {
    return Objects.requireNonNull(state);
  }

  /** The server's world. */
  public World world() {
    return registry.world;
  }

  /** What it was created with, which a client may have chosen. Clients list and match by these. */
  public Map<String, String> options() {
    return options;
  }

  /**
   * Sets one option, or with null removes it.
   *
   * @throws RoomException if the options would be too many or too long
   */
  public void setOption(String key, @Nullable String value) {
    Map<String, String> next = new HashMap<>(options);
    next.compute(key, (same, old) -> value);
    next = Options.checked(next);
    kind.free.remove(this);
    options = next;
    changed();
  }

  /** How many seats it has. */
  public int capacity() {
    return capacity;
  }

  /** Changes the number of seats. Nobody is put out. */
  public void setCapacity(int seatCount) {
    capacity = checkCapacity(seatCount);
    changed();
  }

  /** Those who have a seat, oldest first, also while their connection resumes. A copy. */
  public List<Connection> players() {
    return seats.players();
  }

  /** Whether every seat is taken. */
  public boolean isFull() {
    return seats.count() >= capacity;
  }

  /** Whether it refuses every client that asks. */
  public boolean isLocked() {
    return locked;
  }

  /** Locks it, as when its game starts, or unlocks it. */
  public void setLocked(boolean isLocked) {
    locked = isLocked;
    changed();
  }

  /**
   * By default a room ends when its last player leaves, or after a minute if none comes. With false
   * it stays until it is closed.
   */
  public void setAutoDispose(boolean disposes) {
    autoDisposes = disposes;
  }

  /**
   * Seats a client, even if the room is locked. It leaves any other room first.
   *
   * @return whether it has a seat: not if the room is full or has ended, or the client has gone
   */
  public boolean add(Connection client) {
    return seats.add(client);
  }

  /** Takes a player out, and tells it why. Does nothing to anyone else. */
  public void remove(Connection player, String reason) {
    seats.remove(player, LeaveReason.REMOVED, Objects.requireNonNull(reason, "reason"));
  }

  /** Spawns an actor that all the players see, and returns it. */
  public <T> T spawn(T actor) {
    inside(() -> world().spawn(actor));
    return actor;
  }

  /** Spawns an actor that a player owns, and that goes when the player leaves. */
  public <T> T spawn(T actor, Connection owner) {
    if (!seats.has(owner)) {
      throw new IllegalArgumentException(owner + " is not in " + this);
    }
    world().setOwner(spawn(actor), owner);
    return actor;
  }

  /** Its actors of a class or interface, oldest first. A copy. */
  public <T> List<T> all(Class<T> type) {
    return inside(() -> world().all(type));
  }

  /** Its own channel of this name, which is created if there is none. */
  public Channel channel(String name) {
    return inside(() -> world().channel(name));
  }

  /** Its own grid of this name, which is created if there is none. */
  public Grid grid(String name, double cellSize) {
    return inside(() -> world().grid(name, cellSize));
  }

  /** Sends an event to all the players. */
  public void send(Object event) {
    registry.env.runIn(partition, () -> world().sendToAll(event));
  }

  /** Runs code as the room's own, as from a timer or the main loop. Not once the room has ended. */
  public void run(Runnable code) {
    if (isOpen()) {
      call("the code given to run", null, code);
    }
  }

  /**
   * Ends it. From now on it takes no player, call or step. The players get its last state with the
   * next send, and after that they leave and all that it has goes. Safe to repeat.
   *
   * @param reason what the players are told
   */
  public void close(String reason) {
    end(EndReason.CLOSED, Objects.requireNonNull(reason, "reason"));
  }

  /** Whether it has yet to end. */
  public boolean isOpen() {
    return endReason == null;
  }

  /** Why it has ended, or null. */
  public @Nullable EndReason endReason() {
    return endReason;
  }

  @Override
  public String toString() {
    return "room " + id + " (" + kind.name() + ")";
  }

  static int checkCapacity(int capacity) {
    if (capacity < 1 || capacity > MAX_CAPACITY) {
      throw new IllegalArgumentException(
          "a room has from 1 to " + MAX_CAPACITY + " seats, not " + capacity);
    }
    return capacity;
  }

  static @Nullable Room<?> of(@Nullable Partition partition) {
    return partition instanceof Room<?>.Part part ? part.room() : null;
  }

  @SuppressWarnings("ReferenceEquality") // Actors are told apart by identity.
  void spawnState() {
    state = inside(() -> Objects.requireNonNull(kind.newState.get(), "the state of a room"));
    boolean isLoaded = all(Object.class).stream().anyMatch(actor -> actor == state);
    stateNetId = isLoaded ? world().netId(state()) : inside(() -> world().spawn(state()));
  }

  /** It runs for each room in each tick, so it makes no lambda for {@link #call}. */
  void runWhileOpen(List<Consumer<? super Room<S>>> callbacks, String name) {
    for (int i = 0; i < callbacks.size() && isOpen(); i++) {
      Partition outer = registry.env.enter(partition);
      try {
        callbacks.get(i).accept(this);
      } catch (Throwable thrown) {
        registry.env.failures.add(name + " failed", thrown);
      } finally {
        registry.env.partition = outer;
      }
    }
  }

  /** If the code throws, the room ends, and a client whose input it ran for is closed. */
  void call(String name, @Nullable Connection cause, Runnable code) {
    Partition outer = registry.env.enter(partition);
    try {
      code.run();
    } catch (Throwable thrown) {
      registry.env.failures.add((Peer) cause, name + " failed", thrown);
    } finally {
      registry.env.partition = outer;
    }
  }

  /** Returns whether the kind has a handler. */
  boolean handle(Class<?> type, Connection player, Object event) {
    List<RoomKind.Handler<S, Object>> handlers = kind.handlers.getOrDefault(type, List.of());
    String name = "a handler of " + type.getSimpleName();
    for (int i = 0; i < handlers.size() && isOpen(); i++) {
      RoomKind.Handler<S, Object> handler = handlers.get(i);
      call(name, player, () -> handler.handle(this, player, event));
    }
    return !handlers.isEmpty();
  }

  /** Only takes note, so that it is safe at any point of a tick. */
  void end(EndReason reason, String detail) {
    if (endReason == null && !partition.isClosed) {
      endReason = reason;
      endDetail = detail;
      kind.open--;
      kind.ended.merge(reason, 1L, Long::sum);
      registry.ending(this);
      changed();
    }
  }

  void changed() {
    if (isOpen() && code == null && !locked && !isFull()) {
      kind.free.add(this);
    } else {
      kind.free.remove(this);
    }
    registry.listings.changed(this);
  }

  private <T> T inside(Supplier<T> code) {
    return registry.env.getIn(partition, code);
  }

  private final class Part extends Partition {
    Room<S> room() {
      return Room.this;
    }

    @Override
    public boolean isRunning() {
      return isOpen();
    }

    @Override
    public void fail() {
      // What was thrown may tell the players more than they should know.
      end(EndReason.FAILED, "the room's code failed");
    }

    @Override
    public String toString() {
      return Room.this.toString();
    }
  }
}
