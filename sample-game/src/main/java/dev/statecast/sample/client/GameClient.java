package dev.statecast.sample.client;

import dev.statecast.Connection;
import dev.statecast.DespawnReason;
import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.prediction.Simulation;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameNetIds;
import dev.statecast.sample.actors.GameSchema;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.actors.Notice;
import dev.statecast.sample.actors.Order;
import dev.statecast.sample.actors.PlayerController;
import dev.statecast.sample.actors.Said;
import dev.statecast.sample.actors.Zone;
import dev.statecast.sample.data.GameData;
import dev.statecast.sample.data.Spot;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One player's connection to a server, and what they have been told. */
public final class GameClient implements AutoCloseable {
  private final World world;
  private final Journal journal = new Journal();
  private final Simulation simulation;
  private Connection connection;
  private int clicks;
  private @Nullable Order order;

  /**
   * Dials the server. The token is {@code name} or {@code name:race:class}. The data must be the
   * server's.
   */
  public GameClient(World world, GameData data, String uri, String token) {
    this.world = world;
    data.addTo(world.assets());
    simulation = Simulation.of(world, GameState.STEPS_PER_SECOND);
    simulation.input(Order.class, () -> order);
    // A hero that logs in anew must not follow an old click.
    world.onSpawn(PlayerController.class, me -> order = null);
    world.on(Said.class, (server, said) -> journal.add(said));
    world.on(Notice.class, (server, notice) -> journal.note(notice.text()));
    world.onDespawn(
        PlayerController.class,
        (me, reason) -> {
          // Where several servers share the world, the connection outlives each of them.
          if (reason == DespawnReason.DISCONNECTED) {
            world.connections().forEach(rest -> rest.close("your hero's server has gone"));
          }
        });
    connection = world.connect(uri, token);
    world.onDisconnection(this::followSuccessor);
  }

  public static GameClient over(
      NetworkConditions network, GameData data, String uri, String token) {
    World world = new World(GameSchema.get(), WorldOptions.defaults().withConditions(network));
    return new GameClient(world, data, uri, token);
  }

  public World world() {
    return world;
  }

  public Simulation simulation() {
    return simulation;
  }

  /** The hero sets out in the next step, without waiting for the server. */
  public void walkTo(Spot goal) {
    order = new Order(++clicks, goal);
  }

  /** The newest, since the world joins anew when it cannot resume one. */
  public Connection connection() {
    return connection;
  }

  public Journal journal() {
    return journal;
  }

  /** Empty before the hero has arrived, and after the connection has closed. */
  public Optional<Scene> scene() {
    GameState state = world.find(GameNetIds.GAME_STATE, GameState.class);
    for (PlayerController me : world.all(PlayerController.class)) {
      if (state != null && me.pawn instanceof Character hero) {
        return world.all(Zone.class).stream()
            .filter(zone -> zone.name.equals(hero.zone))
            .findAny()
            .map(zone -> new Scene(world, me, hero, zone, state));
      }
    }
    return Optional.empty();
  }

  @Override
  public void close() {
    world.close();
  }

  private void followSuccessor(Connection closed) {
    Connection successor = closed.successor();
    if (successor != null) {
      journal.note("Joining again: " + closed.closeReason());
      connection = successor;
    }
  }
}
