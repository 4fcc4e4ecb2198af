package dev.statecast;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A world's link to one peer. Only a world makes connections; do not implement this. */
public interface Connection extends Counters {
  /** The stages of a connection's life. They move on only inside the world's own calls. */
  enum State {
    /** The handshake has not finished. */
    CONNECTING,
    OPEN,
    CLOSED
  }

  /** The stage that the connection is in. */
  State state();

  /** The peer's connection id, which prefixes the NetIds that it spawns; 0 before the handshake. */
  int id();

  /** The peer's address, for logs. */
  String remoteAddress();

  /** What the {@link Authenticator} accepted the peer as, or null. */
  @Nullable Object account();

  /**
   * Whether the link has dropped and the connection, still open, waits to {@linkplain
   * WorldOptions#withResumeGrace resume}.
   */
  boolean isSuspended();

  /**
   * The connection with which this world joins anew, because it dialled this one and could not
   * resume it; else null. It is there from {@link World#onDisconnection} on. Close it to stay away.
   */
  @Nullable Connection successor();

  /** An estimate of the peer's {@link World#timeMillis} at this moment. */
  double remoteTimeMillis();

  /** The actors that this connection owns, without their children. A copy. */
  List<Object> ownedActors();

  /** How many events and calls to or from the peer were dropped, as in a race with a despawn. */
  long droppedCalls();

  /** How many events and calls the peer has sent that it was not allowed to. */
  long refusedCalls();

  /**
   * Narrows what the peer sees of its channels, or with null stops doing so. The filter is asked of
   * each of their actors in every send, and hides an actor's children with it. It never hides what
   * the peer owns. It must not spawn, despawn or change channels. In a cluster, a server that has
   * no filter for a client which has one elsewhere shows it only what it owns.
   */
  void setFilter(@Nullable Predicate<Object> sees);

  /**
   * Limits the bytes sent to the peer, or with 0 lifts the limit. Past it, whole channels take
   * turns by priority times waiting time, and the actors that the peer lacks wait for room.
   */
  void setBudget(int bytesPerSecond);

  /**
   * Asks the peer for one of its channels. The future completes inside a tick, after the channel's
   * actors have arrived, with whether the peer has such a channel and {@linkplain
   * World#onSubscriptionRequest agreed}. It waits for the actors at most half the peer's {@link
   * Limits#callTimeout}.
   */
  CompletableFuture<Boolean> requestSubscription(String channel, int intervalMillis);

  /** Ends a subscription that {@link #requestSubscription} began. */
  void cancelSubscription(String channel);

  /**
   * Whether the actors and channels that this connection owns outlive it, with no owner. By default
   * they are despawned when it closes.
   */
  void setKeepsActors(boolean keeps);

  /**
   * Sends the changes, events and calls that are pending, closes the connection, and tells the peer
   * why. Callbacks run and its actors go in the next {@link World#receive} or {@link World#send}.
   * Does nothing if it is closed.
   */
  void close(String reason);

  /** Why the connection closed, or null if it has not. One line, safe to log. */
  @Nullable String closeReason();
}
