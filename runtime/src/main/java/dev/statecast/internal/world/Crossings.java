package dev.statecast.internal.world;

import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.world.Sibling.Shipment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Hands actors to the server whose region they have entered. The giver offers one and goes on
 * writing it; once that is welcomed it stops, and sends a parcel. It keeps the parcel until the
 * taker's marks confirm it, sends it again over a new link, and opens it itself if the taker has
 * been replaced. So there is never a second writer, and no actor is lost.
 */
final class Crossings {
  private static final long OFFER_AGAIN_NANOS = 250_000_000;
  private static final long AFTER_FAILURE_NANOS = 5_000_000_000L;

  private record Welcome(Sibling from, UUID owner) {}

  private final Engine engine;
  private final Membership cluster;
  private final Set<Entry> wanted = new LinkedHashSet<>();
  private final Map<Entry, Welcome> welcomed = new HashMap<>();

  /** By NetId, where an actor has gone lately, for the calls that still come here. */
  private final Lately<Sibling> forwards;

  /** Parcels whose taker has died. */
  private final List<Shipment> orphans = new ArrayList<>();

  Crossings(Engine engine, Membership cluster) {
    this.engine = engine;
    this.cluster = cluster;
    forwards = new Lately<>(engine);
  }

  void want(Entry root) {
    wanted.add(root);
  }

  @Nullable Sibling forwardOf(int netId) {
    return forwards.get(netId);
  }

  Set<Integer> netIdsOnTheirWay() {
    Set<Integer> netIds = new HashSet<>(forwards.netIds());
    orphans.forEach(each -> netIds.addAll(each.parcel().netIds()));
    for (Sibling sibling : cluster.siblings.values()) {
      sibling.unconfirmed.forEach(each -> netIds.addAll(each.parcel().netIds()));
    }
    return netIds;
  }

  /** Whether a parcel of this server's may yet be opened here. */
  boolean isUnconfirmed(int taker, long epoch) {
    Sibling sibling = Objects.requireNonNull(cluster.siblings.get(taker));
    Shipment oldest = sibling.unconfirmed.peek();
    return (oldest != null && oldest.parcel().epoch() <= epoch)
        || orphans.stream().anyMatch(each -> each.parcel().epoch() == epoch);
  }

  void maintain() {
    while (!orphans.isEmpty()) {
      cluster.clock++;
      open(orphans.remove(0), null);
    }
    if (!wanted.isEmpty()) {
      List.copyOf(wanted).forEach(this::advance);
    }
    welcomed.clear();
    forwards.expire();
  }

  /** An actor whose owner cannot reach this server stays where it is. */
  void takeOffer(Sibling from, WireReader in) {
    int netId = in.varint();
    UUID key = Note.readKey(in);
    Peer owner = cluster.clients.find(key);
    if (owner != null && owner.isOpen()) {
      Map<Integer, Long> expected = Objects.requireNonNull(owner.client).expected;
      expected.values().removeIf(until -> until < engine.nowNanos);
      expected.put(netId, engine.nowNanos + engine.limits.callTimeout().toNanos());
    } else if (!key.equals(Note.NOBODY)) {
      return;
    }
    from.tell(about(Note.WELCOME, netId, key));
  }

  void takeWelcome(Sibling from, WireReader in) {
    Entry root = engine.actors.entry(in.varint());
    if (root != null) {
      welcomed.put(root, new Welcome(from, Note.readKey(in)));
    }
  }

  void takeParcel(Sibling from, Parcel parcel) {
    Shipment shipment = new Shipment(from.passports, parcel);
    from.passports = Passports.NONE;
    if (parcel.epoch() > from.taken) {
      cluster.clock = Math.max(cluster.clock, parcel.epoch()) + 1;
      from.taken = parcel.epoch();
      from.takenAt = cluster.clock;
      engine.census.departures.noteTaken(from, parcel.epoch());
      open(shipment, from);
    }
  }

