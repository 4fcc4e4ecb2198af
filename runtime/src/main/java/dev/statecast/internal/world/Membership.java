package dev.statecast.internal.world;

import dev.statecast.Cluster;
import dev.statecast.Connection;
import dev.statecast.Grid;
import dev.statecast.Login;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** This server as one of a cluster: its links to the others, its clock, and their notes. */
public final class Membership implements Cluster {
  private static final long JOIN_WAIT_NANOS = 3_000_000_000L;
  private static final long REDIAL_NANOS = 500_000_000;
  private static final long REFUSAL_NANOS = 2_500_000_000L;

  /** A dead server's clock may have run ahead of what anyone heard, but not by this much. */
  private static final long CLOCK_LEAP = 1 << 20;

  final int id;
  final Atlas atlas;
  final Map<Integer, Sibling> siblings = new TreeMap<>();
  final Clients clients;
  final Logouts logouts;
  final Interests interests;
  final Borders borders;
  final Crossings crossings;
  final ForeignIds ids;
  final AuthorityCalls calls;

  /** Completes in the first tick after the game has been set up. */
  final CompletableFuture<Boolean> serving = new CompletableFuture<>();

  /** Tells this server from its replacement. */
  final long life = new SecureRandom().nextLong() | 1;

  /** See {@link Shard#clock}. */
  long clock = 1;

  private final Engine engine;
  private final FixedActors fixedActors;
  private final DeathChecks deaths;
  private final long joinedNanos;
  private boolean ready;

  private Membership(Engine engine, Atlas atlas) {
    this.engine = engine;
    this.atlas = atlas;
    id = engine.netIds.connectionId();
    joinedNanos = engine.readClock();
    atlas.servers.forEach((other, address) -> siblings.put(other, new Sibling(other, address)));
    siblings.remove(id);
    clients = new Clients(engine, this);
    logouts = new Logouts(engine, this);
    fixedActors = new FixedActors(engine);
    interests = new Interests(engine, this);
    borders = new Borders(engine, this);
    crossings = new Crossings(engine, this);
    ids = new ForeignIds(engine, this);
    deaths = new DeathChecks(engine, this);
    calls = new AuthorityCalls(engine, this);
  }

  public static Cluster join(Engine engine, Atlas atlas) {
    if (engine.cluster != null
        || !engine.network.peers.isEmpty()
        || !engine.actors.entries().isEmpty()) {
      throw new IllegalStateException("a world joins one cluster, before it has actors or peers");
    } else if (engine.netIds.isUncommitted()
        || engine.netIds.connectionIdCount() > 1
        || !atlas.servers.containsKey(engine.netIds.connectionId())) {
      throw new IllegalArgumentException(
          "the world needs one of the plan's ids, "
              + atlas.servers.keySet()
              + ", from WorldOptions.withConnectionId");
    }
    engine.cluster = new Membership(engine, atlas);
    return engine.cluster;
  }

  @Override
  public boolean isReady() {
    return ready;
  }

  @Override
  public int serverAt(Grid grid, double x, double y) {
    if (grid instanceof CellGrid cells && cells.engine == engine) {
      return atlas.serverOf(cells, cells.index(x), cells.index(y));
    }
    throw new IllegalArgumentException(grid + " belongs to another world");
  }

  @Override
  public List<Connection> servers() {
    List<Peer> open = engine.network.openPeers();
    open.removeIf(peer -> !peer.isSibling());
    return List.copyOf(open);
  }

  @Override
  public void onGuest(Consumer<? super Connection> callback) {
    engine.callbacks.guests.add(callback);
  }

  /** Each server gives out its own share of the connection ids. */
  boolean mayAssign(int connectionId) {
    return connectionId % atlas.servers.size() == atlas.servers.headMap(id).size()
        && !atlas.servers.containsKey(connectionId);
  }

  void tellAll(Call note) {
    siblings.values().forEach(sibling -> sibling.tell(note));
  }

