package dev.statecast.rooms;

import dev.statecast.Connection;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.ConnectionHook;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.receive.ReplicaHook;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.tick.TickHook;
import dev.statecast.rooms.protocol.RoomJoined;
import dev.statecast.rooms.protocol.RoomLeft;
import dev.statecast.rooms.protocol.RoomReply;
import dev.statecast.rooms.protocol.RoomRequest.Action;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Which room a client is in. A frame delivers its events before it removes replicas, so the news
 * waits until the frames are through: by then the old room has gone, and the new one is there.
 */
final class Membership implements TickHook, ConnectionHook, ReplicaHook {
  final List<Consumer<? super JoinedRoom>> onJoin = new ArrayList<>();
  final List<Consumer<? super JoinedRoom>> onLeave = new ArrayList<>();
  @Nullable JoinedRoom current;

  private final Environment env;
  private final Actors actors;
  private final Requests requests;
  private final Deque<Runnable> news = new ArrayDeque<>();

  /** The seat of which the game has yet to hear, since the room's state has not come. */
  private @Nullable RoomJoined entering;

  /** The last seat that the server has given, until it is told that we know of its loss. */
  private @Nullable RoomJoined unconfirmed;

  private @Nullable Connection server;

  Membership(Environment env, Actors actors, Requests requests) {
    this.env = env;
    this.actors = actors;
    this.requests = requests;
  }

  void hear(Connection from, Object notice) {
    if (!((Peer) from).dialled) {
      ((Peer) from).countDropped();
    } else if (notice instanceof RoomJoined joined) {
      server = from;
      unconfirmed = joined;
      // The next frame may end the room, and its last values are still of use.
      Object state = actors.find(joined.state());
      news.add(() -> enter(joined, state));
    } else if (notice instanceof RoomLeft left) {
      confirmLeft(left.seat());
      LeaveReason reason = left.reason();
      news.add(() -> leave(reason == null ? LeaveReason.REMOVED : reason, left.detail()));
    } else if (notice instanceof RoomReply reply) {
      news.add(() -> answer(reply));
    }
  }

  /** What the game sends from the callbacks of this frame is meant for its next room. */
  @Override
  public void afterWriting() {
    JoinedRoom room = current;
    RoomJoined last = unconfirmed;
    if (room != null
        && last != null
        && last.room() == room.id()
        && actors.present(last.state()) == null) {
      confirmLeft(last.seat());
    }
  }

  @Override
  public void afterReceive() {
    afterTick();
    requests.failOverdue();
  }

  @Override
  public void afterTick() {
    while (!news.isEmpty()) {
      news.remove().run();
    }
    if (entering != null) {
      enter(entering, actors.find(entering.state()));
    }
  }

  @Override
  public void closed(Peer peer) {
    if (peer.dialled) {
      String detail = "the connection closed: " + peer.closeReason();
      news.add(
          () -> {
            requests.failAsClosed(peer, detail);
            if (peer == server) {
              leave(LeaveReason.DISCONNECTED, detail);
            }
          });
    }
  }

  @Override
  public void worldClosed() {
    news.clear();
    entering = null;
    if (current != null) {
      current.noteLeft(LeaveReason.DISCONNECTED, "the world was closed");
      current = null;
    }
    requests.failAsClosed(null, "the world was closed");
  }

  private void confirmLeft(int seat) {
    unconfirmed = null;
    requests.tell(server, Action.CONFIRM_LEFT, seat, "");
  }

  private void answer(RoomReply reply) {
    Refusal refusal = reply.refusal();
    if (reply.granted()) {
      requests.succeed(reply.request(), null);
    } else {
      requests.fail(
          reply.request(), refusal == null ? Refusal.NOT_ALLOWED : refusal, reply.detail());
    }
  }

  private void enter(RoomJoined notice, @Nullable Object state) {
    entering = state == null ? notice : null;
    if (state != null) {
      JoinedRoom room = new JoinedRoom(notice, state);
      current = room;
      runAll(onJoin, "onJoin", room);
      requests.succeed(notice.request(), room);
    }
  }

  private void leave(LeaveReason reason, String detail) {
    RoomJoined notice = entering;
    JoinedRoom room = current;
    entering = null;
    current = null;
    if (notice != null) {
      requests.fail(notice.request(), Refusal.ENDED, detail);
    } else if (room != null) {
      room.noteLeft(reason, detail);
      runAll(onLeave, "onLeave", room);
    }
  }

  private void runAll(List<Consumer<? super JoinedRoom>> callbacks, String name, JoinedRoom room) {
    for (Consumer<? super JoinedRoom> callback : List.copyOf(callbacks)) {
      try {
        callback.accept(room);
      } catch (Throwable thrown) {
        env.failures.add("an " + name + " callback of the RoomClient failed", thrown);
      }
    }
  }
}
