package dev.statecast.internal.cluster;

import dev.statecast.Login;
import dev.statecast.NetId;
import dev.statecast.internal.call.Call;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.identity.ClusterMessage;
import dev.statecast.internal.net.Admission;
import dev.statecast.internal.net.ConnectionHook;
import dev.statecast.internal.net.ConnectionIds;
import dev.statecast.internal.net.HandshakeMessage;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.receive.Disconnects;
import dev.statecast.internal.state.Callbacks;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import java.security.SecureRandom;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/**
 * The clients of a cluster. One logs in at one server and is given a key, with which it is a guest
 * at each other server that hears of that key from a sibling.
 */
final class ClusterClients implements ConnectionHook {
  final Callbacks.OfPeers onGuest;

  private final Environment env;
  private final ConnectionIds connectionIds;
  private final Admission admission;
  private final Disconnects disconnects;
  private final Roster roster;
  private final AuthorityCalls authorityCalls;
  private final Interests interests;
  private final Logouts logouts;

  /** Closed clients whose actors are on their way here. The game hears of their end afterwards. */
  private final Set<Peer> lingering = new LinkedHashSet<>();

  private final SecureRandom random = new SecureRandom();

  ClusterClients(
      Environment env,
      Callbacks callbacks,
      ConnectionIds connectionIds,
      Admission admission,
      Disconnects disconnects,
      Roster roster,
      AuthorityCalls authorityCalls,
      Interests interests,
      Logouts logouts) {
    this.env = env;
    this.connectionIds = connectionIds;
    this.admission = admission;
    this.disconnects = disconnects;
    this.roster = roster;
    this.authorityCalls = authorityCalls;
    this.interests = interests;
    this.logouts = logouts;
    onGuest = callbacks.new OfPeers("onGuest");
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
      add(peer, new ClusterClient(new UUID(random.nextLong(), random.nextLong()), false));
      roster.regionMap.servers.forEach(
          (id, address) -> given.servers.put(id, ServerGroup.publicPart(address)));
    }
    given.key = ClusterClient.require(peer).key;
    given.addTo(welcome);
  }

  @Override
  public boolean hidesOpening(Peer peer) {
    ClusterClient client = ClusterClient.of(peer);
    if (peer.filter != null) {
      // The authenticator has set it, before the other servers could be told.
      filterChanged(peer);
    }
    if (client != null && client.isGuest) {
      interests.applyAll(peer, client);
      onGuest.run(peer);
    }
    return client != null && client.isGuest;
  }

  @Override
  public void filterChanged(Peer peer) {
    ClusterClient client = ClusterClient.of(peer);
    if (client != null) {
      interests.filterChanged(peer, client, peer.filter != null);
    }
  }

  private void add(Peer peer, ClusterClient client) {
    peer.set(ClusterClient.KEY, client);
    roster.clients.put(client.key, peer);
  }

  private CompletableFuture<Login> checkGuest(Peer peer, UUID key) {
    admission.closeIfCrowded(peer, 1);
    logouts.turnAway(peer, key);
    if (peer.closeReason() != null
        || key.equals(Call.NO_CALLER)
        || roster.clients.containsKey(key)) {
      return CompletableFuture.completedFuture(Login.refuse("the key is in use"));
    }
    add(peer, new ClusterClient(key, true));
    roster.tellAll(ClusterMessage.WHO, out -> out.uuid(key));
    return ClusterClient.require(peer).verdict;
  }

  /** Makes up for what a sibling has missed while there was no link. */
  void introduce(ClusterServer server) {
    roster.clients.forEach(
        (key, peer) -> {
          if (peer.isOpen()) {
            describe(peer, server);
          } else if (peer.closeReason() == null) {
            server.tell(ClusterMessage.WHO, out -> out.uuid(key));
          }
        });
  }

  void answerWho(ClusterServer asker, WireReader in) {
    Peer peer = roster.clients.get(in.uuid());
    if (peer != null && peer.isOpen()) {
      describe(peer, asker);
    }
  }

  void takeClient(ClusterServer from, WireReader in) {
    UUID key = in.uuid();
    int id = in.varint();
    if (id < 1 || id > NetId.MAX_CONNECTION_ID) {
      throw new MalformedException("a client cannot have connection id " + id);
    }
    logouts.remind(from, key);
    Peer peer = roster.clients.get(key);
    if (peer == null) {
      // It may have its id from this server's past, and will dial soon.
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

  /** Whether the game must not yet hear that a client has closed. */
  @Override
  public boolean delaysEnd(Peer peer) {
    ClusterClient client = ClusterClient.of(peer);
    if (client == null) {
      return false;
    }
    client.expected.values().removeIf(until -> until < env.nowNanos);
    if (client.expected.isEmpty()) {
      lingering.remove(peer);
      return false;
    }
    lingering.add(peer);
    return true;
  }

  /**
   * Forgets a closed client, and returns whether to keep that from the game. One that has lost only
   * the link to this server, where it owned nothing, plays on and dials again.
   */
  @Override
  public boolean hidesEnd(Peer peer) {
    ClusterClient client = ClusterClient.of(peer);
    if (client == null) {
      return false;
    }
    roster.clients.remove(client.key);
    boolean owns = !peer.ownedRoots.isEmpty();
    if (owns || peer.isDismissed) {
      logouts.announce(peer, client);
    }
    authorityCalls.forget(client);
    return !owns && client.isGuest;
  }

  void maintain() {
    if (!lingering.isEmpty()) {
      List.copyOf(lingering).forEach(disconnects::letGo);
    }
  }

  private static void describe(Peer peer, ClusterServer to) {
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