  void confirm(Sibling taker, long epoch) {
    if (!taker.unconfirmed.isEmpty() && taker.unconfirmed.element().parcel().epoch() <= epoch) {
      taker.unconfirmed.removeIf(each -> each.parcel().epoch() <= epoch);
      taker.confirmed = epoch;
      taker.tell(Note.SETTLED.with(out -> out.varint64(epoch)));
    }
  }

  /** Says again over a new link what the old one may have lost. */
  void resume(Sibling sibling) {
    sibling.tell(Note.SETTLED.with(out -> out.varint64(sibling.confirmed)));
    sibling.unconfirmed.forEach(sibling::tell);
  }

  void takeBackFrom(Sibling replaced) {
    orphans.addAll(replaced.unconfirmed);
    replaced.unconfirmed.clear();
  }

  private void advance(Entry root) {
    Sibling to = root.isPresent() ? cluster.borders.destinationOf(root) : null;
    if (to == null) {
      wanted.remove(root);
      return;
    }
    Peer peer = to.openPeer();
    UUID owner = keyOfOwner(root);
    Journey journey = Journey.of(root);
    if (peer == null || !to.watches || peer.session.isSuspended() || owner == null) {
      return;
    } else if (new Welcome(to, owner).equals(welcomed.get(root))) {
      give(root, to, peer, owner);
    } else if (engine.nowNanos >= journey.nextOfferNanos && mayGo(root.family(), to)) {
      journey.nextOfferNanos = engine.nowNanos + OFFER_AGAIN_NANOS;
      to.tell(about(Note.OFFER, root.netId, owner));
    }
  }

  /** Null if it has an owner that no other server can take over. */
  private static @Nullable UUID keyOfOwner(Entry root) {
    if (root.owner() == null) {
      return Note.NOBODY;
    }
    return root.owner().isOpen() && root.owner().client != null ? root.owner().client.key : null;
  }

  private boolean mayGo(List<Entry> family, Sibling to) {
    for (Entry entry : family) {
      List<Journey.Leg> trail = Journey.of(entry).trail;
      Journey.Leg last = trail.isEmpty() ? null : trail.get(trail.size() - 1);
      Sibling giver = last == null ? null : cluster.siblings.get(last.giver());
      // A giver that still has the parcel would open it if this server died.
      if ((last != null && giver != null && giver != to && giver.settled < last.epoch())
          || entry.source() != null
          || entry.model().fixedNetId != 0) {
        return false;
      }
    }
    return true;
  }

  private void give(Entry root, Sibling to, Peer peer, UUID owner) {
    engine.components.update(root);
    List<Entry> family = root.family();
    if (!root.isPresent() || root.parent() != null || !mayGo(family, to)) {
      return;
    }
    byte[] content = pack(family, owner);
    if (content == null) {
      Journey.of(root).nextOfferNanos = engine.nowNanos + AFTER_FAILURE_NANOS;
      return;
    }
    List<Integer> netIds = new ArrayList<>();
    family.forEach(entry -> netIds.add(entry.netId));
    Parcel parcel = new Parcel(++cluster.clock, false, netIds, content);
    Passports passports = Passports.issue(engine, family);
    engine.diffing = true;
    try {
      engine.census.departures.add(root, to, parcel.epoch());
    } finally {
      engine.diffing = false;
    }
    family.forEach(entry -> tellObservers(entry, to, parcel.epoch()));
    send(new Shipment(passports, parcel), to);
    wanted.remove(root);
    engine.authority.setOwner(root, null);
    for (Entry entry : family) {
      engine.channels.removeFromAll(entry);
      becomeReplica(entry, peer);
      engine.succession.await(entry, new Journey.Leg(cluster.id, parcel.epoch()), to.id);
    }
    engine.channels.align(root);
    netIds.forEach(cluster.calls::retry);
    engine.callbacks.announceHandOver(family);
  }

