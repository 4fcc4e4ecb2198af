package dev.statecast;

import dev.statecast.internal.cluster.RegionMap;

/** The servers that share a world, and the region of each. All need the same plan. Immutable. */
public final class ClusterPlan {
  final RegionMap atlas;

  private ClusterPlan(RegionMap atlas) {
    this.atlas = atlas;
  }

  /**
   * A plan with no servers yet.
   *
   * @param secret what tells a server from a client, at least 16 characters
   */
  public static ClusterPlan withSecret(String secret) {
    return new ClusterPlan(new RegionMap(secret));
  }

  /**
   * Adds a server, up to 64.
   *
   * @param address where the other servers dial it. A client dials the address that it was given,
   *     with the host and port of this one; or with its {@code #fragment}, if it has one.
   */
  public ClusterPlan withServer(int connectionId, String address) {
    return new ClusterPlan(
        atlas.withServer(NetIdAllocator.checkConnectionId(connectionId), address));
  }

  /**
   * Gives a server the cells of a grid whose centres are in a rectangle, from its minimum up to but
   * not including its maximum. The sides may be infinite. An actor in no region stays with the
   * server that has it.
   *
   * @throws IllegalArgumentException if it is empty or overlaps another, or the server is unknown
   */
  public ClusterPlan withRegion(
      int connectionId, String grid, double minX, double minY, double maxX, double maxY) {
    return new ClusterPlan(
        atlas.withRegion(new RegionMap.Region(connectionId, grid, minX, minY, maxX, maxY)));
  }

  /**
   * Sets how far past its regions a server sees, in whole cells. With 0, the default, it sees the
   * cells that touch them.
   */
  public ClusterPlan withSight(double distance) {
    return new ClusterPlan(atlas.withSight(distance));
  }
}
