package dev.statecast.sample.server;

import dev.statecast.Cluster;
import dev.statecast.ClusterPlan;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.sample.actors.GameSchema;
import dev.statecast.sample.data.GameData;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A world that runs a realm, alone or as one of several servers. */
public final class Host implements AutoCloseable {
  static final Duration RESUME_GRACE = Duration.ofSeconds(10);
  private static final Logger LOG = Logger.getLogger(Host.class.getName());

  private final World world;
  private final Function<@Nullable Cluster, Realm> founder;
  private @Nullable Cluster cluster;
  private @Nullable Realm realm;

  public Host(GameData data, Saves saves, long seed) {
    this(WorldOptions.defaults(), data, saves, seed);
    realm = founder.apply(null);
  }

  private Host(WorldOptions options, GameData data, Saves saves, long seed) {
    World made = new World(GameSchema.get(), options.withResumeGrace(RESUME_GRACE));
    // Another server's actors may arrive before the realm is founded.
    data.addTo(made.assets());
    world = made;
    founder = joined -> new Realm(made, joined, data, saves, seed);
  }

  /**
   * One of several servers, which listens at its own one of the addresses.
   *
   * @param part from 1
   */
  public static Host ofPart(
      int part, List<String> addresses, String secret, GameData data, Saves saves, long seed) {
    ClusterPlan plan = Strips.plan(data, addresses, secret);
    Host host = new Host(WorldOptions.defaults().withConnectionId(part), data, saves, seed);
    try {
      host.world.listen(addresses.get(part - 1));
      host.cluster = host.world.join(plan);
      return host;
    } catch (RuntimeException e) {
      host.close();
      throw e;
    }
  }

  public World world() {
    return world;
  }

  public void frame() {
    frame(Realm::step);
  }

  /** Plays a frame and logs a fault of its rules, since that must not end everyone's game. */
  public void frameDespiteFaults() {
    frame(
        rules -> {
          try {
            rules.step();
          } catch (RuntimeException e) {
            LOG.log(Level.SEVERE, "a step of the rules failed", e);
          }
        });
  }

  /** Makes everything stand still until the next frame. */
  public void pause() {
    if (realm != null) {
      realm.pause();
    }
  }

  @Override
  public void close() {
    if (realm != null) {
      realm.saveAll();
    }
    world.close();
  }

  private void frame(Consumer<Realm> step) {
    if (realm == null && cluster != null && cluster.isReady()) {
      realm = founder.apply(cluster);
    }
    world.receive();
    if (realm != null) {
      step.accept(realm);
    }
    world.send();
  }
}
