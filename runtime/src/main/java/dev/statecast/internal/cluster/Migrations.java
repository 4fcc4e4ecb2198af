package dev.statecast.internal.cluster;

import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.authority.Components;
import dev.statecast.internal.call.Call;
import dev.statecast.internal.call.Outbox;
import dev.statecast.internal.cluster.ClusterServer.Transfer;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.grid.Cell;
import dev.statecast.internal.identity.ActorIdentity;
import dev.statecast.internal.identity.ClusterMessage;
import dev.statecast.internal.identity.IdentityRegistry;
import dev.statecast.internal.identity.OtherServer;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Callbacks;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.ReferenceTracker;
import dev.statecast.internal.state.Replica;
import dev.statecast.internal.state.VisibilityFilter;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands actors to the server whose region they have entered. The giver offers one and goes on
 * writing it; once that is welcomed it stops, and sends a parcel. It keeps the parcel until the
 * taker's marks confirm it, sends it again over a new link, and opens it itself if the taker has
 * been replaced. So there is never a second writer, and no actor is lost.
 */
final class Migrations {
  private static final long OFFER_AGAIN_NANOS = 250_000_000;
  private static final long AFTER_FAILURE_NANOS = 5_000_000_000L;

  private record Welcome(ClusterServer from, UUID owner) {}

  private final Environment env;
  private final Actors actors;
  private final Channels channels;
  private final ReferenceTracker targets;
  private final Callbacks callbacks;
  private final VisibilityFilter visibility;
  private final Authority authority;
  private final Components components;
  private final Outbox outbox;
  private final IdentityRegistry identities;
  private final ReplicaTakeover takeover;
  private final Roster roster;
  private final Borders borders;
  private final ForeignIds foreignIds;
  private final AuthorityCalls authorityCalls;
  private final PayloadWriter payloadWriter;
  private final PayloadReader payloadReader;
  private final Map<ActorRecord, Welcome> welcomed = new HashMap<>();

  Migrations(
      Environment env,
      Actors actors,
      Channels channels,
      ReferenceTracker targets,
      Callbacks callbacks,
      VisibilityFilter visibility,
      Authority authority,
      Components components,
      Outbox outbox,
      IdentityRegistry identities,
      ReplicaTakeover takeover,
      Roster roster,
      Borders borders,
      ForeignIds foreignIds,
      AuthorityCalls authorityCalls,
      PayloadWriter payloadWriter,
      PayloadReader payloadReader) {
    this.env = env;
    this.actors = actors;
    this.channels = channels;
    this.targets = targets;
    this.callbacks = callbacks;
    this.visibility = visibility;
    this.authority = authority;
    this.components = components;
    this.outbox = outbox;
    this.identities = identities;
    this.takeover = takeover;
    this.roster = roster;
    this.borders = borders;
    this.foreignIds = foreignIds;
    this.authorityCalls = authorityCalls;
    this.payloadWriter = payloadWriter;
    this.payloadReader = payloadReader;
  }

  Set<Integer> netIdsOnTheirWay() {
    Set<Integer> netIds = new HashSet<>(authorityCalls.forwards.netIds());
    roster.orphans.forEach(each -> netIds.addAll(each.payload().netIds()));
    for (ClusterServer server : roster.others.values()) {
      server.unconfirmed.forEach(each -> netIds.addAll(each.payload().netIds()));
    }
    return netIds;
  }

  void maintain() {
    while (!roster.orphans.isEmpty()) {
      roster.clock++;
      open(roster.orphans.remove(0), null);
    }
    if (!borders.wanted.isEmpty()) {
      List.copyOf(borders.wanted).forEach(this::advance);
    }
    welcomed.clear();
    authorityCalls.forwards.expire();
  }

  /** An actor whose owner cannot reach this server stays where it is. */
  void takeOffer(ClusterServer from, WireReader in) {
    int netId = in.varint();
    UUID key = in.uuid();
    Peer owner = roster.clients.get(key);
    if (owner != null && owner.isOpen()) {
      Map<Integer, Long> expected = Objects.requireNonNull(ClusterClient.of(owner)).expected;
      expected.values().removeIf(until -> until < env.nowNanos);
      expected.put(netId, env.nowNanos + env.limits.callTimeout().toNanos());
    } else if (!key.equals(Call.NO_CALLER)) {
      return;
    }
    from.tell(ClusterMessage.WELCOME, about(netId, key));
  }

