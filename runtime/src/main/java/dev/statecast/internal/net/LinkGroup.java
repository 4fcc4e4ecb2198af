package dev.statecast.internal.net;

import dev.statecast.internal.state.CloseCause;
import java.util.function.ToLongFunction;

/** Links to several servers that the game knows as one connection. */
public interface LinkGroup {
  /** The connection that the game dialled. It stays open while any link is. */
  Peer publicConnection();

  /** The link that takes what the game sends to "the server". */
  Peer activeLink();

  /** Makes a link the active one, because its server has given this world an actor to own. */
  void activate(Peer link);

  /** Whether a link is to the server that the game dialled, which takes this world's own actors. */
  boolean isHome(Peer link);

  Peer requireHome();

  /** A counter's total over the group's present and past links. */
  long sum(ToLongFunction<TrafficCounters> counter);

  void close(CloseCause cause, String reason);

  /** Lets go of a closed link, and returns whether the game's connection has ended with it. */
  boolean release(Peer link);

  /** Runs once the replicas of a closed link have gone. */
  void afterRelease();
}