  void beforeReceive() {
    if (ready && serving.complete(true)) {
      siblings.values().forEach(this::watch);
    }
    for (Sibling sibling : siblings.values()) {
      // The higher id dials. A new server knocks at the others, in case they wait for its past.
      if (sibling.peer == null
          && (sibling.id < id || !ready)
          && engine.nowNanos >= sibling.nextDialNanos) {
        sibling.nextDialNanos = engine.nowNanos + REDIAL_NANOS;
        Peer peer = engine.network.connect(sibling.address, new Shard(sibling.id, null, sibling));
        if (peer == null) {
          sibling.refusesUntilNanos = engine.nowNanos + REFUSAL_NANOS;
        }
        sibling.peer = sibling.id < id ? peer : null;
      }
    }
  }

  void beforeDiff() {
    calls.expire();
    ids.resolveClashes();
    engine.census.settle(List.of());
    crossings.maintain();
    engine.census.maintain(this);
    borders.maintain();
    clients.maintain();
    fixedActors.maintain();
    deaths.maintain();
    ids.flush();
    ready = ready || siblings.values().stream().noneMatch(this::isAwaited);
  }

  /** Puts the marks in a frame to a client or a sibling, if they have changed. */
  void mark(Peer peer) {
    long since = peer.clockSent;
    if (since == clock || (peer.client == null && !peer.isSibling())) {
      return;
    }
    peer.clockSent = clock;
    Consumer<WireWriter> marks =
        out -> {
          out.varint64(clock);
          for (Sibling sibling : siblings.values()) {
            if (sibling.takenAt > since) {
              out.varint(sibling.id);
              out.varint64(sibling.taken);
            }
          }
        };
    peer.calls.add(engine.outbox.encode(Note.MARKS.with(marks), null));
  }

  void takeMarks(Sibling from, Shard marks) {
    clock = Math.max(clock, marks.clock);
    crossings.confirm(from, marks.taken.getOrDefault(id, 0L));
  }

  Credentials credentials() {
    Credentials own = new Credentials();
    own.proof = atlas.proof;
    own.plan = atlas.fingerprint();
    own.life = life;
    return own;
  }

  /** The verdict on a hello from a client, a guest or a server. */
  CompletableFuture<Login> check(Peer peer, Greeting hello) {
    Credentials shown = hello.credentials;
    if (shown == null) {
      return serving.thenCompose(yes -> engine.door.check(peer, hello.token));
    } else if (shown.proof.length == 0) {
      return serving.thenCompose(yes -> clients.checkGuest(peer, shown.key));
    }
    Sibling sibling = siblings.get(hello.connectionId);
    String refusal = refusal(hello, sibling);
    if (refusal != null || sibling == null) {
      return CompletableFuture.completedFuture(Login.refuse(String.valueOf(refusal)));
    }
    if (sibling.peer != null
        && (sibling.id > id || (sibling.life != shown.life && sibling.peer.isOpen()))) {
      sibling.peer.abort("server " + sibling.id + " has dialled again");
    }
    Shard shard = new Shard(sibling.id, null, sibling);
    if (sibling.id < id) {
      peer.shard = shard;
      sibling.nextDialNanos = engine.nowNanos;
      peer.abort("this server will dial");
    } else {
      engine.succession.addLink(peer, shard);
      sibling.peer = peer;
      peer.session.liftLimits();
      meet(sibling, shown.life);
    }
    return CompletableFuture.completedFuture(Login.accept());
  }

  /** Checks the welcome of a sibling that this server has dialled, and closes it if it is wrong. */
  boolean acceptWelcome(Peer peer, Sibling sibling, Greeting welcome) {
    String refusal = refusal(welcome, welcome.connectionId == sibling.id ? sibling : null);
    if (refusal != null) {
      peer.abort(refusal);
      return false;
    }
    meet(sibling, Objects.requireNonNull(welcome.credentials).life);
    return true;
  }

  void open(Sibling sibling) {
    // First, so that a server which is ready knows which of its saved actors live elsewhere.
    engine.census.introduce(sibling);
    engine.census.departures.introduce(sibling);
    ids.introduce(sibling);
    crossings.resume(sibling);
    clients.introduce(sibling);
    watch(sibling);
  }

  void release(Peer peer, Sibling sibling) {
    String reason = String.valueOf(peer.closeReason());
    if (peer.step != Peer.Step.DONE
        && engine.nowNanos - peer.startedNanos <= engine.limits.handshakeTimeout().toNanos()) {
      sibling.refusesUntilNanos = engine.nowNanos + REFUSAL_NANOS;
    }
    if (sibling.peer == peer) {
      sibling.peer = null;
      sibling.watches = false;
      if (peer.step == Peer.Step.DONE || reason.contains("cluster")) {
        engine.warnings.add("the link to server " + sibling.id + " has closed: " + reason);
      }
    }
  }

