package dev.statecast.internal.call;

import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import org.jspecify.annotations.Nullable;

/** Holds or forwards calls. A method that returns true takes the call: no one else sees it. */
public interface CallRouter {
  /** Sees each call while its frame is decoded. Throws {@link MalformedException} if it is bad. */
  default boolean takesOnReading(Peer from, Call call) {
    return false;
  }

  /** Sees each RPC that has arrived, after its frame's state has been applied. */
  default boolean takesArrival(Peer from, Call call, @Nullable CallValues values) {
    return false;
  }

  /** Sees a peer's RPC to an actor's authority, once it is known whether the peer may make it. */
  default boolean takesUpward(
      Peer from, ActorRecord actor, Call call, CallValues values, boolean isAllowed) {
    return false;
  }

  /** Adds fields to one of the game's RPCs that is to leave this world. */
  default void label(ActorRecord actor, Call call, boolean isReliable) {}

  /** Sees that RPC once every router has labelled it. */
  default boolean takesOwn(
      ActorRecord actor, Call call, CallValues values, @Nullable Answer answer) {
    return false;
  }
}
