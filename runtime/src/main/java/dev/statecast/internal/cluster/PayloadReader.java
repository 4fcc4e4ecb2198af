package dev.statecast.internal.cluster;

import dev.statecast.DespawnReason;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.authority.AbsentReferences;
import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.authority.Dormancy;
import dev.statecast.internal.authority.Families;
import dev.statecast.internal.call.Call;
import dev.statecast.internal.channel.ChannelDirectory;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.grid.Cell;
import dev.statecast.internal.grid.CellGrid;
import dev.statecast.internal.grid.Grids;
import dev.statecast.internal.identity.NetIdHandles;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.receive.Replicas;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.Factories;
import dev.statecast.internal.state.LayerTable;
import dev.statecast.internal.state.ReferenceTracker;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.ProtobufRows;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.value.SenderNames;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Makes this server the authority of the actors in a parcel. A replica that is here is kept. */
final class PayloadReader {
  /** One actor, read but not yet in the world. */
  private static final class Member {
    final int netId;
    final ClassModel model;
    final MigrationState migration = new MigrationState();
    final List<Rows> values = new ArrayList<>();
    final List<byte[]> firstValues = new ArrayList<>();
    int parent;
    @Nullable Condition heldAs;
    boolean isTransient;
    boolean dormant;
    @Nullable Object made;

    Member(int netId, ClassModel model) {
      this.netId = netId;
      this.model = model;
    }
  }

  private final Environment env;
  private final Actors actors;
  private final Channels channels;
  private final ReferenceTracker targets;
  private final Factories factories;
  private final Dormancy dormancy;
  private final AbsentReferences absentReferences;
  private final Authority authority;
  private final Replicas replicas;
  private final ChannelDirectory directory;
  private final Grids grids;
  private final ReplicaTakeover takeover;

  PayloadReader(
      Environment env,
      Actors actors,
      Channels channels,
      ReferenceTracker targets,
      Factories factories,
      Dormancy dormancy,
      AbsentReferences absentReferences,
      Authority authority,
      Replicas replicas,
      ChannelDirectory directory,
      Grids grids,
      ReplicaTakeover takeover) {
    this.env = env;
    this.actors = actors;
    this.channels = channels;
    this.targets = targets;
    this.factories = factories;
    this.dormancy = dormancy;
    this.absentReferences = absentReferences;
    this.authority = authority;
    this.replicas = replicas;
    this.directory = directory;
    this.grids = grids;
    this.takeover = takeover;
  }

  /** Reads a payload and makes its objects, or throws and leaves the world's actors alone. */
  IncomingFamily read(MigrationPayload payload) {
    return new IncomingFamily(payload);
  }

  /** A family that has been read, and is not in the world yet. */
  final class IncomingFamily {
    final UUID owner;
    private final Context context;
    private final CellGrid grid;
    private final int column;
    private final int row;
    private final List<String> channelNames = new ArrayList<>();
    private final List<Member> members = new ArrayList<>();

    private IncomingFamily(MigrationPayload payload) {
      context = new Context(new NetIdHandles(actors), env.limits);
      WireReader in = WireReader.of(payload.content());
      owner = in.uuid();
      String gridName = in.string(Call.MAX_TEXT_BYTES);
      grid = grids.findOrCreate(gridName, Double.longBitsToDouble(in.fixed64()));
      column = in.fixed32();
      row = in.fixed32();
      int outer = in.enter();
      while (in.hasMore()) {
        channelNames.add(in.string(Call.MAX_TEXT_BYTES));
      }
      in.leave(outer);
      payload.netIds().forEach(netId -> members.add(readMember(netId, in)));
      try {
        members.forEach(this::make);
      } catch (Throwable thrown) {
        for (Member member : members) {
          if (member.made != null) {
            factories.free(member.model, member.made);
          }
        }
        throw thrown;
      }
    }

