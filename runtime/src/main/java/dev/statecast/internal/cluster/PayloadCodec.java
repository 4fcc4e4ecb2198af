package dev.statecast.internal.cluster;

import dev.statecast.NetId;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.authority.AbsentReferences;
import dev.statecast.internal.call.Call;
import dev.statecast.internal.channel.NamedChannel;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.grid.Cell;
import dev.statecast.internal.grid.CellGrid;
import dev.statecast.internal.grid.Grids;
import dev.statecast.internal.identity.NetIdHandles;
import dev.statecast.internal.identity.OtherServer;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ChannelSlot;
import dev.statecast.internal.state.Factories;
import dev.statecast.internal.state.Unmade;
import dev.statecast.internal.value.AbsentMerge;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.ProtobufRows;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The bytes of a migrating family: its owner, its cell and channels, and every property. */
record PayloadCodec(
    Environment env, Actors actors, Factories factories, AbsentReferences absent, Grids grids) {
  /** A family that has been read, and is not in the world yet. */
  record Family(
      UUID owner,
      CellGrid grid,
      int column,
      int row,
      List<String> channels,
      List<Member> members,
      Context context) {}

  /** One of its actors. The two lists have an element for each layer. */
  static final class Member implements Unmade {
    final int netId;
    final ClassModel model;
    final MigrationState migration = new MigrationState();
    final List<Rows> values = new ArrayList<>();
    final List<byte[]> firstValues = new ArrayList<>();
    int parent;
    @Nullable Condition heldAs;
    boolean isTransient;
    boolean isDormant;

    /** Null if the object of a replica that is here can be kept. */
    @Nullable Object newActor;

    private final Map<Integer, Member> family;
    private final Context context;

    Member(int netId, ClassModel model, Map<Integer, Member> family, Context context) {
      this.netId = netId;
      this.model = model;
      this.family = family;
      this.context = context;
    }

    @Override
    public ClassModel model() {
      return model;
    }

    @Override
    public int netId() {
      return netId;
    }

    @Override
    public @Nullable Object actor() {
      return newActor;
    }

    @Override
    public @Nullable Unmade parent() {
      return family.get(parent);
    }

    @Override
    public Rows rowsOf(ClassModel layer, Field field) {
      return values.get(layer.depth);
    }

    @Override
    public Context context() {
      return context;
    }

    AbsentMerge.Cell valueOf(ActorProperty property) {
      return property.in(values.get(property.layer().depth));
    }
  }

  /** Also finds the members that have been made and are not in the world yet. */
  private record FamilyHandles(Handles world, Map<Integer, Member> members) implements Handles {
    @Override
    public @Nullable Handle ofActor(Object actor) {
      return world.ofActor(actor);
    }

    @Override
    public @Nullable Object resolve(Handle handle) {
      Member member = members.get(handle.netId);
      return member != null && member.newActor != null ? member.newActor : world.resolve(handle);
    }
  }

  /** The family has each parent before its children, and their rows are up to date. */
  byte[] write(List<ActorRecord> family, UUID owner) {
    WireWriter out = new WireWriter();
    Cell cell = Objects.requireNonNull(Cell.of(family.get(0)));
    out.uuid(owner);
    out.string(cell.grid().name());
    out.fixed64(Double.doubleToRawLongBits(cell.grid().cellSize()));
    out.fixed32(cell.column());
    out.fixed32(cell.row());
    int names = out.begin();
    for (ChannelSlot slot = family.get(0).slots; slot != null; slot = slot.next) {
      if (slot.channel.origin instanceof NamedChannel channel) {
        out.string(channel.name());
      }
    }
    out.end(names);
    Context context = env.context.forkWithSecrets(new NetIdHandles(actors));
    family.forEach(record -> writeMember(out, record, context));
    if (out.size() > env.limits.maxQueuedCallBytes() / 2) {
      throw new IllegalArgumentException(
          "its " + out.size() + " bytes are over half of Limits.maxQueuedCallBytes");
    }
    return out.toByteArray();
  }

  /** Reads a payload and makes its objects, or throws and leaves the world's actors alone. */
  Family read(MigrationPayload payload) {
    WireReader in = WireReader.of(payload.content());
    Family family =
        new Family(
            in.uuid(),
            grids.findOrCreate(
                in.string(Call.MAX_TEXT_BYTES), Double.longBitsToDouble(in.fixed64())),
            in.fixed32(),
            in.fixed32(),
            OtherServer.readEach(
                WireReader.of(in.bytes(Integer.MAX_VALUE)),
                name -> name.string(Call.MAX_TEXT_BYTES)),
            new ArrayList<>(),
            env.context.fork(new NetIdHandles(actors)));
    Map<Integer, Member> byNetId = new HashMap<>();
    family.context.handles = new FamilyHandles(new NetIdHandles(actors), byNetId);
    payload
        .netIds()
        .forEach(netId -> family.members.add(readMember(in, netId, byNetId, family.context)));
    family.members.forEach(member -> byNetId.put(member.netId, member));
    try {
      factories.inOrder(family.members, byNetId::get).forEach(this::makeActor);
      // An argument may lack an actor that was made later, or hash one that had no values yet.
      family.context.rebuilds = true;
    } catch (Throwable thrown) {
      for (Member member : family.members) {
        if (member.newActor != null) {
          factories.free(member.model, member.newActor);
        }
      }
      throw thrown;
    } finally {
      factories.undoSideEffects();
    }
    return family;
  }

  private void writeMember(WireWriter out, ActorRecord record, Context context) {
    out.varint(record.model().number);
    out.varint(record.parent() == null ? NetId.NONE : record.parent().netId);
    out.varint(ClusterNumbers.numberOf(record.heldAs()));
    out.varint(record.isTransient() ? 1 : 0);
    out.varint(record.dormant ? 1 : 0);
    MigrationState migration = MigrationState.of(record);
    out.bytes(MigrationState.Hop.writeAll(migration.trail));
    out.varint(migration.lastCalls.size());
    for (Map.Entry<UUID, Long> last : migration.lastCalls.entrySet()) {
      out.uuid(last.getKey());
      out.varint64(last.getValue());
    }
    for (LayerView view : record.model().views) {
      // From the object, since the tables lack the properties that are never sent.
      Rows values = new Rows(view.layer.layout, 1);
      for (Field field : values.layout.fields) {
        absent.read(new ActorProperty(record, view.layer, field), values, context);
      }
      int start = out.begin();
      ProtobufRows.write(out, values, 0, values.layout.fields, 0);
      out.end(start);
      start = out.begin();
      if (view.frozenFields.length > 0) {
        Rows first = record.layer(view.layer).initial();
        ProtobufRows.write(out, first, record.row, view.frozenFields, 0);
      }
      out.end(start);
    }
  }

  private Member readMember(
      WireReader in, int netId, Map<Integer, Member> family, Context context) {
    ClassModel model = env.schema.byNumber(in.varint());
    if (model == null) {
      throw new MalformedException("a parcel holds a class that is not in the schema");
    }
    Member member = new Member(netId, model, family, context);
    member.parent = in.varint();
    member.heldAs = ClusterNumbers.conditionOf(in.varint());
    member.isTransient = in.varint() != 0;
    member.isDormant = in.varint() != 0;
    member.migration.trail = MigrationState.Hop.readAll(in.bytes(Integer.MAX_VALUE));
    for (int left = in.varint(); left > 0; left--) {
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

  private void makeActor(Member member) {
    ActorRecord here = actors.present(member.netId);
    if (here != null && !here.isFromPartner()) {
      throw new IllegalStateException(here + " is here already");
    } else if (here == null || here.model() != member.model || here.actor == null) {
      member.newActor = factories.create(member);
    }
  }
}
