package dev.statecast.internal.net;

import dev.statecast.Connection;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.util.Hooks;
import dev.statecast.spi.Link;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** A world's connections, from the first byte until the world lets go of them. */
public final class Peers {
  /** Makes the object that is both a peer and the game's {@link Connection}. */
  public interface Factory {
    Peer create(Link link, boolean dialled, int serial);
  }

  /** Oldest first. */
  public final List<Peer> all = new ArrayList<>();

  public final List<LinkGroup> groups = new ArrayList<>();
  public final Hooks<ConnectionHook> hooks = new Hooks<>(new ConnectionHook[0]);

  /** The traffic of the peers that have gone. */
  public final TrafficCounters past = new TrafficCounters();

  public int lastSerial;
  private final Environment env;
  private final Factory factory;

  public Peers(Environment env, Factory factory) {
    this.env = env;
    this.factory = factory;
  }

  public Peer add(Link link, boolean dialled) {
    Peer peer = factory.create(link, dialled, ++lastSerial);
    all.add(peer);
    return peer;
  }

  /** The open connections as the game knows them: one for each group, and none for a partner. */
  public List<Peer> connections() {
    List<Peer> open = open();
    open.removeIf(peer -> peer.sharesActors);
    if (!groups.isEmpty()) {
      groups.stream().map(LinkGroup::publicConnection).filter(Peer::isOpen).forEach(open::add);
      open.sort(Comparator.comparingInt(peer -> peer.serial));
    }
    return open;
  }

  public List<Peer> open() {
    List<Peer> open = new ArrayList<>(all);
    open.removeIf(peer -> !peer.isOpen());
    return open;
  }

  /** One of this world's connections that has opened and that the game has not heard the end of. */
  public Peer requireOpen(Connection connection) {
    Peer peer = requireOwn(connection);
    if (peer.reaped && peer.isOpen()) {
      return Objects.requireNonNull(peer.group).requireHome();
    } else if (peer.reaped || peer.step != Peer.Step.DONE) {
      throw new IllegalStateException(
          peer
              + (peer.closeReason() == null
                  ? " has not opened yet"
                  : " is closed: " + peer.closeReason()));
    }
    return peer;
  }

  public Peer requireOwn(Connection connection) {
    if (Objects.requireNonNull(connection, "connection") instanceof Peer peer && peer.env == env) {
      return peer;
    }
    throw new IllegalArgumentException(connection + " belongs to another world");
  }

  /**
   * Whether a walk over the peers goes on. One that a callback dials meanwhile must wait: if it
   * fails at once and the callback dials again, the walk would never end.
   */
  public boolean has(int index, int newestSerial) {
    return index < all.size() && all.get(index).serial <= newestSerial && !env.isClosed;
  }
}