  void takeWelcome(ClusterServer from, WireReader in) {
    ActorRecord root = actors.record(in.varint());
    if (root != null) {
      welcomed.put(root, new Welcome(from, in.uuid()));
    }
  }

  void takePayload(ClusterServer from, MigrationPayload payload) {
    Transfer transfer = new Transfer(from.metadata, payload);
    from.metadata = MigrationMetadata.NONE;
    if (payload.epoch() > from.taken) {
      roster.clock = Math.max(roster.clock, payload.epoch()) + 1;
      from.taken = payload.epoch();
      from.takenAt = roster.clock;
      identities.backups.noteTaken(from, payload.epoch());
      open(transfer, from);
    }
  }

  void confirm(ClusterServer taker, long epoch) {
    if (!taker.unconfirmed.isEmpty() && taker.unconfirmed.element().payload().epoch() <= epoch) {
      taker.unconfirmed.removeIf(each -> each.payload().epoch() <= epoch);
      taker.confirmed = epoch;
      taker.tell(ClusterMessage.SETTLED, out -> out.varint64(epoch));
    }
  }

  /** Says again over a new link what the old one may have lost. */
  void resume(ClusterServer server) {
    server.tell(ClusterMessage.SETTLED, out -> out.varint64(server.confirmed));
    server.unconfirmed.forEach(server::tell);
  }

  private void advance(ActorRecord root) {
    ClusterServer to = root.isPresent() ? borders.destinationOf(root) : null;
    if (to == null) {
      borders.wanted.remove(root);
      return;
    }
    Peer peer = to.openPeer();
    UUID owner = keyOfOwner(root);
    MigrationState migration = MigrationState.of(root);
    if (peer == null || !to.watches || peer.session.isSuspended() || owner == null) {
      return;
    } else if (new Welcome(to, owner).equals(welcomed.get(root))) {
      give(root, to, peer, owner);
    } else if (env.nowNanos >= migration.nextOfferNanos && mayGo(root.family(), to)) {
      migration.nextOfferNanos = env.nowNanos + OFFER_AGAIN_NANOS;
      to.tell(ClusterMessage.OFFER, about(root.netId, owner));
    }
  }

  /** Null if it has an owner that no other server can take over. */
  private static @Nullable UUID keyOfOwner(ActorRecord root) {
    if (root.owner() == null) {
      return Call.NO_CALLER;
    }
    ClusterClient client = ClusterClient.of(root.owner());
    return root.owner().isOpen() && client != null ? client.key : null;
  }

  private boolean mayGo(List<ActorRecord> family, ClusterServer to) {
    for (ActorRecord record : family) {
      List<MigrationState.Hop> trail = MigrationState.of(record).trail;
      MigrationState.Hop last = trail.isEmpty() ? null : trail.get(trail.size() - 1);
      ClusterServer giver = last == null ? null : roster.others.get(last.giver());
      // A giver that still has the parcel would open it if this server died.
      if ((last != null && giver != null && giver != to && giver.settled < last.epoch())
          || record.source() != null
          || record.model().fixedNetId != 0) {
        return false;
      }
    }
    return true;
  }

  private void give(ActorRecord root, ClusterServer to, Peer peer, UUID owner) {
    components.update(root);
    List<ActorRecord> family = root.family();
    if (!root.isPresent() || root.parent() != null || !mayGo(family, to)) {
      return;
    }
    byte[] content = pack(family, owner);
    if (content == null) {
      MigrationState.of(root).nextOfferNanos = env.nowNanos + AFTER_FAILURE_NANOS;
      return;
    }
    List<Integer> netIds = new ArrayList<>();
    family.forEach(record -> netIds.add(record.netId));
    MigrationPayload payload = new MigrationPayload(++roster.clock, false, netIds, content);
    MigrationMetadata metadata = MigrationMetadata.issue(identities, family);
    env.diffing = true;
    try {
      identities.backups.add(root, to, payload.epoch());
    } finally {
      env.diffing = false;
    }
    family.forEach(record -> tellObservers(record, to, payload.epoch()));
    send(new Transfer(metadata, payload), to);
    borders.wanted.remove(root);
    authority.setOwner(root, null);
    for (ActorRecord record : family) {
      channels.removeFromAll(record);
      becomeReplica(record, peer);
      takeover.await(record, new MigrationState.Hop(roster.id, payload.epoch()), to.id);
    }
    channels.align(root);
    netIds.forEach(authorityCalls::retry);
    callbacks.announceHandOver(family);
  }

