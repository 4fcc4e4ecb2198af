package dev.statecast;

import java.util.List;

/**
 * Interest by distance on a plane: each square cell is a channel, and a connection subscribes to
 * the cells near its viewpoint. Only a world makes grids; do not implement this.
 *
 * <p>A connection sees every actor within its radius, and none that is farther than the radius, a
 * cell's diagonal and five margins.
 */
public interface Grid {
  /** Its name, which no other open grid of its world has. */
  String name();

  /** The width of a cell. */
  double cellSize();

  /**
   * Puts an actor and its children at a position; call it whenever the actor has moved. An actor
   * that comes onto a grid leaves the global channel and any other grid.
   *
   * @throws IllegalArgumentException if the actor is not in the world or has a parent, or the
   *     position is not finite or is over 2^30 cells from the origin
   */
  void place(Object actor, double x, double y);

  /** Takes an actor off the grid, if it is on it. It stays in the world. */
  void remove(Object actor);

  /** Whether the actor is on the grid, itself or through its parent. */
  boolean contains(Object actor);

  /**
   * Has a connection see the actors around a point; call it whenever the point has moved.
   *
   * @throws IllegalArgumentException if the radius is negative or, with the margin, over 64 cells
   */
  void view(Connection connection, double x, double y, double radius);

  /** Ends a connection's view, if it has one. */
  void unview(Connection connection);

  /** The connections that have a view, oldest first. A copy. */
  List<Connection> viewers();

  /**
   * Sets how far an actor or a view must go past a border before it counts, so that nothing
   * flickers there. From 0 to the cell size; the default is a tenth of it.
   */
  void setMargin(double margin);

  /** Sends the cells from this distance on at an interval, up to where the next ring starts. */
  void setRing(double fromDistance, int intervalMillis);

  /**
   * Sets the {@linkplain Channel#setPriority priority} of a viewer's own cell. A cell that is n
   * widths away has that divided by 1 + n.
   */
  void setPriority(double priority);

  /** Removes the grid. Its actors stay in the world, and its name is free. Safe to repeat. */
  void close();
}
