package dev.statecast.rooms;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.Peer;
import dev.statecast.rooms.protocol.RoomRequest;
import dev.statecast.rooms.protocol.RoomRequest.Action;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A client's requests that wait for their answers. */
final class Requests {
  /** The action completes the future, with the room if one was asked for. */
  private record Waiting(
      Connection server,
      long deadlineNanos,
      CompletableFuture<?> future,
      Consumer<@Nullable JoinedRoom> succeed) {}

  private final World world;
  private final Environment env;
  private final List<Peer> peers;

  /** Oldest first, which is also the order of their deadlines. */
  private final Map<Integer, Waiting> waiting = new LinkedHashMap<>();

  private int lastNumber;

  Requests(World world, Environment env, List<Peer> peers) {
    this.world = world;
    this.env = env;
    this.peers = peers;
  }

  CompletableFuture<JoinedRoom> seat(
      Action action, long room, String text, Map<String, String> options) {
    return send(action, room, text, options, joined -> Objects.requireNonNull(joined));
  }

  <T> CompletableFuture<T> ask(Action action, String text, Supplier<T> result) {
    return send(action, 0, text, Map.of(), none -> result.get());
  }

  /** Sends a request that gets no answer. */
  void tell(@Nullable Connection server, Action action, int number, String text) {
    if (server != null && server.closeReason() == null) {
      world.send(server, new RoomRequest(number, action, 0, text, Map.of()));
    }
  }

  void succeed(int number, @Nullable JoinedRoom room) {
    Waiting request = waiting.remove(number);
    if (request != null) {
      request.succeed.accept(room);
    }
  }

  void fail(int number, Refusal reason, String detail) {
    Waiting request = waiting.remove(number);
    if (request != null) {
      request.future.completeExceptionally(new RoomException(reason, detail));
    }
  }

  void failOverdue() {
    failIf(request -> request.deadlineNanos < env.nowNanos, Refusal.TIMEOUT, "");
  }

  /** With null, those to every server. */
  void failAsClosed(@Nullable Connection server, String detail) {
    failIf(request -> server == null || request.server == server, Refusal.DISCONNECTED, detail);
  }

  private void failIf(Predicate<Waiting> test, Refusal reason, String detail) {
    if (!waiting.isEmpty()) {
      // A future's callback may make the next request.
      new LinkedHashMap<>(waiting)
          .forEach(
              (number, request) -> {
                if (test.test(request)) {
                  fail(number, reason, detail);
                }
              });
    }
  }

  private <T> CompletableFuture<T> send(
      Action action,
      long room,
      String text,
      Map<String, String> options,
      Function<@Nullable JoinedRoom, T> result) {
    Objects.requireNonNull(text, "kind");
    CompletableFuture<T> future = new CompletableFuture<>();
    try {
      Peer server = server();
      if (server == null) {
        throw new RoomException(Refusal.DISCONNECTED);
      }
      world.send(
          server, new RoomRequest(++lastNumber, action, room, text, Options.checked(options)));
      long deadline = env.readClock() + env.limits.callTimeout().toNanos();
      waiting.put(
          lastNumber,
          new Waiting(server, deadline, future, joined -> future.complete(result.apply(joined))));
    } catch (RoomException e) {
      future.completeExceptionally(e);
    }
    return future;
  }

  @Nullable Peer server() {
    List<Peer> servers = new ArrayList<>(peers);
    servers.removeIf(peer -> !peer.dialled || peer.closeReason() != null || env.isClosed);
    if (servers.size() > 1) {
      throw new IllegalStateException("a world that joins rooms must have dialled only one server");
    }
    return servers.isEmpty() ? null : servers.get(0);
  }
}
