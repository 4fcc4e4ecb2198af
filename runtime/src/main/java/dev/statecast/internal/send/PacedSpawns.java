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
record PacedSpawns(Environment env, Actors actors, Channels channels) {
  /** Bounds what an actor's NetId, class and tags take. */
  private static final int ACTOR_BYTES = 32;

  /** Decides which of the actors that the server lacks go in the next frame. */
  void startFrame(Peer server) {
    Set<ActorRecord> waiting = server.withheld;
    boolean wereWaiting = !waiting.isEmpty();
    for (int i = 0; i < server.subscriptions.size(); i++) {
      addNewActors(server.subscriptions.get(i), waiting);
    }
    // The sizes are those on the heap, which bound those in a frame.
    if (!wereWaiting
        && (waiting.isEmpty()
            || waiting.stream().mapToLong(PacedSpawns::sizeOf).sum() <= server.maxFrameBytes)) {
      waiting.clear();
      return;
    }
    server.filterStamp = env.context.stamp;
    long[] room = {server.maxFrameBytes / 2};
    waiting.removeIf(record -> !record.isPresent());
    forEachUrgent(server, record -> room[0] -= admit(record, waiting));
    while (room[0] > 0 && !waiting.isEmpty()) {
      room[0] -= admit(waiting.iterator().next(), waiting);
    }
  }

  /**
   * Visits the actors that cannot wait for a later frame: those that the peer may have had through
   * another channel, which must not be seen to go, and those that its queued calls name.
   */
  private void forEachUrgent(Peer peer, Consumer<ActorRecord> visitor) {
    if (peer.lastFrameStamp != 0) {
      channels.forEachLeaver(peer.lastFrameStamp, visitor);
    }
    peer.calls.forEachNamed(actors, visitor);
  }

  private static void addNewActors(Subscription subscription, Set<ActorRecord> waiting) {
    ChannelState channel = subscription.channel;
    int since = subscription.membersSince();
    int end = channel.isShared() && channel.membersStamp > since ? channel.slotCount() : 0;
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

  /** Lets an actor go in this frame with its waiting family, and returns their size. */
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
