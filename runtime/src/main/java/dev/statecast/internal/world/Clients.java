package dev.statecast.internal.world;

import dev.statecast.Login;
import dev.statecast.NetId;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import java.security.SecureRandom;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The clients of a cluster. One logs in at one server and is given a key, with which it is a guest
 * at each other server that hears of that key from a sibling.
 */
final class Clients {

  private final Engine engine;
  private final Membership cluster;
  private final Map<UUID, Peer> byKey = new LinkedHashMap<>();

  /** Closed clients whose actors are on their way here. The game hears of their end afterwards. */
  private final Set<Peer> lingering = new LinkedHashSet<>();

  private final SecureRandom random = new SecureRandom();

  Clients(Engine engine, Membership cluster) {
    this.engine = engine;
    this.cluster = cluster;
  }

  @Nullable Peer find(UUID key) {
    return byKey.get(key);
  }

  /** What a client that has logged in here, or a guest, is told in its welcome. */
  Credentials welcome(Peer peer) {
    Credentials given = new Credentials();
    if (peer.client == null) {
      peer.client = new Client(new UUID(random.nextLong(), random.nextLong()), false);
      byKey.put(peer.client.key, peer);
      cluster.atlas.servers.forEach(
          (id, address) -> given.servers.put(id, ServerGroup.publicPart(address)));
    }
    given.key = peer.client.key;
    return given;
  }

  CompletableFuture<Login> checkGuest(Peer peer, UUID key) {
    engine.door.closeIfCrowded(peer, 1);
    cluster.logouts.turnAway(peer, key);
    if (peer.closeReason() != null || key.equals(Note.NOBODY) || byKey.containsKey(key)) {
      return CompletableFuture.completedFuture(Login.refuse("the key is in use"));
    }
    peer.client = new Client(key, true);
    byKey.put(key, peer);
    cluster.tellAll(Note.WHO.with(out -> Note.writeKey(out, key)));
    return peer.client.verdict;
  }

  /** Makes up for what a sibling has missed while there was no link. */
  void introduce(Sibling sibling) {
    byKey.forEach(
        (key, peer) -> {
          if (peer.isOpen()) {
            describe(peer, sibling);
          } else if (peer.closeReason() == null) {
            sibling.tell(Note.WHO.with(out -> Note.writeKey(out, key)));
          }
        });
  }

  void answerWho(Sibling asker, WireReader in) {
    Peer peer = find(Note.readKey(in));
    if (peer != null && peer.isOpen()) {
      describe(peer, asker);
    }
  }

  void takeClient(Sibling from, WireReader in) {
    UUID key = Note.readKey(in);
    int id = in.varint();
    if (id < 1 || id > NetId.MAX_CONNECTION_ID) {
      throw new MalformedException("a client cannot have connection id " + id);
    }
    cluster.logouts.remind(from, key);
    Peer peer = find(key);
    if (peer == null) {
      // It may have its id from this server's past, and will dial soon.
      engine.network.ids.rest(id);
      return;
    }
    Login login = in.varint() == 0 ? Login.accept() : Login.accept(in.string(Integer.MAX_VALUE));
    while (in.hasMore()) {
      int outer = in.enter();
      cluster.interests.take(peer, in);
      in.leave(outer);
    }
    if (peer.step == Peer.Step.AWAITS_LOGIN) {
      peer.id = id;
      peer.idCount = 0;
      Objects.requireNonNull(peer.client).verdict.complete(login);
    }
  }

  /** Whether the game must not yet hear that a client has closed. */
  boolean lingers(Peer peer, Client client) {
    client.expected.values().removeIf(until -> until < engine.nowNanos);
    if (client.expected.isEmpty()) {
      lingering.remove(peer);
      return false;
    }
    lingering.add(peer);
    return true;
  }

  /**
   * Forgets a closed client, and returns whether the game is to hear of it. One that has lost only
   * the link to this server, where it owned nothing, plays on and dials again.
   */
  boolean release(Peer peer, Client client) {
    byKey.remove(client.key);
    boolean owns = !peer.ownedRoots.isEmpty();
    if (owns || client.isDismissed) {
      cluster.logouts.announce(peer, client);
    }
    cluster.calls.forget(client);
    return owns || !client.isGuest;
  }

  void maintain() {
    if (!lingering.isEmpty()) {
      List.copyOf(lingering).forEach(engine.network::letGo);
    }
  }

  private static void describe(Peer peer, Sibling to) {
    Client client = Objects.requireNonNull(peer.client);
    to.tell(
        Note.CLIENT.with(
            out -> {
              Note.writeKey(out, client.key);
              out.varint(peer.id);
              out.varint(peer.account instanceof String ? 1 : 0);
              if (peer.account instanceof String account) {
                out.string(account);
              }
              for (Interests.Interest interest : client.interests.values()) {
                int start = out.begin();
                interest.write(out);
                out.end(start);
              }
            }));
  }
}
