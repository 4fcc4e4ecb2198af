package dev.statecast.internal.cluster;

import dev.statecast.internal.call.Call;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.identity.ClusterMessage;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Asks a server whether an actor may migrate to it. The actor runs on here until it accepts. */
final class MigrationOffers {
  private static final long OFFER_AGAIN_NANOS = 250_000_000;

  private record Acceptance(ClusterServer from, UUID owner) {}

  private final Environment env;
  private final Actors actors;
  private final Roster roster;
  private final Borders borders;
  private final Migrations migrations;

  /** An acceptance holds only in the tick in which it came. */
  private final Map<ActorRecord, Acceptance> accepted = new HashMap<>();

  MigrationOffers(
      Environment env, Actors actors, Roster roster, Borders borders, Migrations migrations) {
    this.env = env;
    this.actors = actors;
    this.roster = roster;
    this.borders = borders;
    this.migrations = migrations;
  }

  void maintain() {
    if (!borders.migrants.isEmpty()) {
      List.copyOf(borders.migrants).forEach(this::advance);
    }
    accepted.clear();
  }

  /** Accepts an actor, unless its owner has no working link to this server. */
  void takeOffer(ClusterServer from, WireReader in) {
    int netId = in.varint();
    UUID key = in.uuid();
    Peer owner = roster.clients.get(key);
    if (owner != null && owner.isOpen() && !owner.session.isSuspended()) {
      Map<Integer, Long> expected = ClusterClient.require(owner).expected;
      expected.values().removeIf(until -> until < env.nowNanos);
      expected.put(netId, env.nowNanos + env.limits.callTimeout().toNanos());
    } else if (!key.equals(Call.NO_CALLER)) {
      return;
    }
    from.tell(ClusterMessage.ACCEPT, about(netId, key));
  }

  void takeAcceptance(ClusterServer from, WireReader in) {
    ActorRecord root = actors.record(in.varint());
    if (root != null) {
      accepted.put(root, new Acceptance(from, in.uuid()));
    }
  }

  private void advance(ActorRecord root) {
    ClusterServer to = root.isPresent() ? borders.destinationOf(root) : null;
    if (to == null) {
      borders.migrants.remove(root);
      return;
    }
    Peer peer = to.openPeer();
    UUID owner = keyOf(root.owner());
    MigrationState migration = MigrationState.of(root);
    if (peer == null || !to.watches || peer.session.isSuspended() || owner == null) {
      return;
    } else if (new Acceptance(to, owner).equals(accepted.get(root))) {
      migrations.give(root, owner, to, peer);
    } else if (env.nowNanos >= migration.nextOfferNanos && migrations.mayGo(root, to)) {
      migration.nextOfferNanos = env.nowNanos + OFFER_AGAIN_NANOS;
      to.tell(ClusterMessage.OFFER, about(root.netId, owner));
    }
  }

  /** Null for an owner that no other server can take over. */
  private static @Nullable UUID keyOf(@Nullable Remote owner) {
    if (owner == null) {
      return Call.NO_CALLER;
    }
    ClusterClient client = ClusterClient.of(owner);
    return owner.isOpen() && client != null ? client.key : null;
  }

  private static Consumer<WireWriter> about(int netId, UUID owner) {
    return out -> {
      out.varint(netId);
      out.uuid(owner);
    };
  }
}
