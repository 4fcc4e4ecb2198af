package dev.statecast.internal.world;

import dev.statecast.DespawnReason;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.shape.RowCursor;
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
final class Unpacker {
  /** One actor, read but not yet in the world. */
  private static final class Member {
    final int netId;
    final ClassModel model;
    final Journey journey = new Journey();
    final List<Rows> values = new ArrayList<>();
    final List<byte[]> firstValues = new ArrayList<>();
    int parent;
    @Nullable Condition heldAs;
    boolean heldUnsaved;
    boolean dormant;
    @Nullable Object made;

    Member(int netId, ClassModel model) {
      this.netId = netId;
      this.model = model;
    }
  }

  final UUID owner;

  private final Engine engine;
  private final Context context;
  private final CellGrid grid;
  private final int column;
  private final int row;
  private final List<String> channels = new ArrayList<>();
  private final List<Member> members = new ArrayList<>();

  /** Reads the parcel and makes its objects, or throws and leaves the world's actors alone. */
  Unpacker(Engine engine, Parcel parcel) {
    this.engine = engine;
    context = new Context(new ParcelHandles(engine.actors), engine.limits);
    WireReader in = Note.read(parcel.content());
    owner = Note.readKey(in);
    String gridName = in.string(Note.MAX_TEXT_BYTES);
    grid = engine.directory.grid(gridName, Double.longBitsToDouble(in.fixed64()));
    column = in.fixed32();
    row = in.fixed32();
    int outer = in.enter();
    while (in.hasMore()) {
      channels.add(in.string(Note.MAX_TEXT_BYTES));
    }
    in.leave(outer);
    parcel.netIds().forEach(netId -> members.add(readMember(netId, in)));
    try {
      members.forEach(this::make);
    } catch (Throwable thrown) {
      for (Member member : members) {
        if (member.made != null) {
          engine.factories.free(member.model, member.made);
        }
      }
      throw thrown;
    }
  }

  /** Returns the family, each parent before its children, with no owner yet. */
  List<Entry> install() {
    List<Entry> family = new ArrayList<>();
    members.forEach(member -> family.add(install(member)));
    for (int i = 0; i < family.size(); i++) {
      Member member = members.get(i);
      Families.link(family.get(i), engine.actors.entry(member.parent), member.heldAs);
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
    engine.targets.tellHolders();
    engine.absentReferences.settle();
    Entry root = family.get(0);
    channels.forEach(name -> engine.channels.add(root, engine.directory.findOrCreate(name).fanout));
    Cell cell = grid.cell(column, row);
    engine.channels.add(root, cell.channel);
    Objects.requireNonNull(engine.cluster).borders.entered(root, cell);
    return family;
  }

  private Member readMember(int netId, WireReader in) {
    ClassModel model = engine.schema.byNumber(in.varint());
    if (model == null) {
      throw new MalformedException("a parcel holds a class that is not in the schema");
    }
    Member member = new Member(netId, model);
    member.parent = in.varint();
    int heldAs = in.varint();
    member.heldAs = heldAs == 0 ? null : Packer.CONDITIONS.get(heldAs - 1);
    member.heldUnsaved = in.varint() != 0;
    member.dormant = in.varint() != 0;
    member.journey.trail = Journey.Leg.readAll(Note.read(in.bytes(Integer.MAX_VALUE)));
    for (int count = in.varint(); count > 0; count--) {
      member.journey.lastCalls.put(Note.readKey(in), in.varint64());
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
    Entry here = present(member.netId);
    if (here != null && !here.isFromSibling()) {
      throw new IllegalStateException(here + " is here already");
    } else if (here == null || here.model() != member.model || here.actor == null) {
      member.made = engine.factories.create(member.model);
    }
  }

  private Entry install(Member member) {
    Actors actors = engine.actors;
    Entry entry = present(member.netId);
    if (entry != null && member.made == null) {
      takeOver(entry);
    } else {
      if (entry != null) {
        engine.replicas.depart(entry, DespawnReason.DESTROYED);
        // Now, or the next frame would take the new actor for the one that has gone.
        engine.replicas.leaving.remove(entry);
        engine.authority.discard(entry);
      }
      entry = new Entry(member.netId, actors.table(member.model));
      actors.attach(entry, Objects.requireNonNull(member.made));
      actors.add(entry);
      engine.targets.setActor(entry.netId, entry.actor);
    }
    entry.stage = Entry.Stage.LIVE;
    entry.ties().journey = member.journey;
    entry.ties().heldUnsaved = member.heldUnsaved;
    entry.dormant = member.dormant;
    for (LayerView view : entry.model().views) {
      LayerTable table = entry.layer(view.layer);
      table.stampUnset(entry.row);
      if (view.frozenFields.length > 0) {
        WireReader first = Note.read(member.firstValues.get(view.layer.depth));
        engine.context.names = SenderNames.NUMBERS;
        ProtobufRows.read(first, table.initial(), entry.row, engine.context);
      }
    }
    engine.dormancy.rouse(entry);
    if (entry.model().freezes) {
      engine.targets.track(entry);
    }
    return entry;
  }

  /** Keeps a replica's object, and gives it rows that hold nothing of its past. */
  private void takeOver(Entry entry) {
    Objects.requireNonNull(entry.replica).upstream.replicaCount--;
    engine.actors.stir(entry);
    entry.replica = null;
    engine.succession.arrived(entry);
    engine.targets.untrack(entry);
    Families.link(entry, null, null);
    if (entry.children() != null) {
      List.copyOf(entry.children()).forEach(child -> Families.link(child, null, null));
    }
    entry.table.remove(entry);
    entry.table.add(entry);
  }

  private void write(Entry entry, Member member, boolean hashed) {
    for (LayerView view : entry.model().views) {
      RowCursor from = RowCursor.of(member.values.get(view.layer.depth), context);
      for (Field field : view.layer.layout.fields) {
        try {
          if (view.layer.hashesReference(field) == hashed) {
            from.writeTo(entry.actor(), view.layer.layer, field.index);
          }
        } catch (Throwable thrown) {
          engine.failures.add("cannot write " + field.path + " of " + entry, thrown);
        }
      }
    }
  }

  private void keepAbsentReferences(Entry entry, Member member) {
    for (LayerView view : entry.model().views) {
      for (Field field : view.layer.referenceFields) {
        engine.absentReferences.keep(
            entry, view.layer, field, member.values.get(view.layer.depth), 0);
      }
    }
  }

  private @Nullable Entry present(int netId) {
    Entry entry = engine.actors.entry(netId);
    return entry != null && entry.isPresent() ? entry : null;
  }
}
