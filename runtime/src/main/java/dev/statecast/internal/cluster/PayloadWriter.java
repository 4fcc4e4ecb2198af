package dev.statecast.internal.cluster;

import dev.statecast.NetId;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.authority.AbsentReferences;
import dev.statecast.internal.channel.NamedChannel;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.grid.Cell;
import dev.statecast.internal.identity.NetIdHandles;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ChannelSlot;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.ProtobufRows;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.WireWriter;
import java.util.List;
import java.util.UUID;

/**
 * Writes all that a family of actors is: its owner, its channels and cell, and every property, from
 * the objects, since the tables lack what is never sent. {@link PayloadReader} reads it.
 */
final class PayloadWriter {
  /** The conditions by their numbers in a payload, from 1. */
  static final List<Condition> CONDITIONS =
      List.of(
          Condition.ALWAYS,
          Condition.OWNER_ONLY,
          Condition.SKIP_OWNER,
          Condition.INITIAL_ONLY,
          Condition.INITIAL_OR_OWNER,
          Condition.SERVER_ONLY);

  private final Environment env;
  private final Actors actors;
  private final AbsentReferences absentReferences;

  PayloadWriter(Environment env, Actors actors, AbsentReferences absentReferences) {
    this.env = env;
    this.actors = actors;
    this.absentReferences = absentReferences;
  }

  /**
   * @param family each parent before its children, all with their rows up to date
   */
  byte[] pack(List<ActorRecord> family, UUID owner, Cell cell) {
    WireWriter out = new WireWriter();
    Context context = new Context(new NetIdHandles(actors), env.limits);
    writePlace(out, family.get(0), owner, cell);
    family.forEach(record -> writeMember(out, record, context));
    return out.toByteArray();
  }

  private static void writePlace(WireWriter out, ActorRecord root, UUID owner, Cell cell) {
    out.uuid(owner);
    out.string(cell.grid.name());
    out.fixed64(Double.doubleToRawLongBits(cell.grid.cellSize()));
    out.fixed32(cell.column);
    out.fixed32(cell.row);
    int names = out.begin();
    for (ChannelSlot slot = root.slots; slot != null; slot = slot.next) {
      if (slot.channel.origin instanceof NamedChannel channel) {
        out.string(channel.name());
      }
    }
    out.end(names);
  }

  private void writeMember(WireWriter out, ActorRecord record, Context context) {
    out.varint(record.model().number);
    out.varint(record.parent() == null ? NetId.NONE : record.parent().netId);
    out.varint(record.heldAs() == null ? 0 : 1 + CONDITIONS.indexOf(record.heldAs()));
    out.varint(record.isTransient() ? 1 : 0);
    out.varint(record.dormant ? 1 : 0);
    MigrationState migration = MigrationState.of(record);
    out.bytes(MigrationState.Hop.writeAll(migration.trail));
    out.varint(migration.lastCalls.size());
    migration.lastCalls.forEach(
        (caller, serial) -> {
          out.uuid(caller);
          out.varint64(serial);
        });
    for (LayerView view : record.model().views) {
      writeLayer(out, record, view, context);
    }
  }

  private void writeLayer(WireWriter out, ActorRecord record, LayerView view, Context context) {
    Field[] fields = view.layer.layout.fields;
    Rows values = new Rows(view.layer.layout, 1);
    for (Field field : fields) {
      absentReferences.read(new ActorProperty(record, view.layer, field), values, context);
    }
    int live = out.begin();
    ProtobufRows.write(out, values, 0, fields, 0);
    out.end(live);
    int first = out.begin();
    if (view.frozenFields.length > 0) {
      Rows initial = record.layer(view.layer).initial();
      ProtobufRows.write(out, initial, record.row, view.frozenFields, 0);
    }
    out.end(first);
  }
}
