package dev.statecast.internal.receive;

import dev.statecast.DespawnReason;
import dev.statecast.NetId;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.net.Admission;
import dev.statecast.internal.net.ConnectionIds;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Replica;
import dev.statecast.internal.util.Hooks;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.wire.MalformedException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides which replicas come and go. {@link FrameApplier} makes and removes their objects. */
public final class Replicas {
  private static final int MANY = 256;

  public final List<ActorRecord> leaving = new ArrayList<>();

  public final Hooks<ReplicaHook> hooks = new Hooks<>(new ReplicaHook[0]);

  /** By channel id. */
  public final @Nullable ReservedChannel[] reserved =
      new ReservedChannel[ChannelState.FIRST_FREE_ID];

  final List<ActorRecord> arriving = new ArrayList<>();
  final List<ActorRecord> updated = new ArrayList<>();
  final PlainChanges plainChanges;
  final Environment env;
  final Actors actors;
  private final Admission admission;
  private final ConnectionIds connectionIds;

  public Replicas(
      Environment env, Actors actors, Admission admission, ConnectionIds connectionIds) {
    this.env = env;
    this.actors = actors;
    this.admission = admission;
    this.connectionIds = connectionIds;
    plainChanges = new PlainChanges(env, actors);
  }

  /** The replica for an actor that enters a peer's channel, or null if it is not to have one. */
  public @Nullable ActorRecord admit(Peer peer, int netId, int classNumber) {
    ClassModel model = peer.classOf(classNumber);
    if (model == null || !isWanted(peer, netId, model)) {
      return null;
    }
    ActorRecord record = actors.record(netId);
    for (int i = 0; peer.sharesActors && i < hooks.all.length; i++) {
      if (!hooks.all[i].mayEnter(peer, netId, record)) {
        return null;
      }
    }
    if (record != null && record.isPresent()) {
      if (record.replica == null || record.replica.upstream != peer || record.isDelegated) {
        return null;
      } else if (record.model() == model) {
        return record;
      }
      depart(record, DespawnReason.DESTROYED);
    }
    peer.checkActorCount(++peer.replicaCount);
    record = create(peer, netId, classNumber, model);
    peer.actorMemory.addSpawned(record);
    return record;
  }

  /** Makes room for the actors of these class numbers, if they are many and from a server. */
  void expect(Peer peer, IntList classNumbers) {
    int count = peer.isTrusted() ? classNumbers.size() : 0;
    for (int first = 0, end = 0; count - first >= MANY; first = end) {
      while (end < count && classNumbers.get(end) == classNumbers.get(first)) {
        end++;
      }
      ClassModel model = end - first >= MANY ? peer.classOf(classNumbers.get(first)) : null;
      if (model != null) {
        actors.expectReplicas(model, end - first);
      }
    }
  }

  public ActorRecord create(Peer peer, int netId, int classNumber, ClassModel model) {
    ActorRecord record = new ActorRecord(netId, actors.table(model));
    record.replica =
        new Replica(
            peer, peer.schema == null ? model.views : peer.schema.viewsOf(classNumber, model));
    for (int depth = 0; !peer.encoding.isColumnar && depth < record.table.layers.length; depth++) {
      record.table.layers[depth].separateStamps();
    }
    actors.add(record);
    Actors.setPartition(record, peer.partition);
    actors.queue(record, record.replica);
    for (int i = 0; peer.sharesActors && i < hooks.all.length; i++) {
      hooks.all[i].created(peer, record);
    }
    peer.hasSpawned = true;
    arriving.add(record);
    return record;
  }

  /** Gives a replica of the frame being decoded an object that the game has heard of already. */
  public void adopt(ActorRecord record, Object actor) {
    arriving.remove(record);
    actors.attach(record, actor);
  }

  /** After a frame's moves: removes a replica that is in no channel, or notes if it is owned. */
  void settleMembership(ActorRecord record) {
    Replica replica = Objects.requireNonNull(record.replica);
    if (!record.isPresent()) {
      return;
    } else if (replica.channelCount == 0) {
      depart(record, DespawnReason.LEFT_VIEW);
      return;
    }
    boolean isPrivate = replica.isIn(ChannelState.PRIVATE_ID);
    if (isPrivate != replica.appliedOwned) {
      actors.queue(record, replica);
    }
    Peer upstream = (Peer) replica.upstream;
    if (upstream.group != null && isPrivate) {
      upstream.group.activate(upstream);
    }
    boolean owned = isPrivate || replica.isIn(ChannelState.AUTHORITY_ID);
    if (owned != replica.owned) {
      replica.owned = owned;
      replica.ownerChanged = true;
      actors.queue(record, replica);
      if (!owned) {
        forgetSecrets(record);
      }
    }
  }

  public void depart(ActorRecord record, DespawnReason reason) {
    Replica replica = Objects.requireNonNull(record.replica);
    actors.queueIfSteady(record);
    record.stage = ActorRecord.Stage.LEAVING;
    record.destroyed = reason != DespawnReason.LEFT_VIEW;
    replica.reason = reason;
    replica.upstream.replicaCount--;
    leaving.add(record);
    for (int i = 0; replica.upstream.sharesActors && i < hooks.all.length; i++) {
      hooks.all[i].departed((Peer) replica.upstream, record);
    }
  }

  void departAllFrom(Peer peer) {
    // A bad frame may have named some as destroyed, and none of a bad frame counts.
    for (ActorRecord record : leaving) {
      Objects.requireNonNull(record.replica).reason = DespawnReason.DISCONNECTED;
    }
    if (peer.replicaCount == 0) {
      return;
    }
    List<ActorRecord> records = actors.records();
    records.removeIf(record -> record.replica == null || record.replica.upstream != peer);
    records.removeIf(record -> !record.isPresent() || record.isInTransit());
    records.sort(Comparator.comparingInt(record -> record.netId));
    records.forEach(record -> depart(record, DespawnReason.DISCONNECTED));
  }

  /** Throws {@link MalformedException} for an actor that the peer was not allowed to send. */
  private boolean isWanted(Peer peer, int netId, ClassModel model) {
    int prefix = NetId.connectionId(netId);
    if (env.isolation != null) {
      throw new MalformedException("the peer replicates actors, and this world takes no replicas");
    } else if (!peer.isTrusted() && !admission.accepted.get(model.number)) {
      throw new MalformedException(
          "this world does not accept " + model.name + " from its clients");
    } else if (netId == NetId.NONE || (model.fixedNetId != 0 && netId != model.fixedNetId)) {
      throw new MalformedException(
          model.name + " cannot have NetId " + Integer.toUnsignedString(netId));
    } else if (peer.sharesActors) {
      // Each server has its own instance of a class with a fixed id.
      return model.fixedNetId == 0 || !peer.isPartner;
    } else if (model.fixedNetId != 0 || peer.hasPrefix(prefix)) {
      return true;
    } else if (!peer.dialled) {
      String id = Integer.toUnsignedString(netId);
      throw new MalformedException("NetId " + id + " is not in the range of connection " + peer.id);
    }
    // It is relayed from a third world. If that is this one or a peer, it needs no relay.
    return !connectionIds.isInUse(prefix);
  }

  /** Zeroes the values that only an owner is sent. */
  private void forgetSecrets(ActorRecord record) {
    for (LayerView view : record.views()) {
      for (Field field : view.ownerFields) {
        Condition condition = view.condition(field);
        if (condition == Condition.OWNER_ONLY || condition == Condition.INITIAL_OR_OWNER) {
          record.layer(view.layer).setZero(record.row, field, env.context);
        }
      }
    }
  }
}
