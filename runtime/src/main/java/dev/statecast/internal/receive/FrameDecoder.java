package dev.statecast.internal.receive;

import dev.statecast.DespawnReason;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.call.Inbox;
import dev.statecast.internal.encoding.DecodedRun;
import dev.statecast.internal.encoding.DeltaReader;
import dev.statecast.internal.encoding.Encodings;
import dev.statecast.internal.encoding.RowSink;
import dev.statecast.internal.encoding.StateEncoding;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.net.ActorMemory;
import dev.statecast.internal.net.FrameHeader;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.schema.WireNumbers.UpdateField;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.internal.state.Replica;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.SenderNames;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a frame into the tables, and touches no game object. If the frame is bad its peer is
 * closed, and the half-written rows go with that peer's replicas, unseen.
 */
public final class FrameDecoder implements RowSink {
  private final Encodings encodings;
  private final Inbox inbox;
  private final Replicas replicas;
  private final Actors actors;
  private final Context context;
  private final FrameHeader header = new FrameHeader();
  private final WireReader in = new WireReader().reusingStrings();

  /** For each update of the frame, its position and its channel. */
  private final IntList updates = new IntList();

  /** The same for each field of deltas. */
  private final IntList deltaFields = new IntList();

  private final DeltaReader deltas;
  private final IntList netIds = new IntList();
  private final IntList classes = new IntList();
  private final IntList parents = new IntList();
  private final ParentLinks links;
  private final List<ActorRecord> moved = new ArrayList<>();
  private @Nullable Peer sender;

  /** Whether the replicas that the frame has added so far are still in the last rows, as added. */
  private boolean hasOnlyPlainEnters;

  public FrameDecoder(Channels channels, Encodings encodings, Inbox inbox, Replicas replicas) {
    this.encodings = encodings;
    this.inbox = inbox;
    this.replicas = replicas;
    actors = replicas.actors;
    context = replicas.env.context;
    links = new ParentLinks(channels);
    deltas = new DeltaReader(replicas.env);
  }

  /** Returns whether there is anything to apply. Throws {@link MalformedException} if it is bad. */
  boolean decode(Peer peer, byte[] bytes, int offset, int length, boolean isDatagram) {
    header.read(bytes, offset, length);
    if (!peer.session.admits(header, length, isDatagram)) {
      if (!header.hasTick()) {
        readExtensions(peer, bytes, offset, length);
      }
      return false;
    }
    in.wrap(bytes, offset, length);
    peer.limit(context.heap);
    peer.isInsideFrame = true;
    try {
      read(peer);
      readExtensions(peer, bytes, offset, length);
      if (!peer.isTrusted()) {
        peer.actorMemory.grow(context.heap.charged());
      }
      peer.isInsideFrame = false;
      return true;
    } finally {
      context.heap.reset(Long.MAX_VALUE, "");
    }
  }

  private void readExtensions(Peer peer, byte[] bytes, int offset, int length) {
    for (int i = 0; header.hasExtensions && i < peer.frameHooks.all.length; i++) {
      in.wrap(bytes, offset, length);
      while (in.hasMore()) {
        int tag = in.tag();
        if (FrameHeader.isExtension(tag)) {
          int frame = in.enter();
          peer.frameHooks.all[i].read(peer, Tags.number(tag), in);
          in.leave(frame);
        } else {
          in.skip(tag);
        }
      }
    }
  }

