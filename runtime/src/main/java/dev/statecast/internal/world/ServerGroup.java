package dev.statecast.internal.world;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.wire.MalformedException;
import java.net.URI;
import java.net.URISyntaxException;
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
final class ServerGroup {
  private static final long REDIAL_NANOS = 1_000_000_000;

  final Peer face;
  private final UUID key;

  /** The server that last gave this client an actor to own. */
  Peer main;

  private final Engine engine;
  private final Map<Integer, URI> addresses = new TreeMap<>();
  private final Map<Integer, Long> nextDialNanos = new HashMap<>();
  private final List<Peer> links = new ArrayList<>();
  private final Tally past = new Tally();
  private boolean ended;
  private boolean closing;

  ServerGroup(Peer face, Credentials welcome) {
    this.face = face;
    engine = face.engine;
    key = welcome.key;
    main = face;
    URI dialled = Objects.requireNonNull(face.uri);
    welcome.servers.forEach((id, part) -> addresses.put(id, address(dialled, part)));
    links.add(face);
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

  /** The link that takes what the game sends to "the server". */
  Peer main() {
    if (!isUp(main)) {
      links.stream().filter(ServerGroup::isUp).findFirst().ifPresent(link -> main = link);
    }
    return main;
  }

  /** Whether a link is to the server that the game dialled, which takes this world's own actors. */
  boolean isHome(Peer link) {
    return Objects.requireNonNull(link.shard).id == face.id;
  }

  Peer requireHome() {
    for (Peer link : links) {
      if (isHome(link) && isUp(link)) {
        return link;
      }
    }
    throw new IllegalStateException("server " + face.id + " cannot be reached now");
  }

  long sum(ToLongFunction<Tally> counter) {
    return counter.applyAsLong(past)
        + links.stream().mapToLong(link -> counter.applyAsLong(link.session.tally)).sum();
  }

  void maintain() {
    if (ended || !face.isOpen()) {
      return;
    }
    addresses.forEach(
        (id, address) -> {
          if (links.stream().noneMatch(link -> Objects.requireNonNull(link.shard).id == id)
              && engine.nowNanos >= nextDialNanos.getOrDefault(id, 0L)) {
            nextDialNanos.put(id, engine.nowNanos + REDIAL_NANOS);
            Peer link = engine.network.connect(address, new Shard(id, this, null));
            if (link != null) {
              links.add(link);
            }
          }
        });
  }

  void close(String reason) {
    closing = true;
    engine.sender.sendLastFrames(links);
    links.forEach(link -> link.abort(reason));
    face.ended(reason);
  }

  /** Lets go of a closed link, and returns whether the game's connection has ended with it. */
  boolean release(Peer link) {
    links.remove(link);
    past.addTraffic(link.session.tally);
    if (ended) {
      return false;
    } else if (links.stream().anyMatch(Peer::isOpen)) {
      askForFixedActors(link);
      return false;
    }
    ended = true;
    String reason = Objects.requireNonNull(link.closeReason());
    links.forEach(other -> other.abort(reason));
    face.ended(reason);
    engine.network.groups.remove(this);
    engine.succession.forgetEpochs();
    face.joinsAnew = link.joinsAnew && face.session.resumption != null;
    return true;
  }

  /** Once the dialled link is gone, its peer goes on as no more than the game's connection. */
  void keepFaceOpen() {
    if (!ended && !closing && face.reaped) {
      face.reopen();
    }
  }

  private void askForFixedActors(Peer lost) {
    for (ClassModel model : engine.schema.classes) {
      Entry entry = engine.actors.entry(model.fixedNetId);
      if (entry != null && entry.source() == lost) {
        engine.outbox.post(List.copyOf(links), Note.RESEND.with(out -> {}), null);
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
