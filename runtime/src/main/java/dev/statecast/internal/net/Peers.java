package dev.statecast.internal.net;

import dev.statecast.Connection;
import dev.statecast.internal.encoding.Encodings;
import dev.statecast.internal.encoding.StateEncoding;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.util.Hooks;
import dev.statecast.spi.Link;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;

/** A world's connections, from the first byte until the world lets go of them. */
public final class Peers {
  /** Makes the object that is both a peer and the game's {@link Connection}. */
  public interface Factory {
    Peer create(Link link, boolean dialled);
  }

  private static final Attachments.Key<List<Peer>> MEMBERS = new Attachments.Key<>();

  /** Oldest first. */
  public final List<Peer> all = new ArrayList<>();

  /** Closed peers whose actors are to stay a little longer, oldest first. */
  public final Deque<Peer> lingering = new ArrayDeque<>();

  public final HeldMemory memory;
  public final List<LinkGroup> groups = new ArrayList<>();
  public final Hooks<ConnectionHook> hooks = new Hooks<>(new ConnectionHook[0]);

  public final Hooks<FrameHook> frameHooks = new Hooks<>(new FrameHook[0]);

  /** The traffic of the peers that have gone. */
  public final TrafficCounters past = new TrafficCounters();

  public int lastSerial;

  /** False only if none of them has closed, which saves a walk over thousands. */
  public boolean mayHaveClosed;

  final Environment env;
  final Channels channels;
  final StateEncoding firstEncoding;
  private final Factory factory;

  public Peers(Environment env, Channels channels, Encodings encodings, Factory factory) {
    this.env = env;
    this.channels = channels;
    this.factory = factory;
    firstEncoding = encodings.choose(0);
    memory = new HeldMemory(env.limits);
  }

  public Peer add(Link link, boolean dialled) {
    Peer peer = factory.create(link, dialled);
    all.add(peer);
    return peer;
  }

  public void remove(Peer closed) {
    all.remove(closed);
    closed.releaseMemory();
    past.addTraffic(closed.session.traffic);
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

  /** A partition's connections, in the order in which they came. Not a copy. */
  public static List<Peer> in(Partition partition) {
    return partition.getOrCreate(MEMBERS, ArrayList::new);
  }

  /** The {@link #connections} of the current partition; outside, all of them. */
  public List<Peer> connectionsHere() {
    if (env.partition == null) {
      return connections();
    }
    List<Peer> open = new ArrayList<>(in(env.partition));
    open.removeIf(peer -> !peer.isOpen());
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
      String reason = peer.closeReason();
      throw new IllegalStateException(
          peer + (reason == null ? " has not opened yet" : " is closed: " + reason));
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
   * Whether a walk over the peers goes on to this index. It stops before those dialled since it
   * began: if a callback dials again at each failure, the walk would never end.
   */
  public boolean has(int index, int newestSerial) {
    return index < all.size() && all.get(index).serial <= newestSerial && !env.isClosed;
  }
}