  private void read(Peer peer) {
    context.names = peer.schema == null ? SenderNames.NUMBERS : peer.schema;
    sender = peer;
    moved.clear();
    links.clear();
    inbox.startFrame(peer);
    findUpdates(peer);
    hasOnlyPlainEnters = !peer.sharesActors && actors.unapplied.isEmpty();
    // An actor that moves between channels must not be seen to go, whichever update comes first.
    for (int i = 0; i < updates.size(); i += 2) {
      readLeaves(peer, updates.get(i), updates.get(i + 1), UpdateField.LEFT);
      readLeaves(peer, updates.get(i), updates.get(i + 1), UpdateField.DESTROYED);
    }
    if (deltaFields.size() > 0) {
      // Before any enter or whole value, so that each meets the state that the last frame left.
      deltas.read(peer, in, deltaFields, this);
    }
    int leavers = replicas.leaving.size();
    for (int i = 0; i < updates.size(); i += 2) {
      readEnters(peer, updates.get(i), updates.get(i + 1));
    }
    hasOnlyPlainEnters &= replicas.leaving.size() == leavers;
    for (int i = 0; i < moved.size(); i++) {
      replicas.settleMembership(moved.get(i));
    }
    for (int i = 0; i < updates.size() && !moved.isEmpty(); i += 2) {
      readParents(peer, updates.get(i));
    }
    links.apply();
    for (int i = 0; i < updates.size(); i += 2) {
      actors.readsPrivateChannel = ChannelState.isForOnePeer(updates.get(i + 1));
      for (StateEncoding encoding : encodings.all) {
        in.seek(updates.get(i));
        int frame = in.enter();
        encoding.read(in, this);
        in.leave(frame);
      }
    }
    moved.clear();
  }

  private void findUpdates(Peer peer) {
    updates.truncate(0);
    deltaFields.truncate(0);
    while (in.hasMore()) {
      int tag = in.tag();
      if (tag == Tags.of(FrameField.CALLS, Tags.DELIMITED)) {
        int frame = in.enter();
        inbox.read(peer, in);
        in.leave(frame);
      } else if (tag == Tags.of(FrameField.UPDATES, Tags.DELIMITED)) {
        updates.add(in.position());
        updates.add(readChannel());
      } else {
        in.skip(tag);
      }
    }
  }

  /** Returns an update's channel, notes its deltas, and goes past the update. */
  private int readChannel() {
    int channel = ChannelState.PRIVATE_ID;
    int deltasAt = 0;
    int frame = in.enter();
    while (in.hasMore()) {
      int tag = in.tag();
      if (tag == Tags.of(UpdateField.CHANNEL, Tags.VARINT)) {
        channel = in.uint32();
      } else {
        deltasAt = tag == Tags.of(UpdateField.DELTAS, Tags.DELIMITED) ? in.position() : deltasAt;
        in.skip(tag);
      }
    }
    in.leave(frame);
    if (deltasAt != 0) {
      deltaFields.add(deltasAt);
      deltaFields.add(channel);
    }
    return channel;
  }

  /** Reads the NetIds that leave a channel or are destroyed, as {@code field} says. */
  private void readLeaves(Peer peer, int update, int channel, int field) {
    readNumbers(update, field, netIds);
    ReservedChannel reserved = reserved(channel);
    for (int i = 0; i < netIds.size(); i++) {
      int netId = netIds.get(i);
      ActorRecord record =
          reserved == null || reserved.left(peer, netId) ? memberFrom(peer, netId) : null;
      if (record != null && field == UpdateField.DESTROYED) {
        replicas.depart(record, DespawnReason.DESTROYED);
      } else if (record != null) {
        Objects.requireNonNull(record.replica).leave(channel);
        moved.add(record);
      }
    }
  }

  private void readEnters(Peer peer, int update, int channel) {
    readNumbers(update, UpdateField.ENTERED, netIds);
    readNumbers(update, UpdateField.ENTERED_CLASSES, classes);
    if (netIds.size() != classes.size()) {
      throw new MalformedException("the actors that enter and their classes differ in number");
    }
    replicas.expect(peer, classes);
    ReservedChannel reserved = reserved(channel);
    hasOnlyPlainEnters &= reserved == null || netIds.size() == 0;
    for (int i = 0; i < netIds.size(); i++) {
      ActorRecord record =
          reserved != null
              ? reserved.entered(peer, netIds.get(i), classes.get(i))
              : replicas.admit(peer, netIds.get(i), classes.get(i));
      if (record != null) {
        context.heap.charge(ActorMemory.CHANNEL_BYTES, "an actor's channel");
        Objects.requireNonNull(record.replica).enter(channel);
        moved.add(record);
        links.set(record, null, null);
      }
    }
  }