  /** Null if that has failed, which is reported. */
  private byte @Nullable [] pack(List<Entry> family, UUID owner) {
    Entry root = family.get(0);
    family.forEach(engine.authority::captureNow);
    family.forEach(cluster.calls::forgetGoneCallers);
    engine.diffing = true;
    try {
      byte[] content = Packer.pack(engine, family, owner, Objects.requireNonNull(Cell.of(root)));
      if (content.length > engine.limits.maxQueuedCallBytes() / 2) {
        throw new IllegalArgumentException(
            "its " + content.length + " bytes are over half of Limits.maxQueuedCallBytes");
      }
      return content;
    } catch (Throwable thrown) {
      engine.failures.add("cannot hand " + root + " to another server", thrown);
      return null;
    } finally {
      engine.diffing = false;
    }
  }

  private void tellObservers(Entry entry, Sibling to, long epoch) {
    engine.outbox.address(entry);
    Call moved =
        Note.MOVED.with(
            out -> {
              out.varint(entry.netId);
              out.varint(to.id);
              out.varint64(epoch);
            });
    engine.outbox.post(engine.screen.watchers(entry), moved, null);
  }

  private void send(Shipment shipment, Sibling to) {
    to.unconfirmed.add(shipment);
    to.tell(shipment);
    for (int netId : shipment.parcel().netIds()) {
      forwards.put(netId, to);
      cluster.ids.setAbroad(netId, true);
    }
  }

  private void becomeReplica(Entry entry, Peer upstream) {
    Replica replica = new Replica(upstream, entry.model().views);
    // So that the owner's values are cleared once the taker sends the actor.
    replica.owned = true;
    replica.appliedStamp = engine.context.stamp;
    entry.replica = replica;
    entry.ties().journey = null;
    entry.ties().identity = null;
    entry.ties().secrecy = null;
    upstream.replicaCount++;
    entry.table.setAwake(entry, false);
    engine.targets.track(entry);
  }

  /**
   * @param from null for one of this server's own parcels
   */
  private void open(Shipment shipment, @Nullable Sibling from) {
    Parcel parcel = shipment.parcel();
    Unpacker unpacker;
    try {
      unpacker = new Unpacker(engine, parcel);
    } catch (Throwable thrown) {
      engine.failures.add(
          "cannot take over NetId " + Integer.toUnsignedString(parcel.netIds().get(0)), thrown);
      if (from != null && !parcel.isReturned()) {
        Parcel back = new Parcel(++cluster.clock, true, parcel.netIds(), parcel.content());
        send(new Shipment(shipment.passports(), back), from);
      }
      return;
    }
    List<Entry> family = unpacker.install();
    // One that is taken back is newer than the copy which its dead taker may have saved.
    shipment.passports().admit(engine, family, from == null ? 2 : 1);
    for (Entry entry : family) {
      forwards.remove(entry.netId);
      cluster.ids.arrived(entry.netId, from);
      Journey journey = Journey.of(entry);
      journey.arrivedNanos = engine.nowNanos;
      journey.nextOfferNanos = parcel.isReturned() ? engine.nowNanos + AFTER_FAILURE_NANOS : 0;
      if (from != null) {
        journey.trail.removeIf(leg -> leg.giver() == from.id);
        journey.trail.add(new Journey.Leg(from.id, parcel.epoch()));
      }
    }
    Entry root = family.get(0);
    Peer owner = cluster.clients.find(unpacker.owner);
    if (owner != null && owner.step == Peer.Step.DONE) {
      Objects.requireNonNull(owner.client).expected.remove(root.netId);
      engine.authority.setOwner(root, owner);
    }
    boolean isOrphan = root.owner() == null && !unpacker.owner.equals(Note.NOBODY);
    engine.callbacks.announceHandOver(family);
    if (isOrphan && root.isPresent()) {
      engine.warnings.add("an actor came from another server after its owner had gone");
      engine.authority.despawn(root);
    }
  }

  private static Call about(Note note, int netId, UUID owner) {
    return note.with(
        out -> {
          out.varint(netId);
          Note.writeKey(out, owner);
        });
  }
}
