package dev.statecast.rooms;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.tick.TickHook;
import dev.statecast.rooms.protocol.RoomReply;
import dev.statecast.rooms.protocol.RoomRequest;
import dev.statecast.rooms.protocol.RoomRequest.Action;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Answers clients' requests. Nothing in one is trusted. */
final class Matchmaker implements TickHook {
  private static final long SWEEP_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** What a look at one room counts for, in the steps by which a client's calls are held back. */
  private static final int STEPS_PER_ROOM = 128;

  final Map<Refusal, Long> refusals = new EnumMap<>(Refusal.class);

  private final Registry registry;
  private final Quota requests;
  private final Quota creations;
  private final Quota wrongCodes;
  private long sweptNanos;

  Matchmaker(Registry registry, RoomLimits limits) {
    this.registry = registry;
    requests = new Quota(registry.env, limits.requestsPerMinute(), /* clientsPerAddress= */ 0);
    creations = new Quota(registry.env, limits.creationsPerMinute(), limits.clientsPerAddress());
    wrongCodes = new Quota(registry.env, limits.wrongCodesPerMinute(), limits.clientsPerAddress());
  }

  void answer(Connection client, RoomRequest request) {
    try {
      serve((Peer) client, request);
    } catch (RoomException e) {
      refusals.merge(e.reason(), 1L, Long::sum);
      String detail = String.valueOf(e.getMessage());
      registry.tell(client, new RoomReply(request.number(), false, e.reason(), detail));
    }
  }

  @Override
  public void afterTick() {
    if (registry.env.nowNanos - sweptNanos > SWEEP_NANOS) {
      sweptNanos = registry.env.nowNanos;
      List.of(requests, creations, wrongCodes).forEach(Quota::forgetWhole);
    }
  }

  private void serve(Peer client, RoomRequest request) {
    Action action = request.action();
    if (action == null) {
      throw new RoomException(Refusal.NOT_ALLOWED, "the server does not know this request");
    }
    switch (action) {
      case CONFIRM_LEFT -> registry.confirmLeft(client, request.number());
      case STOP_LISTING -> registry.listings.channelOf(kindOf(request)).unsubscribe(client);
      case LEAVE -> {
        Room<?> room = registry.roomOf(client);
        if (room != null) {
          room.seats.remove(client, LeaveReason.LEFT, "");
        }
        grant(client, request.number());
      }
      case LIST -> {
        charge(client);
        Channel list = registry.listings.channelOf(kindOf(request));
        int number = request.number();
        registry.partitions.subscribe(client, list, () -> grant(client, number));
      }
      default -> {
        charge(client);
        if (registry.roomOf(client) != null) {
          throw new RoomException(Refusal.ALREADY_IN_ROOM);
        }
        seat(client, action, request);
      }
    }
  }

  private void charge(Peer client) {
    requests.check(client, "requestsPerMinute");
    requests.spend(client);
  }

  private void grant(Peer client, int request) {
    registry.tell(client, new RoomReply(request, true, null, ""));
  }

  /** A room that has agreed to take the client. */
  private Room<?> choose(Peer client, Action action, RoomRequest request) {
    if (action == Action.JOIN) {
      Room<?> room = registry.byId.get(request.room());
      return admitting(client, room == null || room.code() != null ? null : room);
    } else if (action == Action.JOIN_BY_CODE) {
      return admitting(client, findByCode(client, Objects.toString(request.text(), "")));
    }
    RoomKind<?> kind = kindOf(request);
    Map<String, String> options = Options.checked(request.options());
    Room<?> match = action == Action.JOIN_OR_CREATE ? findMatch(client, kind, options) : null;
    return match != null ? match : create(client, kind, options, action == Action.CREATE_PRIVATE);
  }

  private @Nullable Room<?> findByCode(Peer client, String typed) {
    wrongCodes.check(client, "wrongCodesPerMinute");
    Room<?> room = registry.byCode.get(JoinCodes.read(typed));
    if (room == null) {
      wrongCodes.spend(client);
    }
    return room;
  }

  /** The oldest, so that rooms fill one by one. The game's code may change the map meanwhile. */
  private static <S> @Nullable Room<S> findMatch(
      Peer client, RoomKind<S> kind, Map<String, String> wanted) {
    NavigableMap<Long, Room<S>> candidates = kind.free.candidates(wanted);
    for (Map.Entry<Long, Room<S>> each = candidates.firstEntry();
        each != null;
        each = candidates.higherEntry(each.getKey())) {
      Room<S> room = each.getValue();
      client.throttle.noteWork(STEPS_PER_ROOM);
      if (room.options().entrySet().containsAll(wanted.entrySet())
          && room.seats.welcome(client)
          && kind.free.has(room)) {
        return room;
      }
    }
    return null;
  }

  private Room<?> create(
      Peer client, RoomKind<?> kind, Map<String, String> options, boolean isPrivate) {
    if (kind.isServerOnly) {
      throw new RoomException(Refusal.NOT_ALLOWED, "only the server creates such rooms");
    }
    creations.check(client, "creationsPerMinute");
    creations.spend(client);
    Room<?> room;
    try {
      room = registry.create(kind, options, isPrivate);
    } catch (RoomException e) {
      throw e;
    } catch (Throwable thrown) {
      registry.env.failures.add("cannot make the state of a room (" + kind.name() + ")", thrown);
      throw new RoomException(Refusal.ENDED);
    }
    if (room.isOpen() && !room.seats.welcome(client)) {
      room.end(EndReason.EMPTY, "");
      throw new RoomException(Refusal.NOT_ALLOWED);
    }
    return room;
  }

  private static Room<?> admitting(Peer client, @Nullable Room<?> room) {
    if (room == null || !room.isOpen()) {
      throw new RoomException(Refusal.NOT_FOUND);
    } else if (room.isLocked()) {
      throw new RoomException(Refusal.LOCKED);
    } else if (room.isFull()) {
      throw new RoomException(Refusal.FULL);
    } else if (!room.seats.welcome(client)) {
      throw new RoomException(Refusal.NOT_ALLOWED);
    }
    return room;
  }

  private void seat(Peer client, Action action, RoomRequest request) {
    registry.asking.put(client, request.number());
    try {
      Room<?> room = choose(client, action, request);
      if (!room.seats.add(client)) {
        throw room.isOpen() || room.endReason() == EndReason.EMPTY
            ? new RoomException(room.isFull() ? Refusal.FULL : Refusal.NOT_ALLOWED)
            : new RoomException(Refusal.ENDED, room.endDetail);
      }
    } catch (RoomException e) {
      if (registry.asking.containsKey(client)) {
        throw e;
      }
    } finally {
      registry.asking.remove(client);
    }
  }

  private RoomKind<?> kindOf(RoomRequest request) {
    RoomKind<?> kind = registry.kinds.get(request.text());
    if (kind == null) {
      throw new RoomException(Refusal.UNKNOWN_KIND);
    }
    return kind;
  }
}
