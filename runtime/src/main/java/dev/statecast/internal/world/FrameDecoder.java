package dev.statecast.internal.world;

import dev.statecast.DespawnReason;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerEntries;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.schema.WireNumbers.UpdateField;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.ProtobufRows;
import dev.statecast.internal.value.SenderNames;
import dev.statecast.internal.value.SplitMessages;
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
final class FrameDecoder implements RunReader.Holders {
  private final Engine engine;
  private final Actors actors;
  private final Context context;
  private final WireReader in = new WireReader().reusingStrings();
  private final LayerEntries.Reader stateReader = this::readState;

  /** For each update of the frame, its position and its channel. */
  private final IntList updates = new IntList();

  private final IntList netIds = new IntList();
  private final IntList classes = new IntList();
  private final IntList parents = new IntList();
  private final RunReader runs;
  private final ParentLinks links;
  private final List<Entry> moved = new ArrayList<>();
  private @Nullable Peer sender;

  FrameDecoder(Engine engine) {
    this.engine = engine;
    actors = engine.actors;
    context = engine.context;
    runs = new RunReader(engine, this);
    links = new ParentLinks(engine);
  }

  /** Throws {@link MalformedException} if the frame is bad. */
  void decode(Peer peer, byte[] bytes, int offset, int length) {
    peer.limit(context.heap);
    peer.isInsideFrame = true;
    try {
      read(peer, bytes, offset, length);
      if (!peer.isTrusted()) {
        peer.actorMemory.grow(context.heap.charged());
      }
      peer.isInsideFrame = false;
    } finally {
      context.heap.reset(Long.MAX_VALUE, "");
    }
  }

  private void read(Peer peer, byte[] bytes, int offset, int length) {
    context.names = peer.schema == null ? SenderNames.NUMBERS : peer.schema;
    sender = peer;
    moved.clear();
    links.clear();
    engine.inbox.startFrame(peer);
    in.wrap(bytes, offset, length);
    findUpdates(peer);
    // An actor that moves between channels must not be seen to go, whichever update comes first.
    for (int i = 0; i < updates.size(); i += 2) {
      readLeaves(peer, updates.get(i), updates.get(i + 1));
    }
    for (int i = 0; i < updates.size(); i += 2) {
      readEnters(peer, updates.get(i), updates.get(i + 1));
    }
    for (int i = 0; i < moved.size(); i++) {
      engine.replicas.settleMembership(moved.get(i));
    }
    for (int i = 0; i < updates.size() && !moved.isEmpty(); i += 2) {
      readParents(peer, updates.get(i));
    }
    links.apply();
    for (int i = 0; i < updates.size(); i += 2) {
      actors.readsPrivateChannel = Fanout.isForOnePeer(updates.get(i + 1));
      readData(updates.get(i));
    }
    moved.clear();
  }

  private void findUpdates(Peer peer) {
    updates.truncate(0);

    while (in.hasMore()) {
      int tag = in.tag();

      if (tag == Tags.of(FrameField.CALLS, Tags.DELIMITED)) {
        int frame = in.enter();
        engine.inbox.read(peer, in);
        in.leave(frame);
        continue;
      } else if (tag != Tags.of(FrameField.UPDATES, Tags.DELIMITED)) {
        in.skip(tag);
        continue;
      }
      updates.add(in.position());
      updates.add(readChannel());
    }
  }

  /** Goes past an update. */
  private int readChannel() {
    int channel = Fanout.PRIVATE_ID;
    int frame = in.enter();
    while (in.hasMore()) {
      int tag = in.tag();
      if (tag == Tags.of(UpdateField.CHANNEL, Tags.VARINT)) {
        channel = in.uint32();
      } else {
        in.skip(tag);
      }
    }
    in.leave(frame);
    return channel;
  }

  private void readLeaves(Peer peer, int update, int channel) {
    readNumbers(update, UpdateField.LEFT, netIds);
    for (int i = 0; i < netIds.size(); i++) {
      Entry entry = leaver(peer, netIds.get(i), channel);
      if (entry != null) {
        Objects.requireNonNull(entry.replica).leave(channel);
        moved.add(entry);
      }
    }
    readNumbers(update, UpdateField.DESTROYED, netIds);
    for (int i = 0; i < netIds.size(); i++) {
      Entry entry = leaver(peer, netIds.get(i), channel);
      if (entry != null) {
        engine.replicas.depart(entry, DespawnReason.DESTROYED);
      }
    }
  }

