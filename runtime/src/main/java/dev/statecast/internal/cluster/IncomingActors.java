package dev.statecast.internal.cluster;

import dev.statecast.DespawnReason;
import dev.statecast.internal.authority.AbsentReferences;
import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.authority.Dormancy;
import dev.statecast.internal.authority.Families;
import dev.statecast.internal.channel.ChannelDirectory;
import dev.statecast.internal.cluster.PayloadCodec.Member;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.receive.Replicas;
import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.state.ReferenceTracker;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.ProtobufRows;
import dev.statecast.internal.value.SenderNames;
import dev.statecast.internal.wire.WireReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes this server the authority of a family that has migrated here. Replicas keep their objects.
 */
record IncomingActors(
    Environment env,
    Actors actors,
    Channels channels,
    ReferenceTracker targets,
    Dormancy dormancy,
    AbsentReferences absentReferences,
    Authority authority,
    Replicas replicas,
    ChannelDirectory directory,
    ReplicaTakeover takeover) {
  /** Returns the family, each parent before its children, with no owner yet. */
  List<ActorRecord> install(PayloadCodec.Family read) {
    Map<Member, ActorRecord> family = new LinkedHashMap<>();
    read.members().forEach(member -> family.put(member, add(member)));
    family.forEach((member, it) -> Families.link(it, actors.record(member.parent), member.heldAs));
    // A set asks its actors for their hash codes, so such collections are written last.
    family.forEach((member, record) -> write(member, record, /* hashed= */ false, read.context()));
    family.forEach((member, record) -> write(member, record, /* hashed= */ true, read.context()));
    for (Map.Entry<Member, ActorRecord> each : family.entrySet()) {
      for (ActorProperty property : ActorProperty.references(each.getValue())) {
        absentReferences.keep(property, each.getKey().valueOf(property));
      }
    }
    targets.tellHolders();
    absentReferences.settle();
    List<ActorRecord> records = List.copyOf(family.values());
    read.channels()
        .forEach(name -> channels.add(records.get(0), directory.findOrCreate(name).state));
    read.grid().add(records.get(0), read.column(), read.row());
    return records;
  }

  private ActorRecord add(Member member) {
    ActorRecord here = actors.present(member.netId);
    ActorRecord record =
        member.newActor == null
            ? takeOver(Objects.requireNonNull(here))
            : replace(here, member, member.newActor);
    record.stage = ActorRecord.Stage.LIVE;
    record.relations().set(MigrationState.KEY, member.migration);
    record.relations().isTransient = member.isTransient;
    record.dormant = member.isDormant;
    for (LayerView view : record.model().views) {
      LayerTable table = record.layer(view.layer);
      table.stampUnset(record.row);
      if (view.frozenFields.length > 0) {
        WireReader first = WireReader.of(member.firstValues.get(view.layer.depth));
        env.context.names = SenderNames.NUMBERS;
        ProtobufRows.read(first, table.initial(), record.row, env.context);
      }
    }
    dormancy.markAwake(record);
    if (record.model().freezes) {
      targets.track(record);
    }
    return record;
  }

  /** Keeps a replica's object, and gives it fresh rows. */
  private ActorRecord takeOver(ActorRecord record) {
    Objects.requireNonNull(record.replica).upstream.replicaCount--;
    actors.queueIfSteady(record);
    record.replica = null;
    takeover.arrived(record);
    targets.untrack(record);
    Families.link(record, null, null);
    List.copyOf(record.children()).forEach(child -> Families.link(child, null, null));
    record.table.remove(record);
    record.table.add(record);
    return record;
  }

  private ActorRecord replace(@Nullable ActorRecord replica, Member member, Object actor) {
    if (replica != null) {
      replicas.depart(replica, DespawnReason.DESTROYED);
      // At once, or the next frame would take the new actor for the one that has gone.
      replicas.leaving.remove(replica);
      authority.discard(replica);
    }
    ActorRecord record = new ActorRecord(member.netId, actors.table(member.model));
    actors.add(record);
    actors.attach(record, actor);
    targets.setActor(record.netId, actor);
    return record;
  }

  private void write(Member member, ActorRecord record, boolean hashed, Context context) {
    for (ActorProperty property : ActorProperty.of(record, view -> view.layer.layout.fields)) {
      try {
        if (property.layer().hashesReference(property.field()) == hashed) {
          property.write(member.valueOf(property), context);
        }
      } catch (Throwable thrown) {
        env.failures.add("cannot write " + property, thrown);
      }
    }
  }
}
