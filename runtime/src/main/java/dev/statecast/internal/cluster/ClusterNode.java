package dev.statecast.internal.cluster;

import dev.statecast.Cluster;
import dev.statecast.Connection;
import dev.statecast.Grid;
import dev.statecast.internal.authority.AbsentReferences;
import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.call.Call;
import dev.statecast.internal.call.CallHandler;
import dev.statecast.internal.call.CallValues;
import dev.statecast.internal.call.Inbox;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.grid.CellGrid;
import dev.statecast.internal.grid.Grids;
import dev.statecast.internal.identity.ClusterMessage;
import dev.statecast.internal.identity.IdentityRegistry;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.placement.Placements;
import dev.statecast.internal.resume.ResumeTokens;
import dev.statecast.internal.schema.CallKind;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.state.NetIds;
import dev.statecast.internal.tick.Core;
import dev.statecast.internal.tick.TickHook;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** This server as one of a cluster. It builds the parts, ticks them and hands them messages. */
public final class ClusterNode implements Cluster, TickHook, CallHandler {
  private final Environment env;
  private final Peers peers;
  private final Grids grids;
  private final IdentityRegistry identities;
  private final FixedActorResends fixedActors;
  private final Roster roster;
  private final Borders borders;
  private final ForeignIds foreignIds;
  private final AuthorityCalls calls;
  private final Interests interests;
  private final Logouts logouts;
  private final ClusterClients clients;
  private final Migrations migrations;
  private final MigrationOffers offers;
  private final DeathChecks deathChecks;
  private final ServerMesh mesh;

  /** Makes a world a server of a cluster, or throws if it cannot become one. */
  public ClusterNode(
      Core core,
      RegionMap plan,
      ClusterDialler dialler,
      ResumeTokens resuming,
      Grids grids,
      Placements placements,
      IdentityRegistry identities) {
    checkMayJoin(core, plan);
    env = core.env;
    peers = core.peers;
    this.grids = grids;
    this.identities = identities;
    fixedActors = dialler.fixedActors;
    ReplicaTakeover takeover = dialler.takeover;
    Actors actors = core.actors;
    Channels channels = core.channels;
    Authority authority = core.authority;
    AbsentReferences absent = core.absentReferences;

    roster = new Roster(env, core.outbox, resuming, core.netIds.connectionId(), plan);
    borders = new Borders(env, channels, grids, roster);
    var clashes =
        new NetIdClashes(env, channels, core.dormancy, core.firstValues, authority, placements);
    foreignIds = new ForeignIds(actors, core.netIds, absent, roster, clashes);
    var waiting = new WaitingCalls(env, roster.longestDelay);
    calls = new AuthorityCalls(actors, core.outbox, core.rpcs, roster, waiting);
    interests = new Interests(env, channels, core.directory, grids, roster);
    logouts = new Logouts(env, core.disconnects, roster, calls);
    clients =
        new ClusterClients(
            core.callbacks, core.connectionIds, core.admission, roster, interests, logouts);
    var codec = new PayloadCodec(env, actors, core.factories, absent, grids);
    var out =
        new OutgoingActors(env, channels, core.targets, core.visibility, core.outbox, takeover);
    var in =
        new IncomingActors(
            env,
            actors,
            channels,
            core.targets,
            core.dormancy,
            absent,
            authority,
            core.replicas,
            core.directory,
            takeover);
    migrations =
        new Migrations(
            env, core.callbacks, authority, identities, roster, foreignIds, calls, codec, out, in);
    offers = new MigrationOffers(env, actors, roster, borders, migrations);
    deathChecks =
        new DeathChecks(env, core.targets, core.connectionIds, absent, roster, foreignIds);
    mesh = new ServerMesh(env, identities, dialler, roster, foreignIds, clients);

    env.hasPartners = true;
    identities.servers = roster;
    takeover.roster = roster;

    core.admission.waitsForHello = true;
    core.connectionIds.share(roster.others::containsKey, roster::mayAssign);
    core.netIds.coordinator = foreignIds;
    core.directory.listeners.add(interests);
    core.inbox.routers.add(calls);
    core.inbox.handle(CallKind.NOTE, this);
    core.sender.beforeFrame.add(roster::sendClock);
    List.of(mesh, clients, logouts, interests).forEach(peers.hooks::add);
    List.of(borders, interests).forEach(grids.listeners::add);
    core.loop.hooks.add(this);
  }

