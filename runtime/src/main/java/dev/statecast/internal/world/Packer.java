package dev.statecast.internal.world;

import dev.statecast.NetId;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.ProtobufRows;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.WireWriter;
import java.util.List;
import java.util.UUID;

/**
 * Writes all that a family of actors is: its owner, its channels and cell, and every property, from
 * the objects, since the tables lack what is never sent. {@link Unpacker} reads it.
 */
final class Packer {
  static final List<Condition> CONDITIONS = List.of(Condition.values());

  private final Context context;
  private final AbsentReferences absentReferences;
  private final WireWriter out = new WireWriter();

  private Packer(Engine engine) {
    absentReferences = engine.absentReferences;
    context = new Context(new ParcelHandles(engine.actors), engine.limits);
  }

  /**
   * @param family each parent before its children, all with their rows up to date
   */
  static byte[] pack(Engine engine, List<Entry> family, UUID owner, Cell cell) {
    Packer packer = new Packer(engine);
    packer.writePlace(family.get(0), owner, cell);
    family.forEach(packer::writeMember);
    return packer.out.toByteArray();
  }

  private void writePlace(Entry root, UUID owner, Cell cell) {
    Note.writeKey(out, owner);
    out.string(cell.grid.name());
    out.fixed64(Double.doubleToRawLongBits(cell.grid.cellSize()));
    out.fixed32(cell.column);
    out.fixed32(cell.row);
    int names = out.begin();
    for (Seat seat = root.seats; seat != null; seat = seat.next) {
      if (seat.channel.name != null) {
        out.string(seat.channel.name);
      }
    }
    out.end(names);
  }

  private void writeMember(Entry entry) {
    out.varint(entry.model().number);
    out.varint(entry.parent() == null ? NetId.NONE : entry.parent().netId);
    out.varint(entry.heldAs() == null ? 0 : 1 + CONDITIONS.indexOf(entry.heldAs()));
    out.varint(entry.heldUnsaved() ? 1 : 0);
    out.varint(entry.dormant ? 1 : 0);
    Journey journey = Journey.of(entry);
    out.bytes(Journey.Leg.writeAll(journey.trail));
    out.varint(journey.lastCalls.size());
    journey.lastCalls.forEach(
        (caller, serial) -> {
          Note.writeKey(out, caller);
          out.varint64(serial);
        });
    for (LayerView view : entry.model().views) {
      writeLayer(entry, view);
    }
  }

  private void writeLayer(Entry entry, LayerView view) {
    Field[] fields = view.layer.layout.fields;
    Rows values = new Rows(view.layer.layout, 1);
    for (Field field : fields) {
      absentReferences.read(entry, view.layer, field, values, 0, context);
    }
    int live = out.begin();
    ProtobufRows.write(out, values, 0, fields, 0);
    out.end(live);
    int first = out.begin();
    if (view.frozenFields.length > 0) {
      Rows initial = entry.layer(view.layer).initial();
      ProtobufRows.write(out, initial, entry.row, view.frozenFields, 0);
    }
    out.end(first);
  }
}
