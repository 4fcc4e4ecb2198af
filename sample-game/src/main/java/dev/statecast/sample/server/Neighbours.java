package dev.statecast.sample.server;

import dev.statecast.Cluster;
import dev.statecast.Connection;
import dev.statecast.Grid;
import dev.statecast.World;
import dev.statecast.sample.actors.Roster;
import dev.statecast.sample.data.Spot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The other servers of the world, if there are any, and what they say of their players and camps.
 */
final class Neighbours {
  private final World world;
  private final @Nullable Cluster cluster;
  private final Map<Connection, Roster> heard = new HashMap<>();
  private final Map<Connection, Roster> told = new HashMap<>();

  Neighbours(World world, @Nullable Cluster cluster) {
    this.world = world;
    this.cluster = cluster;
    world.on(Roster.class, heard::put);
  }

  /** Handles an event that only a server may send. */
  <E> void on(Class<E> type, Consumer<E> handler) {
    world.on(
        type,
        (from, event) -> {
          if (servers().contains(from)) {
            handler.accept(event);
          }
        });
  }

  void tell(Object event) {
    servers().forEach(server -> world.send(server, event));
  }

  /** Tells each server this one's roster, if it has changed. */
  void exchange(Supplier<Roster> own) {
    List<Connection> servers = servers();
    heard.keySet().retainAll(servers);
    told.keySet().retainAll(servers);
    Roster roster = servers.isEmpty() ? null : own.get();
    for (Connection server : servers) {
      if (roster != null && !roster.equals(told.put(server, roster))) {
        world.send(server, roster);
      }
    }
  }

  Stream<Roster> rosters() {
    return servers().stream().map(heard::get).filter(Objects::nonNull);
  }

  /** Whether a spot is this server's to fill. */
  boolean isHome(Grid grid, Spot spot) {
    return cluster == null || cluster.serverAt(grid, spot.x(), spot.y()) == world.connectionId();
  }

  private List<Connection> servers() {
    return cluster == null ? List.of() : cluster.servers();
  }
}
