package dev.statecast.internal.channel;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.Subscription;
import dev.statecast.internal.util.Attachments;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A channel that the game has made, or the global one. */
public final class NamedChannel implements Channel, ChannelState.Origin {
  private static final Attachments.Key<Set<NamedChannel>> OWNED = new Attachments.Key<>();

  public final ChannelState state;
  final ChannelDirectory directory;
  private final Channels channels;
  private final String name;
  private final Map<String, String> metadata = new HashMap<>();
  private String type = "";
  private @Nullable Peer owner;
  private boolean closed;
  private @Nullable ChannelInfo info;

  /** Whether it was made from a description, so that the game may still create it once. */
  boolean isRestored;

  NamedChannel(ChannelDirectory directory, ChannelState state, String name) {
    this.directory = directory;
    this.state = state;
    this.name = name;
    channels = directory.channels;
    state.origin = this;
  }

  static Set<NamedChannel> ownedBy(Peer peer) {
    return peer.getOrCreate(OWNED, LinkedHashSet::new);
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
    open();
    if (isGlobal() && connection != null) {
      throw new IllegalStateException("the global channel belongs to its world");
    }
    Peer next = connection == null ? null : directory.peers.requireOpen(connection);
    if (next != null) {
      next.checkMaySee(state.partition);
    }
    if (owner != null) {
      ownedBy(owner).remove(this);
    }
    owner = next;
    if (next != null) {
      ownedBy(next).add(this);
    }
  }

  @Override
  public void add(Object actor) {
    channels.add(directory.actors.requireRoot(actor), open());
  }

  @Override
  public void remove(Object actor) {
    if (contains(actor)) {
      channels.remove(directory.actors.requireRoot(actor), open());
    }
  }

  @Override
  public boolean contains(Object actor) {
    ActorRecord record = directory.actors.recordOf(actor);
    return record != null && record.slotIn(state) != null;
  }

  @Override
  public List<Object> actors() {
    return ActorRecord.objectsOf(state.occupants());
  }

  @Override
  public void subscribe(Connection connection) {
    subscribe(connection, 0);
  }

  @Override
  public void subscribe(Connection connection, int intervalMillis) {
    long interval = Subscription.toNanos(intervalMillis);
    Peer peer = directory.peers.requireOpen(connection);
    Subscription subscription = channels.subscribe(peer, open());
    subscription.setIntervalNanos(interval);
    subscription.requested = false;
    changed(peer);
  }

  @Override
  public void unsubscribe(Connection connection) {
    Peer peer = directory.peers.requireOwn(connection);
    Subscription subscription = peer.subscriptionTo(state);
    if (subscription != null) {
      subscription.end();
    }
    changed(peer);
  }

  @Override
  public List<Connection> subscribers() {
    return state.subscriptions.stream()
        .filter(each -> !each.isEnding() && !each.peer.isPartner)
        .map(each -> each.peer)
        .collect(Collectors.toList());
  }

  @Override
  public void setPriority(double priority) {
    state.priority = ChannelState.checkPriority(priority);
  }

  @Override
  public void close() {
    if (!closed && isGlobal()) {
      throw new IllegalStateException("the global channel cannot be closed");
    }
    end();
  }

  /** Closes it even if it is a global one, since its partition ends. */
  public void end() {
    if (!closed) {
      setOwner(null);
      closed = true;
      directory.in(state.partition).remove(name);
      channels.close(state);
      directory.listeners.forEach(listener -> listener.closed(this));
    }
  }

  boolean isGlobal() {
    return state == channels.global(state.partition);
  }

  @Override
  public boolean isClosed() {
    return closed;
  }

  @Override
  public String toString() {
    return "channel \"" + name + "\"" + (state.partition == null ? "" : " of " + state.partition);
  }

  /** Tells the listeners of a peer's subscription or its end. */
  void changed(Peer peer) {
    if (!closed) {
      directory.listeners.forEach(listener -> listener.subscriptionChanged(peer, this));
    }
  }

  public ChannelInfo info() {
    if (info == null) {
      info = new ChannelInfo(name, type, new TreeMap<>(metadata));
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

  /** Its state, or an exception if it is closed. */
  ChannelState open() {
    directory.env.checkNotDiffing();
    if (closed) {
      throw new IllegalStateException(this + " is closed");
    }
    return state;
  }
}