  /** Null if that has failed, which is reported. */
  private byte @Nullable [] pack(List<ActorRecord> family, UUID owner) {
    ActorRecord root = family.get(0);
    family.forEach(authority::captureNow);
    family.forEach(authorityCalls::forgetGoneCallers);
    env.diffing = true;
    try {
      byte[] content = payloadWriter.pack(family, owner, Objects.requireNonNull(Cell.of(root)));
      if (content.length > env.limits.maxQueuedCallBytes() / 2) {
        throw new IllegalArgumentException(
            "its " + content.length + " bytes are over half of Limits.maxQueuedCallBytes");
      }
      return content;
    } catch (Throwable thrown) {
      env.failures.add("cannot hand " + root + " to another server", thrown);
      return null;
    } finally {
      env.diffing = false;
    }
  }

  private void tellObservers(ActorRecord record, ClusterServer to, long epoch) {
    outbox.leaving(record);
    Call moved =
        OtherServer.message(
            ClusterMessage.MOVED,
            out -> {
              out.varint(record.netId);
              out.varint(to.id);
              out.varint64(epoch);
            });
    outbox.post(visibility.watchers(record), moved, null);
  }

  private void send(Transfer transfer, ClusterServer to) {
    to.unconfirmed.add(transfer);
    to.tell(transfer);
    for (int netId : transfer.payload().netIds()) {
      authorityCalls.forwards.put(netId, to);
      foreignIds.setAbroad(netId, true);
    }
  }

  private void becomeReplica(ActorRecord record, Peer upstream) {
    Replica replica = new Replica(upstream, record.model().views);
    // So that the owner's values are cleared once the taker sends the actor.
    replica.owned = true;
    replica.appliedStamp = env.context.stamp;
    record.replica = replica;
    record.relations().set(MigrationState.KEY, null);
    ActorIdentity.set(record, null);
    record.relations().secrecy = null;
    upstream.replicaCount++;
    record.table.setAwake(record, false);
    targets.track(record);
  }

  /**
   * @param from null for one of this server's own parcels
   */
  private void open(Transfer transfer, @Nullable ClusterServer from) {
    MigrationPayload payload = transfer.payload();
    PayloadReader.IncomingFamily incoming;
    try {
      incoming = payloadReader.read(payload);
    } catch (Throwable thrown) {
      env.failures.add(
          "cannot take over NetId " + Integer.toUnsignedString(payload.netIds().get(0)), thrown);
      if (from != null && !payload.isReturned()) {
        MigrationPayload back =
            new MigrationPayload(++roster.clock, true, payload.netIds(), payload.content());
        send(new Transfer(transfer.metadata(), back), from);
      }
      return;
    }
    List<ActorRecord> family = incoming.install();
    // One that is taken back is newer than the copy which its dead taker may have saved.
    transfer.metadata().admit(identities, channels, family, from == null ? 2 : 1);
    for (ActorRecord record : family) {
      authorityCalls.forwards.remove(record.netId);
      foreignIds.arrived(record.netId, from);
      MigrationState migration = MigrationState.of(record);
      migration.arrivedNanos = env.nowNanos;
      migration.nextOfferNanos = payload.isReturned() ? env.nowNanos + AFTER_FAILURE_NANOS : 0;
      if (from != null) {
        migration.trail.removeIf(hop -> hop.giver() == from.id);
        migration.trail.add(new MigrationState.Hop(from.id, payload.epoch()));
      }
    }
    ActorRecord root = family.get(0);
    Peer owner = roster.clients.get(incoming.owner);
    if (owner != null && owner.step == Peer.Step.DONE) {
      Objects.requireNonNull(ClusterClient.of(owner)).expected.remove(root.netId);
      authority.setOwner(root, owner);
    }
    boolean isOrphan = root.owner() == null && !incoming.owner.equals(Call.NO_CALLER);
    callbacks.announceHandOver(family);
    if (isOrphan && root.isPresent()) {
      env.warnings.add("an actor came from another server after its owner had gone");
      authority.despawn(root);
    }
  }

  private static Consumer<WireWriter> about(int netId, UUID owner) {
    return out -> {
      out.varint(netId);
      out.uuid(owner);
    };
  }
}