  private @Nullable ReservedChannel reserved(int channel) {
    return channel >= 0 && channel < ChannelState.FIRST_FREE_ID ? replicas.reserved[channel] : null;
  }

  private void readParents(Peer peer, int update) {
    readNumbers(update, UpdateField.CHILDREN, netIds);
    if (netIds.size() == 0) {
      return;
    }
    readNumbers(update, UpdateField.PARENTS, parents);
    if (netIds.size() != parents.size()) {
      throw new MalformedException("the children and their parents differ in number");
    }
    IntList secret = classes;
    readNumbers(update, UpdateField.OWNER_ONLY, secret);
    // The owner-only children come in the order of all children.
    for (int i = 0, secrets = 0; i < netIds.size(); i++) {
      boolean ownerOnly = secrets < secret.size() && secret.get(secrets) == netIds.get(i);
      secrets += ownerOnly ? 1 : 0;
      ActorRecord child = memberFrom(peer, netIds.get(i));
      ActorRecord parent = actors.present(parents.get(i));
      boolean isKnown = parent != null && !parent.isDelegated && parent.source() == peer;
      if (child != null) {
        links.set(child, isKnown ? parent : null, ownerOnly ? Condition.OWNER_ONLY : null);
      }
    }
  }

  /** An actor that this world has delegated comes and goes by calls, not by frames. */
  private @Nullable ActorRecord memberFrom(Peer peer, int netId) {
    ActorRecord record = replicaFrom(peer, netId);
    return record == null || record.isDelegated ? null : record;
  }

  @Override
  public StateEncoding agreedEncoding() {
    return Objects.requireNonNull(sender).encoding;
  }

  @Override
  public DecodedRun spareRun() {
    return replicas.plainChanges.spare();
  }

  @Override
  public boolean keepSpareRun() {
    return replicas.plainChanges.keepSpare();
  }

  @Override
  public @Nullable ActorRecord holderOf(ClassModel layer, int netId) {
    ActorRecord record = replicaFrom(Objects.requireNonNull(sender), netId);
    if (record == null || Objects.requireNonNull(record.replica).awaitsDelegate) {
      return null;
    } else if (record.model().hasLayer(layer)) {
      return record;
    } else if (Objects.requireNonNull(sender).schema != null) {
      // The actor appears as an ancestor, because this layer's class is abstract here.
      return null;
    }
    throw new MalformedException(record + " has no layer " + layer.name);
  }

  @Override
  public boolean areArriving(ClassTable table, int firstRow) {
    // Only a feature's hooks and channels move rows within a frame, or change who writes an actor.
    return hasOnlyPlainEnters && table.record(firstRow).stage == ActorRecord.Stage.NEW;
  }

  @Override
  public void changed(ActorRecord record, ClassModel layer) {
    actors.changed(record);
    if (record.isDelegated && layer.componentFields.length > 0) {
      for (ReplicaHook hook : replicas.hooks.all) {
        hook.delegateChanged(record, layer);
      }
    }
  }

  /** Reads all of one repeated field of an update, and goes past the update. */
  private void readNumbers(int update, int number, IntList into) {
    into.truncate(0);
    in.seek(update);
    int frame = in.enter();
    while (in.hasMore()) {
      int tag = in.tag();
      if (Tags.number(tag) == number) {
        in.repeated(tag, into);
      } else {
        in.skip(tag);
      }
    }
    in.leave(frame);
  }

  private @Nullable ActorRecord replicaFrom(Peer peer, int netId) {
    ActorRecord record = actors.record(netId);
    Replica replica = record == null || !record.isPresent() ? null : record.replica;
    return replica != null && replica.upstream == peer && !replica.isInTransit ? record : null;
  }
}