  private void readEnters(Peer peer, int update, int channel) {
    readNumbers(update, UpdateField.ENTERED, netIds);
    readNumbers(update, UpdateField.ENTERED_CLASSES, classes);
    if (netIds.size() != classes.size()) {
      throw new MalformedException("the actors that enter and their classes differ in number");
    }
    for (int i = 0; i < netIds.size(); i++) {
      if (channel == Fanout.RETURN_ID) {
        engine.loans.noteTaken(peer, netIds.get(i), classes.get(i));
        continue;
      }
      Entry entry = engine.replicas.admit(peer, netIds.get(i), classes.get(i));
      if (channel == Fanout.LOAN_ID) {
        engine.loans.offer(peer, netIds.get(i), entry);
      }
      if (entry != null) {
        context.heap.charge(ActorMemory.CHANNEL_BYTES, "an actor's channel");
        Objects.requireNonNull(entry.replica).enter(channel);
        moved.add(entry);
        links.set(entry, null, null);
      }
    }
  }

  /** The replica that a leave is about. What this world has handed over comes and goes by calls. */
  private @Nullable Entry leaver(Peer peer, int netId, int channel) {
    if (channel == Fanout.LOAN_ID) {
      engine.loans.withdraw(peer, netId);
    }
    return channel == Fanout.RETURN_ID ? null : memberFrom(peer, netId);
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
      Entry child = memberFrom(peer, netIds.get(i));
      Entry parent = actors.entry(parents.get(i));
      if (child != null) {
        links.set(
            child,
            parent != null && parent.isPresent() && !parent.lent && parent.source() == peer
                ? parent
                : null,
            ownerOnly ? Condition.OWNER_ONLY : null);
      }
    }
  }

  private @Nullable Entry memberFrom(Peer peer, int netId) {
    Entry entry = replicaFrom(peer, netId);
    return entry == null || entry.lent ? null : entry;
  }

  private void readData(int update) {
    in.seek(update);
    int frame = in.enter();
    int start = in.position();
    int dataTag = Tags.of(UpdateField.DATA, Tags.DELIMITED);
    int data = 0;
    int dataParts = 0;
    int packed = 0;
    while (in.hasMore()) {
      int tag = in.tag();
      if (tag == dataTag) {
        data = in.position();
        dataParts++;
      } else if (tag == Tags.of(UpdateField.PACKED_DATA, Tags.DELIMITED)) {
        packed = in.position();
      }
      in.skip(tag);
    }
    if (dataParts == 1) {
      in.seek(data);
      readStates();
    } else if (dataParts > 1) {
      WireReader joined = SplitMessages.join(in, start, dataTag, context);
      in.swap(joined);
      readStates();
      in.swap(joined);
    }
    if (packed != 0) {
      in.seek(packed);
      readPacked();
    }
    in.leave(frame);
  }

  private void readStates() {
    int outer = in.enter();
    LayerEntries.readAll(in, engine.schema, context, stateReader);
    in.leave(outer);
  }

  private void readPacked() {
    if (Objects.requireNonNull(sender).encoding != Encoding.PACKED) {
      throw new MalformedException("the handshake did not agree on the packed encoding");
    }
    int outer = in.enter();
    runs.readAll(in);
    in.leave(outer);
  }

  private void readState(ClassModel layer, int netId) {
    Entry entry = holderOf(layer, netId);
    if (entry != null) {
      int changesBefore = context.changes;
      ProtobufRows.read(in, entry.layer(layer), entry.row, context);
      if (context.changes != changesBefore) {
        changed(entry, layer);
      }
    }
  }

  @Override
  public @Nullable Entry holderOf(ClassModel layer, int netId) {
    Entry entry = replicaFrom(Objects.requireNonNull(sender), netId);
    if (entry == null || Objects.requireNonNull(entry.replica).awaitsBorrower) {
      return null;
    } else if (entry.model().hasLayer(layer)) {
      return entry;
    } else if (Objects.requireNonNull(sender).schema != null) {
      // The actor appears as an ancestor, because this layer's class is abstract here.
      return null;
    }
    throw new MalformedException(entry + " has no layer " + layer.name);
  }

  @Override
  public void changed(Entry entry, ClassModel layer) {
    actors.changed(entry);
    if (entry.lent && layer.componentFields.length > 0) {
      engine.loans.clearForeignComponents(entry, layer);
      engine.loans.added.noteChanged(entry);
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

  private @Nullable Entry replicaFrom(Peer peer, int netId) {
    Entry entry = actors.entry(netId);
    return entry != null
            && entry.replica != null
            && entry.replica.upstream == peer
            && !Journey.isUnderway(entry)
            && entry.isPresent()
        ? entry
        : null;
  }
}
