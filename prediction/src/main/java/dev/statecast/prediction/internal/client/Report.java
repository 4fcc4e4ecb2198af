package dev.statecast.prediction.internal.client;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.schema.WireNumbers.DrivenField;
import dev.statecast.internal.schema.WireNumbers.ExactField;
import dev.statecast.internal.schema.WireNumbers.ReportField;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Replica;
import dev.statecast.internal.util.Attachments;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.value.ProtobufRows;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.Tags;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.prediction.internal.NetIdLists;
import dev.statecast.prediction.internal.StepClock;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One {@code StepReport}, decoded. */
final class Report {
  /** An actor that takes this client's inputs. Unless it is stale, the frame had all its values. */
  record Driven(int netId, int epoch, long lastInput, long step, boolean isStale) {}

  /** An actor that one of this client's steps has spawned. */
  record Spawn(int netId, int spawner, long input) {}

  /**
   * For each layer of a replica, the exact values that came last. They come only when they change.
   */
  private static final Attachments.Key<byte[][]> EXACT = new Attachments.Key<>();

  final List<Driven> driven = new ArrayList<>();
  final IntList followed = new IntList();
  final List<Spawn> spawns = new ArrayList<>();
  long step;
  int rate;
  long lastInput;
  double buffered;
  double wanted;

  private final IntList differences = new IntList();
  private final WireReader state = new WireReader();
  private final Environment env;
  private final Actors actors;

  Report(Environment env, Actors actors) {
    this.env = env;
    this.actors = actors;
  }

  /** Replaces the last report. The exact values go into the rows, over the frame's rounded ones. */
  void read(Peer from, WireReader in) {
    driven.clear();
    differences.truncate(0);
    boolean isSameFollowed = false;
    spawns.clear();
    step = 0;
    rate = 0;
    lastInput = 0;
    buffered = 0;
    wanted = 0;
    while (in.hasMore()) {
      int tag = in.tag();
      switch (Tags.number(tag)) {
        case ReportField.STEP -> step = in.as(tag, Tags.VARINT).varint64();
        case ReportField.RATE -> rate = in.as(tag, Tags.VARINT).uint32();
        case ReportField.LAST_INPUT -> lastInput = in.as(tag, Tags.VARINT).varint64();
        case ReportField.BUFFERED -> buffered = in.as(tag, Tags.VARINT).uint32() / 8.0;
        case ReportField.WANTED -> wanted = in.as(tag, Tags.VARINT).uint32() / 8.0;
        case ReportField.FOLLOWED -> in.repeated(tag, differences);
        case ReportField.SAME_FOLLOWED -> isSameFollowed = in.as(tag, Tags.VARINT).varint64() != 0;
        case ReportField.DRIVEN, ReportField.SPAWNS, ReportField.EXACT ->
            readMessage(from, in, tag);
        default -> in.skip(tag);
      }
    }
    if (rate < 1 || rate > StepClock.MAX_RATE) {
      throw new MalformedException("a simulation cannot have " + rate + " steps a second");
    }
    if (!isSameFollowed) {
      followed.truncate(0);
      for (int i = 0; i < differences.size(); i++) {
        followed.add(differences.get(i));
      }
      NetIdLists.sum(followed);
    }
    for (int i = 0; i < driven.size(); i++) {
      mergeExact(driven.get(i).isStale ? null : replicaOf(from, driven.get(i).netId));
    }
    for (int i = 0; i < followed.size(); i++) {
      mergeExact(replicaOf(from, followed.get(i)));
    }
  }

  /** Null unless that server has sent the actor, and still does. */
  @Nullable ActorRecord replicaOf(Peer server, int netId) {
    ActorRecord record = actors.present(netId);
    return record != null
            && record.replica != null
            && record.source() == server
            && !record.isDelegated
            && !record.isInTransit()
        ? record
        : null;
  }

  private void readMessage(Peer from, WireReader in, int tag) {
    int outer = in.as(tag, Tags.DELIMITED).enter();
    if (Tags.number(tag) == ReportField.DRIVEN) {
      driven.add(readDriven(in));
    } else if (Tags.number(tag) == ReportField.EXACT) {
      readExact(from, in);
    } else {
      while (in.hasMore()) {
        spawns.add(new Spawn(in.uint32(), in.uint32(), in.varint64()));
      }
    }
    in.leave(outer);
  }

  private static Driven readDriven(WireReader in) {
    long[] values = new long[DrivenField.STALE + 1];
    while (in.hasMore()) {
      int tag = in.tag();
      if (Tags.number(tag) < values.length) {
        values[Tags.number(tag)] = in.as(tag, Tags.VARINT).varint64();
      } else {
        in.skip(tag);
      }
    }
    return new Driven(
        (int) values[DrivenField.NET_ID],
        (int) values[DrivenField.EPOCH],
        values[DrivenField.LAST_INPUT],
        values[DrivenField.STEP],
        values[DrivenField.STALE] != 0);
  }

  private void readExact(Peer from, WireReader in) {
    ActorRecord record = null;
    ClassModel layer = null;
    int place = -1;
    while (in.hasMore()) {
      int tag = in.tag();
      switch (Tags.number(tag)) {
        case ExactField.NET_ID -> record = replicaOf(from, in.as(tag, Tags.VARINT).uint32());
        case ExactField.LAYER -> layer = env.schema.byNumber(in.as(tag, Tags.VARINT).uint32());
        default -> {
          place = tag == Tags.of(ExactField.STATE, Tags.DELIMITED) ? in.position() : place;
          in.skip(tag);
        }
      }
    }
    if (record != null && layer != null && place >= 0 && record.model().hasLayer(layer)) {
      int layers = record.model().views.length;
      in.seek(place);
      record.relations().getOrCreate(EXACT, () -> new byte[layers][])[layer.depth] =
          in.bytes(Integer.MAX_VALUE);
      actors.queue(record, Objects.requireNonNull(record.replica));
    }
  }

  /** Any frame that changes a replica may have brought its rounded values again. */
  private void mergeExact(@Nullable ActorRecord top) {
    for (ActorRecord record : top == null ? List.<ActorRecord>of() : top.family()) {
      byte[][] layers = record.get(EXACT);
      Replica replica = record.replica;
      for (int depth = 0;
          layers != null && replica != null && replica.queued && depth < layers.length;
          depth++) {
        if (layers[depth] != null) {
          actors.readsPrivateChannel = replica.owned;
          state.wrap(layers[depth], 0, layers[depth].length);
          ProtobufRows.read(state, record.table.layers[depth], record.row, env.context);
        }
      }
    }
  }
}