  private static void checkMayJoin(Core core, RegionMap plan) {
    NetIds netIds = core.netIds;
    if (core.env.hasPartners || !core.peers.all.isEmpty() || core.actors.count() > 0) {
      throw new IllegalStateException("a world joins one cluster, before it has actors or peers");
    }
    Set<Integer> ids = plan.servers.keySet();
    boolean hasOneId = !netIds.isUncommitted() && netIds.connectionIdCount() == 1;
    if (!hasOneId || !ids.contains(netIds.connectionId())) {
      throw new IllegalArgumentException(
          "the world needs one of the plan's ids, " + ids + ", from WorldOptions.withConnectionId");
    }
  }

  @Override
  public boolean isReady() {
    return roster.isReady;
  }

  @Override
  public int serverAt(Grid grid, double x, double y) {
    if (grid instanceof CellGrid cells && cells.grids == grids) {
      return roster.regionMap.serverOf(cells, cells.index(x), cells.index(y));
    }
    throw new IllegalArgumentException(grid + " belongs to another world");
  }

  @Override
  public List<Connection> servers() {
    List<Peer> open = peers.open();
    open.removeIf(peer -> !peer.isPartner);
    return List.copyOf(open);
  }

  @Override
  public void onGuest(Consumer<? super Connection> callback) {
    clients.onGuest.add(callback);
  }

  @Override
  public void beforeReceive() {
    if (!env.isClosed) {
      mesh.maintain();
    }
  }

  @Override
  public void beforeDiff() {
    calls.expire();
    foreignIds.resolveClashes();
    identities.settle(List.of());
    migrations.takeBackOrphans();
    calls.forwardHeld();
    offers.maintain();
    roster.expireForwards();
    identities.maintain(roster);
    borders.maintain();
    logouts.maintain();
    fixedActors.maintain();
    deathChecks.maintain();
    for (ClusterServer server : roster.otherArray) {
      server.sendFreed();
    }
    roster.isReady = roster.isReady || !mesh.awaitsAny();
  }

  @Override
  public void afterTick() {
    calls.trimForwarded();
  }

  @Override
  public void deliver(Peer from, Call call, @Nullable CallValues none) {
    ClusterMessage kind = ClusterMessage.of(call.number);
    ClusterServer server = ServerLink.serverOf(from);
    try {
      if (kind == null) {
        env.context.unknown.accept(Inbox.UNKNOWN_KIND);
      } else if (kind == ClusterMessage.SKIP) {
        calls.takesArrival(from, call, null);
      } else if (server != null) {
        deliver(from, server, kind, WireReader.of(call.values));
      } else if (kind == ClusterMessage.RESEND && ClusterClient.of(from) != null) {
        fixedActors.asking.add(from);
      } else {
        throw new MalformedException("only a server of the cluster may send " + kind);
      }
    } catch (MalformedException e) {
      from.abort(CloseCause.BAD_INPUT, "bad input: " + e.getMessage());
    }
  }

  private void deliver(Peer from, ClusterServer server, ClusterMessage kind, WireReader in) {
    switch (kind) {
      case HELD -> mesh.takeHeld(server, in);
      case FREED -> foreignIds.takeFreed(in);
      case ARE_ALIVE -> deathChecks.takeQuestion(server, in);
      case DEAD -> deathChecks.takeAnswer(in);
      case WATCH -> borders.takeWatch(server, from);
      case OFFER -> offers.takeOffer(server, in);
      case ACCEPT -> offers.takeAcceptance(server, in);
      case METADATA -> server.nextMetadata = MigrationMetadata.read(in);
      case PAYLOAD ->
          migrations.takePayload(server, MigrationPayload.read(in, server.nextMetadata));
      case SETTLED -> server.settled = Math.max(server.settled, in.varint64());
      case WHO -> clients.takeWho(server, in);
      case CLIENT -> clients.takeClient(server, in);
      case LOGOUT -> logouts.take(in);
      case INTEREST -> interests.take(roster.clients.get(in.uuid()), in);
      case CHANNEL_CLOSED -> interests.takeClose(in);
      case CLAIMS -> identities.takeClaims(server, in);
      case SUPERSEDED -> identities.takeSuperseded(in);
      case SOUGHT -> identities.takeSought(server, in);
      case SAVED -> identities.backups.takeSaved(server, in);
      case LOADED -> {
        identities.backups.takeLoaded(server, in);
        identities.introduce(server);
      }
      case CLOCK, MOVED, RESEND, SKIP -> throw new MalformedException(kind + " came out of place");
    }
  }
}
