package dev.statecast.internal.cluster;

import dev.statecast.internal.call.Outbox;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.RetryTimer;
import dev.statecast.internal.identity.ClusterMessage;
import dev.statecast.internal.identity.OtherServer;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.net.LinkGroup;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.net.TrafficCounters;
import dev.statecast.internal.resume.Resumption;
import dev.statecast.internal.send.Sender;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.wire.MalformedException;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.ToLongFunction;

/**
 * A client's links to all the servers of a cluster. The game knows one connection, the one that it
 * dialled, and that stays open while any link is.
 */
final class ServerGroup implements LinkGroup {
  private static final Duration REDIAL_PAUSE = Duration.ofSeconds(1);

  private final Peer connection;
  private final UUID key;

  /** The server that last gave this client an actor to own. */
  private Peer active;

  private final Environment env;
  private final Actors actors;
  private final Peers peers;
  private final Outbox outbox;
  private final Sender sender;
  private final ClusterDialler dialler;
  private final Map<Integer, URI> addresses = new TreeMap<>();
  private final Map<Integer, RetryTimer> redials = new HashMap<>();
  private final List<Peer> links = new ArrayList<>();
  private final TrafficCounters past = new TrafficCounters();
  private boolean ended;
  private boolean closing;

  ServerGroup(
      Environment env,
      Actors actors,
      Peers peers,
      Outbox outbox,
      Sender sender,
      ClusterDialler dialler,
      Peer connection,
      Credentials welcome) {
    this.env = env;
    this.actors = actors;
    this.peers = peers;
    this.outbox = outbox;
    this.sender = sender;
    this.dialler = dialler;
    this.connection = connection;
    key = welcome.key;
    active = connection;
    URI dialled = Objects.requireNonNull(connection.uri);
    welcome.servers.forEach((id, part) -> addresses.put(id, address(dialled, part)));
    links.add(connection);
  }

  /** What a client is told of an address. The rest, such as whom to trust, stays its own choice. */
  static String publicPart(URI address) {
    return address.getRawFragment() != null
        ? "#" + address.getRawFragment()
        : address.getRawAuthority();
  }

  Credentials credentials() {
    Credentials shown = new Credentials();
    shown.key = key;
    return shown;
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
    return counter.applyAsLong(past)
        + links.stream().mapToLong(link -> counter.applyAsLong(link.session.traffic)).sum();
  }

  void maintain() {
    if (ended || !connection.isOpen()) {
      return;
    }
    addresses.forEach(
        (id, address) -> {
          if (links.stream().noneMatch(link -> link.expectedId == id)
              && redials
                  .computeIfAbsent(id, same -> new RetryTimer(connection.env, REDIAL_PAUSE))
                  .tryNow()) {
            Peer link = dialler.dial(address, new ServerLink(id, this, null));
            if (link != null) {
              links.add(link);
            }
          }
        });
  }

  @Override
  public void close(String reason) {
    closing = true;
    sender.sendLastFrames(links);
    links.forEach(link -> link.abort(reason));
    connection.ended(reason);
  }

  @Override
  public boolean release(Peer link) {
    links.remove(link);
    past.addTraffic(link.session.traffic);
    if (ended) {
      return false;
    } else if (links.stream().anyMatch(Peer::isOpen)) {
      askForFixedActors(link);
      return false;
    }
    ended = true;
    String reason = Objects.requireNonNull(link.closeReason());
    links.forEach(other -> other.abort(reason));
    connection.ended(reason);
    peers.groups.remove(this);
    dialler.takeover.forgetEpochs();
    Resumption.inheritRejoin(connection, link);
    return true;
  }

  /** Once the dialled link is gone, its peer goes on as no more than the game's connection. */
  @Override
  public void afterRelease() {
    if (!ended && !closing && connection.reaped) {
      connection.reopen();
    }
  }

  private void askForFixedActors(Peer lost) {
    for (ClassModel model : env.schema.classes) {
      ActorRecord record = actors.record(model.fixedNetId);
      if (record != null && record.source() == lost) {
        outbox.post(
            List.copyOf(links), OtherServer.message(ClusterMessage.RESEND, out -> {}), null);
        return;
      }
    }
  }

  private static boolean isUp(Peer link) {
    return link.isOpen() && !link.reaped;
  }

  private static URI address(URI dialled, String part) {
    boolean isFragment = part.startsWith("#");
    if (!isFragment && !part.matches("[^/?#]+")) {
      throw new MalformedException("a server's address is not a host and a port");
    }
    try {
      return new URI(
          dialled.getScheme()
              + "://"
              + (isFragment ? dialled.getRawAuthority() : part)
              + dialled.getRawPath()
              + (dialled.getRawQuery() == null ? "" : "?" + dialled.getRawQuery())
              + (isFragment ? part : ""));
    } catch (URISyntaxException e) {
      throw new MalformedException("a server's address is not one: " + e.getReason());
    }
  }
}
