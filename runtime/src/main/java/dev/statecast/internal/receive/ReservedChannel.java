package dev.statecast.internal.receive;

import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import org.jspecify.annotations.Nullable;

/** Says what it means to enter and leave a channel whose id the protocol reserves. */
public interface ReservedChannel {
  /** Returns the replica that is a member of the channel from here on, if there is to be one. */
  @Nullable ActorRecord entered(Peer from, int netId, int classNumber);

  /** Returns whether the actor's replica is to leave the channel as it would any other. */
  boolean left(Peer from, int netId);
}
