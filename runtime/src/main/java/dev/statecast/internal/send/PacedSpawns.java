package dev.statecast.internal.send;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.Subscription;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Spreads a client's new actors over frames when one might not hold them all. Those that wait are
 * hidden as a filter would hide them. A family comes together, and an actor before a call that
 * names it.
 */
final class PacedSpawns {
  /** Bounds what an actor's NetId, class and tags take. */
  private static final int ACTOR_BYTES = 32;

  private final Environment env;
  private final Actors actors;
  private final Channels channels;

  PacedSpawns(Environment env, Actors actors, Channels channels) {
    this.env = env;
    this.actors = actors;
    this.channels = channels;
  }

  /** Decides which of the actors that the server lacks go in the next frame. */
  void startFrame(Peer server) {
    Set<ActorRecord> waiting = server.withheld;
    boolean wereWaiting = !waiting.isEmpty();
    for (int i = 0; i < server.subscriptions.size(); i++) {
      addEntrants(server.subscriptions.get(i), waiting);
    }
    // Values take more bytes on the heap than in a frame.
    if (wereWaiting
        || (!waiting.isEmpty()
            && waiting.stream().mapToLong(PacedSpawns::sizeOf).sum() > server.maxFrameBytes)) {
      server.filterStamp = env.context.stamp;
      long[] room = {server.maxFrameBytes / 2};
      waiting.removeIf(record -> !record.isPresent());
      forEachUrgent(server, record -> room[0] -= admit(record, waiting));
      while (room[0] > 0 && !waiting.isEmpty()) {
        room[0] -= admit(waiting.iterator().next(), waiting);
      }
    } else {
      waiting.clear();
    }
  }

  /**
   * Visits the actors that cannot wait for a later frame: those that the peer may have had through
   * another channel, which must not be seen to go, and those that its queued calls name.
   */
  void forEachUrgent(Peer peer, Consumer<ActorRecord> visitor) {
    if (peer.lastFrameStamp != 0) {
      channels.forEachLeaver(peer.lastFrameStamp, visitor);
    }
    peer.calls.forEachNamed(
        netId -> {
          ActorRecord named = actors.record(netId);
          if (named != null) {
            visitor.accept(named);
          }
        });
  }

  private static void addEntrants(Subscription subscription, Set<ActorRecord> waiting) {
    ChannelState channel = subscription.channel;
    int since = subscription.membersSince;
    int end =
        channel.kind == ChannelState.Kind.SHARED && channel.membersStamp > since
            ? channel.slotCount()
            : 0;
    for (int slot = channel.changes.next(0, end, since);
        slot < end;
        slot = channel.changes.next(slot + 1, end, since)) {
      ActorRecord member = channel.member(slot);
      if (member != null
          && member.replica == null
          && channel.enteredStamp(slot) > since
          && Objects.requireNonNull(member.slots).next == null) {
        waiting.add(member);
      }
    }
  }

  /** Returns the size of the family that stops waiting. */
  private static long admit(ActorRecord record, Set<ActorRecord> waiting) {
    long bytes = 0;
    for (ActorRecord each : record.familyOfHighest(waiting::contains)) {
      bytes += waiting.remove(each) ? sizeOf(each) : 0;
    }
    return bytes;
  }

  private static long sizeOf(ActorRecord record) {
    return ACTOR_BYTES + record.valueBytes();
  }
}
