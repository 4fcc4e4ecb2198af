package dev.statecast.internal.world;

import dev.statecast.Channel;
import dev.statecast.Connection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A channel that the game has made, or the global one. */
final class NamedChannel implements Channel {
  final Engine engine;
  final Fanout fanout;
  private final String name;
  private String type;
  private final Map<String, String> metadata;
  private @Nullable Peer owner;
  private boolean closed;
  private Placement.@Nullable ChannelInfo info;

  /** Whether a load has made it, and the game has yet to create it. */
  boolean isRestored;

  NamedChannel(
      Engine engine, Fanout fanout, String name, String type, Map<String, String> metadata) {
    this.engine = engine;
    this.fanout = fanout;
    this.name = name;
    fanout.name = name;
    this.type = type;
    this.metadata = new HashMap<>(metadata);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String type() {
    return type;
  }

  @Override
  public Map<String, String> metadata() {
    return Map.copyOf(metadata);
  }

  @Override
  public void setMetadata(String key, @Nullable String value) {
    metadata.compute(Objects.requireNonNull(key, "key"), (same, old) -> value);
    info = null;
  }

  @Override
  public @Nullable Connection owner() {
    return owner;
  }

  @Override
  public void setOwner(@Nullable Connection connection) {
    if (open() == engine.channels.global && connection != null) {
      throw new IllegalStateException("the global channel belongs to its world");
    }
    Peer next = connection == null ? null : engine.network.requireOpen(connection);
    if (owner != null) {
      owner.ownedChannels.remove(this);
    }
    owner = next;
    if (next != null) {
      next.ownedChannels.add(this);
    }
  }

  @Override
  public void add(Object actor) {
    engine.channels.add(engine.families.requireRoot(actor), open());
  }

  @Override
  public void remove(Object actor) {
    if (contains(actor)) {
      engine.channels.remove(engine.families.requireRoot(actor), open());
    }
  }

  @Override
  public boolean contains(Object actor) {
    Entry entry = engine.actors.entryOf(actor);
    return entry != null && entry.seatIn(fanout) != null;
  }

  @Override
  public List<Object> actors() {
    List<Object> actors = new ArrayList<>();
    for (Entry entry : fanout.seated()) {
      if (entry.actor != null) {
        actors.add(entry.actor);
      }
    }
    return actors;
  }

  @Override
  public void subscribe(Connection connection) {
    subscribe(connection, 0);
  }

  @Override
  public void subscribe(Connection connection, int intervalMillis) {
    long interval = Subscription.toNanos(intervalMillis);
    Subscription subscription =
        engine.channels.subscribe(engine.network.requireOpen(connection), open());
    subscription.intervalNanos = interval;
    subscription.requested = false;
    changed(subscription.peer);
  }

  @Override
  public void unsubscribe(Connection connection) {
    Peer peer = engine.network.requireOwn(connection);
    engine.channels.unsubscribe(peer, fanout);
    changed(peer);
  }

  @Override
  public List<Connection> subscribers() {
    List<Connection> subscribers = new ArrayList<>();
    for (Subscription subscription : fanout.subscriptions) {
      if (!subscription.ending && !subscription.peer.isSibling()) {
        subscribers.add(subscription.peer);
      }
    }
    return subscribers;
  }

  @Override
  public void setPriority(double priority) {
    fanout.priority = Budget.checkPriority(priority);
  }

  @Override
  public void close() {
    if (fanout == engine.channels.global) {
      throw new IllegalStateException("the global channel cannot be closed");
    } else if (!closed) {
      setOwner(null);
      closed = true;
      engine.directory.remove(this);
      engine.channels.close(fanout);
      if (engine.cluster != null) {
        engine.cluster.interests.closed(this);
      }
    }
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public String toString() {
    return "channel \"" + name + "\"";
  }

  /** Tells the other servers, if there are any, of a peer's subscription or its end. */
  void changed(Peer peer) {
    if (engine.cluster != null && !closed) {
      engine.cluster.interests.subscriptionChanged(peer, this);
    }
  }

  Placement.ChannelInfo info() {
    if (info == null) {
      info = new Placement.ChannelInfo(name, type, new TreeMap<>(metadata));
    }
    return info;
  }

  /** Sets the type, and adds to the metadata. */
  void describe(String newType, Map<String, String> more) {
    type = newType;
    metadata.putAll(more);
    info = null;
  }

  boolean matches(String wantedType, Map<String, String> wanted) {
    return type.equals(wantedType) && metadata.entrySet().containsAll(wanted.entrySet());
  }

  /** Its core, or an exception if it is closed. */
  Fanout open() {
    engine.checkNotDiffing();
    if (closed) {
      throw new IllegalStateException(this + " is closed");
    }
    return fanout;
  }
}
