package dev.statecast.internal.cluster;

import dev.statecast.internal.environment.RetryTimer;
import dev.statecast.internal.net.LinkGroup;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.net.TrafficCounters;
import dev.statecast.internal.resume.Resumption;
import dev.statecast.internal.send.Sender;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.wire.MalformedException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;

/**
 * A client's links to all the servers of a cluster. The game knows one connection, the one that it
 * dialled, and that stays open while any link is.
 */
final class ServerGroup implements LinkGroup {
  private record Server(int id, URI address, RetryTimer redials) {}

  /** What the client shows in its hello to the other servers. */
  final Credentials credentials = new Credentials();

  private final Peers peers;
  private final Sender sender;
  private final ClusterDialler dialler;
  private final Peer connection;
  private final List<Server> servers = new ArrayList<>();
  private final List<Peer> links = new ArrayList<>();
  private final TrafficCounters pastTraffic = new TrafficCounters();

  /** The link to the server that last gave this client an actor to own. */
  private Peer active;

  private boolean ended;
  private boolean closing;

  ServerGroup(
      Peers peers, Sender sender, ClusterDialler dialler, Peer connection, Credentials welcome) {
    this.peers = peers;
    this.sender = sender;
    this.dialler = dialler;
    this.connection = connection;
    credentials.key = welcome.key;
    active = connection;
    links.add(connection);
    for (Map.Entry<Integer, String> each : welcome.servers.entrySet()) {
      URI address = address(Objects.requireNonNull(connection.uri), each.getValue());
      RetryTimer redials = new RetryTimer(connection.env, Duration.ofSeconds(1));
      servers.add(new Server(each.getKey(), address, redials));
    }
  }

  /** What a client is told of an address. The rest, such as whom to trust, stays its own choice. */
  static String publicPart(URI address) {
    String fragment = address.getRawFragment();
    return fragment != null ? "#" + fragment : address.getRawAuthority();
  }

  @Override
  public Peer publicConnection() {
    return connection;
  }

  @Override
  public void activate(Peer link) {
    active = link;
  }

  @Override
  public Peer activeLink() {
    if (!isUp(active)) {
      links.stream().filter(ServerGroup::isUp).findFirst().ifPresent(link -> active = link);
    }
    return active;
  }

  @Override
  public boolean isHome(Peer link) {
    return link.expectedId == connection.id;
  }

  @Override
  public Peer requireHome() {
    for (Peer link : links) {
      if (isHome(link) && isUp(link)) {
        return link;
      }
    }
    throw new IllegalStateException("server " + connection.id + " cannot be reached now");
  }

  @Override
  public long sum(ToLongFunction<TrafficCounters> counter) {
    return counter.applyAsLong(pastTraffic)
        + links.stream().mapToLong(link -> counter.applyAsLong(link.session.traffic)).sum();
  }

  void maintain() {
    for (int i = 0; !ended && connection.isOpen() && i < servers.size(); i++) {
      Server server = servers.get(i);
      if (links.stream().noneMatch(link -> link.expectedId == server.id)
          && server.redials.tryNow()) {
        Peer link = dialler.dial(server.address, new ServerLink(server.id, this, null));
        if (link != null) {
          links.add(link);
          dialler.takeover.addLink(link);
        }
      }
    }
  }

  @Override
  public void close(CloseCause cause, String reason) {
    closing = true;
    sender.sendLastFrames(links);
    links.forEach(link -> link.abort(cause, reason));
    connection.ended(cause, reason);
  }

  @Override
  public boolean release(Peer link) {
    links.remove(link);
    pastTraffic.addTraffic(link.session.traffic);
    if (ended) {
      return false;
    } else if (links.stream().anyMatch(Peer::isOpen)) {
      dialler.fixedActors.askAfterLossOf(link, List.copyOf(links));
      return false;
    }
    ended = true;
    CloseCause cause = Objects.requireNonNull(link.closeCause());
    String reason = Objects.requireNonNull(link.closeReason());
    links.forEach(other -> other.abort(cause, reason));
    connection.ended(cause, reason);
    peers.groups.remove(this);
    // The next cluster that this world joins may count its epochs from the start.
    dialler.takeover.removals.netIds().clear();
    Resumption.inheritRejoin(connection, link);
    return true;
  }

  /** Once the dialled link is gone, its peer lives on only as the game's connection. */
  @Override
  public void afterRelease() {
    if (!ended && !closing && connection.reaped) {
      connection.reopen();
    }
  }

  private static boolean isUp(Peer link) {
    return link.isOpen() && !link.reaped;
  }

  /** The dialled address with another server's {@link #publicPart}. */
  static URI address(URI dialled, String part) {
    boolean isFragment = part.startsWith("#");
    if (!isFragment && !part.matches("[^/?#]+")) {
      throw new MalformedException("a server's address is not a host and a port");
    }
    String authority = isFragment ? dialled.getRawAuthority() : part;
    String query = dialled.getRawQuery() == null ? "" : "?" + dialled.getRawQuery();
    String rest = dialled.getRawPath() + query + (isFragment ? part : "");
    try {
      return new URI(dialled.getScheme() + "://" + authority + rest);
    } catch (URISyntaxException e) {
      throw new MalformedException("a server's address is not one: " + e.getReason());
    }
  }
}
