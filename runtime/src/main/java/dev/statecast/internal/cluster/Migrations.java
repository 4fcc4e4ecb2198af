package dev.statecast.internal.cluster;

import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.call.Call;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.identity.IdentityRegistry;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Callbacks;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Moves a family from one server, the giver, to another, the taker. The giver stops writing it and
 * sends a payload. Until the taker confirms that, the giver sends it again over each new link, and
 * takes it back if the taker is replaced. So there is never a second writer, and no actor is lost.
 */
record Migrations(
    Environment env,
    Callbacks callbacks,
    Authority authority,
    IdentityRegistry identities,
    Roster roster,
    ForeignIds foreignIds,
    AuthorityCalls calls,
    PayloadCodec codec,
    OutgoingActors outgoing,
    IncomingActors incoming) {
  private static final long AFTER_FAILURE_NANOS = 5_000_000_000L;

  boolean mayGo(ActorRecord root, ClusterServer to) {
    for (ActorRecord record : root.family()) {
      List<MigrationState.Hop> trail = MigrationState.of(record).trail;
      MigrationState.Hop last = trail.isEmpty() ? null : trail.get(trail.size() - 1);
      ClusterServer giver = last == null ? null : roster.others.get(last.giver());
      // A giver that still has the payload would take it back if this server died.
      if ((last != null && giver != null && giver != to && giver.settled < last.epoch())
          || record.source() != null
          || record.model().fixedNetId != 0) {
        return false;
      }
    }
    return true;
  }

  void give(ActorRecord root, UUID owner, ClusterServer to, Peer link) {
    authority.components.update(root);
    if (!root.isPresent() || root.parent() != null || !mayGo(root, to)) {
      return;
    }
    List<ActorRecord> family = root.family();
    byte[] content = encode(family, owner);
    if (content == null) {
      MigrationState.of(root).nextOfferNanos = env.nowNanos + AFTER_FAILURE_NANOS;
      return;
    }
    MigrationState.Hop hop = new MigrationState.Hop(roster.id, ++roster.clock);
    List<Integer> netIds = new ArrayList<>();
    family.forEach(record -> netIds.add(record.netId));
    MigrationMetadata metadata = MigrationMetadata.of(family, identities);
    identities.backups.add(root, to, hop.epoch());
    family.forEach(record -> outgoing.tellObservers(record, to.id, hop.epoch()));
    send(new MigrationPayload(hop.epoch(), false, content, netIds, metadata), to);
    authority.setOwner(root, null);
    outgoing.becomeReplicas(family, link, hop);
    netIds.forEach(calls::retry);
    callbacks.announceHandOver(family, null);
  }

  void takePayload(ClusterServer from, MigrationPayload payload) {
    from.nextMetadata = MigrationMetadata.NONE;
    if (payload.epoch() > from.taken) {
      roster.clock = Math.max(roster.clock, payload.epoch()) + 1;
      from.taken = payload.epoch();
      from.takenAt = roster.clock;
      identities.backups.noteTaken(from, payload.epoch());
      take(payload, from);
    }
  }

  void takeBackOrphans() {
    while (!roster.orphans.isEmpty()) {
      roster.clock++;
      take(roster.orphans.remove(0), null);
    }
  }

  /** Null if that has failed, which is reported. */
  private byte @Nullable [] encode(List<ActorRecord> family, UUID owner) {
    family.forEach(authority.differ::captureNow);
    family.forEach(record -> MigrationState.of(record).forgetGoneCallers(roster));
    env.diffing = true;
    try {
      return codec.write(family, owner);
    } catch (Throwable thrown) {
      env.failures.add("cannot hand " + family.get(0) + " to another server", thrown);
      return null;
    } finally {
      env.diffing = false;
    }
  }

  private void send(MigrationPayload payload, ClusterServer to) {
    to.unconfirmed.add(payload);
    to.send(payload);
    for (int netId : payload.netIds()) {
      roster.forwards.put(netId, to);
      foreignIds.setAway(netId, true);
    }
  }

  /** The giver is null if this server takes back a payload of its own. */
  private void take(MigrationPayload payload, @Nullable ClusterServer giver) {
    PayloadCodec.Family read;
    try {
      read = codec.read(payload);
    } catch (Throwable thrown) {
      String netId = Integer.toUnsignedString(payload.netIds().get(0));
      env.failures.add("cannot take over NetId " + netId, thrown);
      if (giver != null && !payload.isReturned()) {
        send(payload.returned(++roster.clock), giver);
      }
      return;
    }
    List<ActorRecord> family = incoming.install(read);
    // One that is taken back must be newer than the copy which its dead taker may have saved.
    payload.metadata().apply(family, giver == null ? 2 : 1, identities, incoming.channels());
    for (ActorRecord record : family) {
      roster.forwards.netIds().remove(record.netId);
      foreignIds.arrived(record.netId, giver);
      MigrationState migration = MigrationState.of(record);
      migration.arrivedNanos = env.nowNanos;
      migration.nextOfferNanos = payload.isReturned() ? env.nowNanos + AFTER_FAILURE_NANOS : 0;
      if (giver != null) {
        migration.trail.removeIf(hop -> hop.giver() == giver.id);
        migration.trail.add(new MigrationState.Hop(giver.id, payload.epoch()));
      }
    }
    ActorRecord root = family.get(0);
    Peer owner = roster.clients.get(read.owner());
    if (owner != null && owner.step == Peer.Step.DONE) {
      ClusterClient.require(owner).expected.remove(root.netId);
      authority.setOwner(root, owner);
    }
    boolean hasLostOwner = root.owner() == null && !read.owner().equals(Call.NO_CALLER);
    callbacks.announceHandOver(family, null);
    if (hasLostOwner && root.isPresent()) {
      env.warnings.add("an actor came from another server after its owner had gone");
      authority.despawn(root);
    }
  }
}
