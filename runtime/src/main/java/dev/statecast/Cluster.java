package dev.statecast;

import java.util.List;
import java.util.function.Consumer;

/**
 * One server's part in a world that several share, from {@link World#join}. Only a world makes one;
 * do not implement this.
 */
public interface Cluster {
  /**
   * Whether this server has heard from all the others, or has waited for them: three seconds for
   * one that refuses its dial, and {@link Limits#timeout} for one that is silent. Tick until then,
   * and set the game up before the next tick: a server that is not ready cannot spawn, and keeps
   * clients waiting.
   */
  boolean isReady();

  /** The connection id of the server whose region holds a position on a grid, or 0 for none. */
  int serverAt(Grid grid, double x, double y);

  /** The open connections to the other servers, for events. A copy. */
  List<Connection> servers();

  /**
   * Hears of each client that has logged in at another server and now reaches this one, before any
   * state is sent to it. A filter, a budget and {@link Connection#setKeepsActors} hold on one
   * server, so this is the place to set them. A guest's end is heard only where it owns actors.
   */
  void onGuest(Consumer<? super Connection> callback);
}
