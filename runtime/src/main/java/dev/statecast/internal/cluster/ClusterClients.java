package dev.statecast.internal.cluster;

import dev.statecast.Login;
import dev.statecast.NetId;
import dev.statecast.internal.call.Call;
import dev.statecast.internal.identity.ClusterMessage;
import dev.statecast.internal.net.Admission;
import dev.statecast.internal.net.ConnectionHook;
import dev.statecast.internal.net.ConnectionIds;
import dev.statecast.internal.net.HandshakeMessage;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.Callbacks;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import java.security.SecureRandom;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/**
 * Lets a cluster's clients in. A client logs in at one server and is given a key. With that it is a
 * guest at each other server, as soon as some server vouches for the key.
 */
final class ClusterClients implements ConnectionHook {
  final Callbacks.OfPeers onGuest;

  private final ConnectionIds connectionIds;
  private final Admission admission;
  private final Roster roster;
  private final Interests interests;
  private final Logouts logouts;
  private final SecureRandom random = new SecureRandom();

  ClusterClients(
      Callbacks callbacks,
      ConnectionIds connectionIds,
      Admission admission,
      Roster roster,
      Interests interests,
      Logouts logouts) {
    this.connectionIds = connectionIds;
    this.admission = admission;
    this.roster = roster;
    this.interests = interests;
    this.logouts = logouts;
    onGuest = callbacks.new OfPeers("onGuest");
  }

  /** A client that is back under its own id waits out the default grace of its old connection. */
  @Override
  public void readHello(Peer newcomer, HandshakeMessage hello) {
    if (roster.hasDefaultGrace && hello.connectionId != 0 && !newcomer.replacesLost) {
      for (Peer old : roster.clients.values()) {
        if (old.hasPrefix(hello.connectionId) && old.session.isSuspended()) {
          newcomer.predecessor = old;
        }
      }
    }
  }

  /** Clients wait until the game has been set up. */
  @Override
  public CompletableFuture<Login> admit(Peer peer, HandshakeMessage hello) {
    Credentials shown = Credentials.in(hello);
    return roster.serving.thenCompose(
        yes -> shown == null ? admission.check(peer, hello.token) : checkGuest(peer, shown.key));
  }

  /** Tells a client its key and, if it has logged in here, where the other servers are. */
  @Override
  public void writeWelcome(Peer peer, HandshakeMessage welcome) {
    if (peer.isPartner) {
      return;
    }
    Credentials given = new Credentials();
    if (ClusterClient.of(peer) == null) {
      roster.addClient(peer, new UUID(random.nextLong(), random.nextLong()), /* isGuest= */ false);
      roster.regionMap.servers.forEach(
          (id, uri) -> given.servers.put(id, ServerGroup.publicPart(uri)));
      given.noRejoin = roster.hasDefaultGrace;
    }
    given.key = ClusterClient.require(peer).key;
    given.addTo(welcome);
  }

  @Override
  public boolean hidesOpening(Peer peer) {
    if (peer.filter != null) {
      // The authenticator has set it, before the other servers could be told.
      interests.filterChanged(peer);
    }
    ClusterClient client = ClusterClient.of(peer);
    if (client == null || !client.isGuest) {
      return false;
    }
    interests.applyAll(peer, client);
    onGuest.run(peer);
    return true;
  }

  /** Tells a server what it has missed while there was no link. */
  void introduce(ClusterServer server) {
    roster.clients.forEach(
        (key, peer) -> {
          if (peer.isOpen()) {
            vouchFor(peer, server);
          } else if (peer.closeReason() == null) {
            server.tell(ClusterMessage.WHO, out -> out.uuid(key));
          }
        });
  }

  void takeWho(ClusterServer from, WireReader in) {
    Peer peer = roster.clients.get(in.uuid());
    if (peer != null && peer.isOpen()) {
      vouchFor(peer, from);
    }
  }

  /** Reads what {@link #vouchFor} writes. */
  void takeClient(ClusterServer from, WireReader in) {
    UUID key = in.uuid();
    int id = in.varint();
    if (id < 1 || id > NetId.MAX_CONNECTION_ID) {
      throw new MalformedException("a client cannot have connection id " + id);
    }
    logouts.remind(from, key);
    Peer peer = roster.clients.get(key);
    if (peer == null) {
      // The server that this one replaces may have given it the id, and it will dial soon.
      connectionIds.rest(id);
      return;
    }
    Login login = in.varint() == 0 ? Login.accept() : Login.accept(in.string(Integer.MAX_VALUE));
    while (in.hasMore()) {
      int outer = in.enter();
      interests.take(peer, in);
      in.leave(outer);
    }
    if (peer.step == Peer.Step.AWAITS_LOGIN) {
      peer.id = id;
      peer.idCount = 0;
      ClusterClient.require(peer).verdict.complete(login);
    }
  }

  private CompletableFuture<Login> checkGuest(Peer peer, UUID key) {
    admission.closeIfCrowded(peer, 1);
    logouts.closeIfLoggedOut(peer, key);
    if (peer.closeReason() != null || key.equals(Call.NO_CALLER) || roster.client(key) != null) {
      return CompletableFuture.completedFuture(Login.refuse("the key is in use"));
    }
    roster.tellAll(ClusterMessage.WHO, out -> out.uuid(key));
    return roster.addClient(peer, key, /* isGuest= */ true).verdict;
  }

  private static void vouchFor(Peer peer, ClusterServer to) {
    ClusterClient client = ClusterClient.require(peer);
    to.tell(
        ClusterMessage.CLIENT,
        out -> {
          out.uuid(client.key);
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
        });
  }
}
