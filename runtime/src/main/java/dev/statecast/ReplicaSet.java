package dev.statecast;

import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.tracking.IncomingFrames;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Copies of the actors that a {@link ChangeTracker} tracks, kept equal by its messages. It uses no
 * socket and no thread. It trusts the messages as a client trusts its server.
 */
public final class ReplicaSet implements References {
  private final WorldSchema schema;
  private final World world;
  private final IncomingFrames frames;

  /** A set with no replicas. */
  public ReplicaSet(WorldSchema schema) {
    this.schema = schema;
    world = new World(schema, WorldOptions.defaults().withConnectionId(2).withClock(() -> 0));
    frames = new IncomingFrames(Internals.engine(world));
  }

  /**
   * Makes, changes and removes replicas as a message says, and then runs their {@code onChange}
   * methods and the callbacks. A recipient's first message replaces all that the set holds.
   *
   * @throws IllegalArgumentException if the message is not the next one of a tracker, which changes
   *     nothing; or if it is malformed or of a schema that does not agree, which empties the set
   * @throws ReplicationException for what the game's code has thrown, once all has been applied
   */
  public void apply(ChannelData changes) {
    if (changes.schema != schema) {
      throw new IllegalArgumentException("the message is of another schema than the set");
    }
    frames.apply(changes.frame(), changes.stateBytes());
  }

  /** As {@link World#onSpawn}. */
  public <T> void onSpawn(Class<T> type, Consumer<? super T> callback) {
    world.onSpawn(type, callback);
  }

  /** As {@link World#onUpdate}. */
  public <T> void onUpdate(Class<T> type, Consumer<? super T> callback) {
    world.onUpdate(type, callback);
  }

  /** Runs a callback for each replica of a type that is removed. */
  public <T> void onDespawn(Class<T> type, Consumer<? super T> callback) {
    world.onDespawn(type, callback);
  }

  /** Has the game make the replicas of a class. */
  public <T> void factory(Class<T> type, Supplier<? extends T> create) {
    world.factory(type, create);
  }

  /** Has the game make the replicas of a class, and take each back when it has gone. */
  public <T> void factory(Class<T> type, Supplier<? extends T> obtain, Consumer<? super T> free) {
    world.factory(type, obtain, free);
  }

  /** Hears once of each thing that is skipped. Without it, they go to the logger. */
  public void onWarning(Consumer<String> callback) {
    world.onWarning(callback);
  }

  /** The replicas of a type. A copy. */
  public <T> List<T> all(Class<T> type) {
    return world.all(type);
  }

  /** Whether the tracker has made this set's recipient the replica's owner. */
  public boolean isOwned(Object replica) {
    return world.isOwned(replica);
  }

  @Override
  public Assets assets() {
    return world.assets();
  }

  @Override
  public int netId(Object actor) {
    return world.netId(actor);
  }

  @Override
  public <T> @Nullable T find(int netId, Class<T> type) {
    return world.find(netId, type);
  }
}
