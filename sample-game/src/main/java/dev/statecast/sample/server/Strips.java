package dev.statecast.sample.server;

import dev.statecast.ClusterPlan;
import dev.statecast.sample.actors.Zone;
import dev.statecast.sample.data.GameData;
import dev.statecast.sample.data.ZonePlan;
import java.util.List;

/** Splits each zone among servers, in strips from west to east. */
public final class Strips {
  private Strips() {}

  /** The first address is that of server 1, the westernmost. */
  public static ClusterPlan plan(GameData data, List<String> addresses, String secret) {
    int count = addresses.size();
    // A player can name whatever is in its view, so its server must see as far.
    ClusterPlan plan = ClusterPlan.withSecret(secret).withSight(Zone.VIEW_RADIUS);
    for (int server = 1; server <= count; server++) {
      plan = plan.withServer(server, addresses.get(server - 1));
      for (ZonePlan zone : data.zones().values()) {
        double west = server == 1 ? Double.NEGATIVE_INFINITY : (server - 1.0) * zone.size() / count;
        double east =
            server == count ? Double.POSITIVE_INFINITY : 1.0 * server * zone.size() / count;
        plan =
            plan.withRegion(
                server,
                Zones.nameOf(zone.name()),
                west,
                Double.NEGATIVE_INFINITY,
                east,
                Double.POSITIVE_INFINITY);
      }
    }
    return plan;
  }
}
