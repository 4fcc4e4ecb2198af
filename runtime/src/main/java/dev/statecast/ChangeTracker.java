package dev.statecast;

import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.tracking.OutgoingFrames;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds what changes in a game's actors, for a game that has its own networking. It uses no socket
 * and no thread. Each recipient gets messages that a {@link ReplicaSet} applies, and they must all
 * reach it, in order.
 *
 * @param <D> the generated {@code GameChannelData}
 */
public final class ChangeTracker<D extends ChannelData> implements References {
  private final Supplier<D> messages;
  private final World world;
  private final OutgoingFrames frames;

  /** Someone who is told of the changes, such as one player. */
  public static final class Recipient implements AutoCloseable {
    private final Peer peer;

    private Recipient(Peer peer) {
      this.peer = peer;
    }

    /** Ends its messages. The actors that it owns stay, with no owner. */
    @Override
    public void close() {
      peer.ended(CloseCause.LOCAL, "the recipient was closed");
    }
  }

  /** Takes the constructor of the schema's message: {@code GameChannelData::new}. */
  public ChangeTracker(Supplier<D> messages) {
    this.messages = messages;
    world = new World(messages.get().schema, WorldOptions.defaults().withDiffThreads(1));
    frames = new OutgoingFrames(Internals.engine(world));
  }

  /** Has an actor and its components spawned for every recipient, and returns its NetId. */
  public int track(Object actor) {
    return world.spawn(actor);
  }

  /** Has an actor and its components removed. Returns false if it was not tracked. */
  public boolean untrack(Object actor) {
    return world.despawn(actor);
  }

  /** Has a dormant actor compared in the next tick. */
  public void wake(Object actor) {
    world.wake(actor);
  }

  /**
   * Adds a recipient. Its first message has every actor that it may see, and later ones have what
   * has changed. A tick in which it has nothing to learn gives it none.
   */
  public Recipient addRecipient(Consumer<? super D> consumer) {
    Objects.requireNonNull(consumer, "consumer");
    return new Recipient(
        frames.add(
            (frame, states) -> {
              D message = messages.get();
              message.set(frame, states);
              consumer.accept(message);
            }));
  }

  /** Lets one recipient, or with null none, see what only an actor's owner may see. */
  public void setOwner(Object actor, @Nullable Recipient owner) {
    world.setOwner(actor, owner == null ? null : owner.peer);
  }

  /**
   * Compares the actors, and gives each recipient a new message.
   *
   * @throws ReplicationException for a value that cannot be sent, or what a recipient has thrown,
   *     once every recipient has had its message
   */
  public void tick() {
    world.send();
  }

  /** Hears once of each thing that is skipped. Without it, they go to the logger. */
  public void onWarning(Consumer<String> callback) {
    world.onWarning(callback);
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
