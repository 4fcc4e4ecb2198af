package dev.statecast.internal.cluster;

import dev.statecast.Cluster;
import dev.statecast.Connection;
import dev.statecast.Grid;
import dev.statecast.internal.call.Call;
import dev.statecast.internal.call.CallHandler;
import dev.statecast.internal.call.CallValues;
import dev.statecast.internal.call.Inbox;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.grid.Cell;
import dev.statecast.internal.grid.CellGrid;
import dev.statecast.internal.grid.Grids;
import dev.statecast.internal.identity.ClusterMessage;
import dev.statecast.internal.identity.IdentityRegistry;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.placement.Placements;
import dev.statecast.internal.schema.CallKind;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.NetIds;
import dev.statecast.internal.tick.Core;
import dev.statecast.internal.tick.TickHook;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * This server as one of a cluster: it builds the cluster's parts, runs them in each tick, and hands
 * them their messages.
 */
public final class ClusterNode implements Cluster, TickHook, CallHandler, Grids.Listener {
  private final Environment env;
  private final Peers peers;
  private final Grids grids;
  private final IdentityRegistry identities;
  private final Roster roster;
  private final Borders borders;
  private final ForeignIds foreignIds;
  private final AuthorityCalls authorityCalls;
  private final Interests interests;
  private final Logouts logouts;
  private final ClusterClients clients;
  private final Migrations migrations;
  private final FixedActorResends fixedActors;
  private final DeathChecks deathChecks;
  private final ServerMesh mesh;

  private ClusterNode(
      Core core,
      RegionMap regionMap,
      ClusterDialler dialler,
      Grids grids,
      Placements placements,
      IdentityRegistry identities) {
    env = core.env;
    peers = core.peers;
    this.grids = grids;
    this.identities = identities;
    ReplicaTakeover takeover = dialler.takeover;
    roster = new Roster(core.env, core.outbox, core.netIds.connectionId(), regionMap);
    borders = new Borders(core.env, core.channels, grids, roster);
    foreignIds =
        new ForeignIds(
            core.env,
            core.actors,
            core.channels,
            core.netIds,
            core.dormancy,
            core.absentReferences,
            core.firstValues,
            core.authority,
            core.components,
            placements,
            roster);
    authorityCalls = new AuthorityCalls(core.env, core.actors, core.outbox, core.rpcs, roster);
    interests = new Interests(core.env, core.channels, core.peers, core.directory, grids, roster);
    logouts = new Logouts(core.env, roster);
    clients =
        new ClusterClients(
            core.env,
            core.callbacks,
            core.connectionIds,
            core.admission,
            core.disconnects,
            roster,
            authorityCalls,
            interests,
            logouts);
    PayloadReader payloadReader =
        new PayloadReader(
            core.env,
            core.actors,
            core.channels,
            core.targets,
            core.factories,
            core.dormancy,
            core.absentReferences,
            core.authority,
            core.replicas,
            core.directory,
            grids,
            takeover);
    PayloadWriter payloadWriter = new PayloadWriter(core.env, core.actors, core.absentReferences);
    migrations =
        new Migrations(
            core.env,
            core.actors,
            core.channels,
            core.targets,
            core.callbacks,
            core.visibility,
            core.authority,
            core.components,
            core.outbox,
            identities,
            takeover,
            roster,
            borders,
            foreignIds,
            authorityCalls,
            payloadWriter,
            payloadReader);
    fixedActors = new FixedActorResends(core.env, core.actors);
    deathChecks =
        new DeathChecks(
            core.env, core.targets, core.connectionIds, core.absentReferences, roster, foreignIds);
    mesh =
        new ServerMesh(
            core.env, core.outbox, identities, dialler, roster, foreignIds, clients, migrations);

    env.hasPartners = true;
    identities.servers = roster;
    takeover.joinAs(roster.id, mesh::takeMarks);
    dialler.replicaCalls.caller = new UUID(roster.incarnation, roster.id);
    core.admission.waitsForHello = true;
    core.connectionIds.share(roster.others::containsKey, roster::mayAssign);
    core.netIds.coordinator = foreignIds;
    core.directory.listeners.add(interests);
    core.inbox.routers.add(authorityCalls);
    core.inbox.handle(CallKind.NOTE, this);
    core.sender.beforeFrame.add(mesh::sendMarks);
    peers.hooks.add(mesh);
    peers.hooks.add(clients);
    grids.listeners.add(this);
    core.loop.hooks.add(this);
  }