  void deliver(Peer from, Note note, WireReader in) {
    Sibling sibling = from.shard == null ? null : from.shard.sibling;
    if (sibling == null) {
      if (note != Note.RESEND || from.client == null) {
        throw new MalformedException("only a server of the cluster may send " + note);
      }
      fixedActors.ask(from);
      return;
    }
    switch (note) {
      case HELD -> {
        boolean isFirst = !sibling.introduced;
        ids.takeHeld(sibling, in);
        if (isFirst) {
          watch(sibling);
        }
      }
      case FREED -> ids.takeFreed(in);
      case ARE_ALIVE -> deaths.takeQuestion(sibling, in);
      case DEAD -> deaths.takeAnswer(in);
      case WATCH -> borders.watch(sibling, from);
      case OFFER -> crossings.takeOffer(sibling, in);
      case WELCOME -> crossings.takeWelcome(sibling, in);
      case PARCEL -> crossings.takeParcel(sibling, Parcel.read(in));
      case SETTLED -> sibling.settled = Math.max(sibling.settled, in.varint64());
      case WHO -> clients.answerWho(sibling, in);
      case CLIENT -> clients.takeClient(sibling, in);
      case LOGOUT -> logouts.take(in);
      case INTEREST -> interests.take(clients.find(Note.readKey(in)), in);
      case CHANNEL_CLOSED -> interests.takeClose(in);
      case PASSPORTS -> sibling.passports = Passports.read(in);
      case CLAIMS -> engine.census.takeClaims(sibling, in);
      case SUPERSEDED -> engine.census.takeSuperseded(in);
      case SOUGHT -> engine.census.takeSought(sibling, in);
      case SAVED -> engine.census.departures.takeSaved(sibling, in);
      case LOADED -> {
        engine.census.departures.takeLoaded(sibling, in);
        engine.census.introduce(sibling);
      }
      case MARKS, MOVED, RESEND -> throw new MalformedException(note + " came out of place");
    }
  }

  /** Not before its first note, or its actors could come under NetIds that are taken here. */
  private void watch(Sibling sibling) {
    if (serving.isDone() && sibling.introduced) {
      sibling.tell(Note.WATCH.with(out -> {}));
    }
  }

  /** A silent server may be alive and have NetIds of this one, until all would give up on it. */
  private boolean isAwaited(Sibling sibling) {
    long patience =
        engine.nowNanos < sibling.refusesUntilNanos
            ? JOIN_WAIT_NANOS
            : Math.max(JOIN_WAIT_NANOS, engine.limits.timeout().toNanos());
    return !sibling.introduced && engine.nowNanos - joinedNanos < patience;
  }

  private void meet(Sibling sibling, long itsLife) {
    Objects.requireNonNull(sibling.peer).id = sibling.id;
    sibling.peer.idCount = 0;
    sibling.passports = Passports.NONE;
    sibling.watches = false;
    if (sibling.life != itsLife) {
      if (sibling.life != 0) {
        engine.census.references.awaitActorsOf(sibling);
      }
      clock += sibling.life == 0 ? 0 : CLOCK_LEAP;
      sibling.life = itsLife;
      sibling.started = false;
      sibling.settled = sibling.taken;
      sibling.freed.truncate(0);
      crossings.takeBackFrom(sibling);
    }
  }

  private @Nullable String refusal(Greeting greeting, @Nullable Sibling claimed) {
    Credentials shown = greeting.credentials;
    if (shown == null || !MessageDigest.isEqual(shown.proof, atlas.proof)) {
      return "the cluster's secret is wrong";
    } else if (claimed == null) {
      return "the cluster expects no server " + greeting.connectionId + " there";
    } else if (!Arrays.equals(shown.plan, atlas.fingerprint())) {
      return "the cluster's servers have different plans";
    } else if (!Arrays.equals(greeting.fingerprint, engine.schema.fingerprint)) {
      return "the cluster's servers have different schemas";
    }
    return null;
  }
}