    /** Returns the family, each parent before its children, with no owner yet. */
    List<ActorRecord> install() {
      List<ActorRecord> family = new ArrayList<>();
      members.forEach(member -> family.add(install(member)));
      for (int i = 0; i < family.size(); i++) {
        Member member = members.get(i);
        Families.link(family.get(i), actors.record(member.parent), member.heldAs);
      }
      // A set asks its actors for their hash codes, so those collections come last.
      for (boolean hashed : new boolean[] {false, true}) {
        for (int i = 0; i < family.size(); i++) {
          write(family.get(i), members.get(i), hashed);
        }
      }
      for (int i = 0; i < family.size(); i++) {
        keepAbsentReferences(family.get(i), members.get(i));
      }
      targets.tellHolders();
      absentReferences.settle();
      ActorRecord root = family.get(0);
      channelNames.forEach(name -> channels.add(root, directory.findOrCreate(name).state));
      Cell cell = grid.cell(column, row);
      channels.add(root, cell.channel);
      grid.announce(root, cell);
      return family;
    }

    private Member readMember(int netId, WireReader in) {
      ClassModel model = env.schema.byNumber(in.varint());
      if (model == null) {
        throw new MalformedException("a parcel holds a class that is not in the schema");
      }
      Member member = new Member(netId, model);
      member.parent = in.varint();
      int heldAs = in.varint();
      member.heldAs = heldAs == 0 ? null : PayloadWriter.CONDITIONS.get(heldAs - 1);
      member.isTransient = in.varint() != 0;
      member.dormant = in.varint() != 0;
      member.migration.trail =
          MigrationState.Hop.readAll(WireReader.of(in.bytes(Integer.MAX_VALUE)));
      for (int count = in.varint(); count > 0; count--) {
        member.migration.lastCalls.put(in.uuid(), in.varint64());
      }
      for (LayerView view : model.views) {
        Rows values = new Rows(view.layer.layout, 1);
        int outer = in.enter();
        ProtobufRows.read(in, values, 0, context);
        in.leave(outer);
        member.values.add(values);
        member.firstValues.add(in.bytes(Integer.MAX_VALUE));
      }
      return member;
    }

    private void make(Member member) {
      ActorRecord here = present(member.netId);
      if (here != null && !here.isFromPartner()) {
        throw new IllegalStateException(here + " is here already");
      } else if (here == null || here.model() != member.model || here.actor == null) {
        member.made = factories.create(member.model);
      }
    }

    private ActorRecord install(Member member) {

      ActorRecord record = present(member.netId);
      if (record != null && member.made == null) {
        takeOver(record);
      } else {
        if (record != null) {
          replicas.depart(record, DespawnReason.DESTROYED);
          // Now, or the next frame would take the new actor for the one that has gone.
          replicas.leaving.remove(record);
          authority.discard(record);
        }
        record = new ActorRecord(member.netId, actors.table(member.model));
        actors.attach(record, Objects.requireNonNull(member.made));
        actors.add(record);
        targets.setActor(record.netId, record.actor);
      }
      record.stage = ActorRecord.Stage.LIVE;
      record.relations().set(MigrationState.KEY, member.migration);
      record.relations().isTransient = member.isTransient;
      record.dormant = member.dormant;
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

    /** Keeps a replica's object, and gives it rows that hold nothing of its past. */
    private void takeOver(ActorRecord record) {
      Objects.requireNonNull(record.replica).upstream.replicaCount--;
      actors.queueIfSteady(record);
      record.replica = null;
      takeover.arrived(record);
      targets.untrack(record);
      Families.link(record, null, null);
      List.copyOf(record.children()).forEach(child -> Families.link(child, null, null));
      record.table.remove(record);
      record.table.add(record);
    }

    private void write(ActorRecord record, Member member, boolean hashed) {
      for (LayerView view : record.model().views) {
        RowCursor from = RowCursor.of(member.values.get(view.layer.depth), context);
        for (Field field : view.layer.layout.fields) {
          try {
            if (view.layer.hashesReference(field) == hashed) {
              from.writeTo(record.actor(), view.layer.layer, field.index);
            }
          } catch (Throwable thrown) {
            env.failures.add("cannot write " + field.path + " of " + record, thrown);
          }
        }
      }
    }

    private void keepAbsentReferences(ActorRecord record, Member member) {
      for (ActorProperty property : ActorProperty.references(record)) {
        absentReferences.keep(property, property.in(member.values.get(property.layer().depth)));
      }
    }

    private @Nullable ActorRecord present(int netId) {
      ActorRecord record = actors.record(netId);
      return record != null && record.isPresent() ? record : null;
    }
  }
}