  public static Cluster join(
      Core core,
      RegionMap regionMap,
      ClusterDialler dialler,
      Grids grids,
      Placements placements,
      IdentityRegistry identities) {
    NetIds netIds = core.netIds;
    if (core.env.hasPartners || !core.peers.all.isEmpty() || core.actors.count() > 0) {
      throw new IllegalStateException("a world joins one cluster, before it has actors or peers");
    } else if (netIds.isUncommitted()
        || netIds.connectionIdCount() > 1
        || !regionMap.servers.containsKey(netIds.connectionId())) {
      throw new IllegalArgumentException(
          "the world needs one of the plan's ids, "
              + regionMap.servers.keySet()
              + ", from WorldOptions.withConnectionId");
    }
    return new ClusterNode(core, regionMap, dialler, grids, placements, identities);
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
  public void entered(ActorRecord root, Cell cell) {
    borders.entered(root, cell);
  }

  @Override
  public void viewed(Peer peer, CellGrid grid, double x, double y, double radius) {
    interests.viewed(peer, grid, x, y, radius);
  }

  @Override
  public void unviewed(Peer peer, CellGrid grid) {
    interests.unviewed(peer, grid);
  }

  @Override
  public void beforeReceive() {
    if (!env.isClosed) {
      mesh.maintain();
    }
  }

  @Override
  public void beforeDiff() {
    authorityCalls.expire();
    foreignIds.resolveClashes();
    identities.settle(List.of());
    migrations.maintain();
    identities.maintain(roster);
    borders.maintain();
    clients.maintain();
    fixedActors.maintain();
    deathChecks.maintain();
    foreignIds.flush();
    roster.isReady = roster.isReady || !mesh.awaitsAny();
  }

  @Override
  public void deliver(Peer from, Call call, @Nullable CallValues none) {
    ClusterMessage kind = ClusterMessage.of(call.number);
    ClusterServer server = ServerLink.serverOf(from);
    try {
      if (kind == null) {
        env.context.unknown.accept(Inbox.UNKNOWN_KIND);
      } else if (server != null) {
        deliver(from, server, kind, WireReader.of(call.values));
      } else if (kind == ClusterMessage.RESEND && ClusterClient.of(from) != null) {
        fixedActors.ask(from);
      } else {
        throw new MalformedException("only a server of the cluster may send " + kind);
      }
    } catch (MalformedException e) {
      from.abort("bad input: " + e.getMessage());
    }
  }

  private void deliver(Peer from, ClusterServer server, ClusterMessage kind, WireReader in) {
    switch (kind) {
      case HELD -> {
        boolean isFirst = !server.introduced;
        foreignIds.takeHeld(server, in);
        if (isFirst) {
          mesh.watch(server);
        }
      }
      case FREED -> foreignIds.takeFreed(in);
      case ARE_ALIVE -> deathChecks.takeQuestion(server, in);
      case DEAD -> deathChecks.takeAnswer(in);
      case WATCH -> borders.watch(server, from);
      case OFFER -> migrations.takeOffer(server, in);
      case WELCOME -> migrations.takeWelcome(server, in);
      case PARCEL -> migrations.takePayload(server, MigrationPayload.read(in));
      case SETTLED -> server.settled = Math.max(server.settled, in.varint64());
      case WHO -> clients.answerWho(server, in);
      case CLIENT -> clients.takeClient(server, in);
      case LOGOUT -> logouts.take(in);
      case INTEREST -> interests.take(roster.clients.get(in.uuid()), in);
      case CHANNEL_CLOSED -> interests.takeClose(in);
      case PASSPORTS -> server.metadata = MigrationMetadata.read(in);
      case CLAIMS -> identities.takeClaims(server, in);
      case SUPERSEDED -> identities.takeSuperseded(in);
      case SOUGHT -> identities.takeSought(server, in);
      case SAVED -> identities.backups.takeSaved(server, in);
      case LOADED -> {
        identities.backups.takeLoaded(server, in);
        identities.introduce(server);
      }
      case MARKS, MOVED, RESEND -> throw new MalformedException(kind + " came out of place");
    }
  }
}
