package dev.statecast.rooms;

import dev.statecast.World;
import dev.statecast.internal.engine.Engine;
import dev.statecast.rooms.protocol.RoomJoined;
import dev.statecast.rooms.protocol.RoomLeft;
import dev.statecast.rooms.protocol.RoomReply;
import dev.statecast.rooms.protocol.RoomRequest.Action;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A client's ways into the rooms of the {@link RoomServer} that its world has dialled. It is in one
 * room at a time. Use it on the world's thread.
 *
 * <p>Each future completes inside a tick, or fails with a {@link RoomException}. Never wait for one
 * on the world's thread. A request may be made while the connection is still opening. If the
 * server's callbacks move a client on as it joins, its future gives the room where it ends up.
 */
public final class RoomClient {
  private final World world;
  private final Requests requests;
  private final Membership membership;

  private RoomClient(World world) {
    this.world = world;
    Engine engine = Setup.engine(world, Membership.class, "RoomClient");
    requests = new Requests(world, engine.env, engine.peers.all);
    membership = new Membership(engine.env, engine.actors, requests);
    world.on(RoomReply.class, membership::hear);
    world.on(RoomJoined.class, membership::hear);
    world.on(RoomLeft.class, membership::hear);
    engine.loop.hooks.add(membership);
    engine.peers.hooks.add(membership);
    engine.replicas.hooks.add(membership);
  }

  /**
   * The client for a world. It also serves the world's later connections.
   *
   * @throws IllegalStateException if the world has one already, or its schema does not include
   *     {@code RoomsSchema}
   */
  public static RoomClient of(World world) {
    return new RoomClient(world);
  }

  /** Joins any free room of a kind, or else creates one. */
  public CompletableFuture<JoinedRoom> joinOrCreate(String kind) {
    return joinOrCreate(kind, Map.of());
  }

  /** Joins the oldest free room that has all of these options, or else creates one with them. */
  public CompletableFuture<JoinedRoom> joinOrCreate(String kind, Map<String, String> options) {
    return requests.seat(Action.JOIN_OR_CREATE, 0, kind, options);
  }

  /** Creates a room that others can list and join, and joins it. */
  public CompletableFuture<JoinedRoom> create(String kind, Map<String, String> options) {
    return requests.seat(Action.CREATE, 0, kind, options);
  }

  /** Creates a room that others can join only by its {@link JoinedRoom#code}, and joins it. */
  public CompletableFuture<JoinedRoom> createPrivate(String kind, Map<String, String> options) {
    return requests.seat(Action.CREATE_PRIVATE, 0, kind, options);
  }

  /** Joins a public room. */
  public CompletableFuture<JoinedRoom> join(long id) {
    return requests.seat(Action.JOIN, id, "", Map.of());
  }

  /** Joins a private room by its code, as a player has typed it: case and spacing do not count. */
  public CompletableFuture<JoinedRoom> joinByCode(String code) {
    return requests.seat(Action.JOIN_BY_CODE, 0, JoinCodes.read(code), Map.of());
  }

  /** Leaves the room, if it is in one. A request to join may follow at once. */
  public CompletableFuture<?> leave() {
    return requests.ask(Action.LEAVE, "", () -> true);
  }

  /**
   * Has the server keep this world's list of a kind's public rooms up to date, for as long as the
   * connection lasts.
   *
   * @return what {@link #listed} gives by then
   */
  public CompletableFuture<List<RoomInfo>> list(String kind) {
    return requests.ask(Action.LIST, kind, () -> listed(kind));
  }

  /** The rooms of a kind that is being {@linkplain #list listed}, oldest first. A copy. */
  public List<RoomInfo> listed(String kind) {
    List<RoomInfo> rooms = world.all(RoomInfo.class);
    rooms.removeIf(room -> !room.kind().equals(kind));
    rooms.sort(Comparator.comparingLong(RoomInfo::id));
    return rooms;
  }

  /** Ends a listing. Its rooms go with a later frame. */
  public void stopListing(String kind) {
    requests.tell(requests.server(), Action.STOP_LISTING, 0, kind);
  }

  /** The room that this client is in, or null. */
  public @Nullable JoinedRoom current() {
    return membership.current;
  }

  /** Hears of each room that this client gets into, also at the server's choice. */
  public void onJoin(Consumer<? super JoinedRoom> callback) {
    membership.onJoin.add(Objects.requireNonNull(callback, "callback"));
  }

  /**
   * Hears of each room that this client is no longer in. {@link JoinedRoom#leaveReason} says why.
   */
  public void onLeave(Consumer<? super JoinedRoom> callback) {
    membership.onLeave.add(Objects.requireNonNull(callback, "callback"));
  }
}
