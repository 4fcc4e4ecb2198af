package dev.statecast.internal.save;

import static com.google.protobuf.CodedOutputStream.encodeZigZag64;

import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.value.Composite;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.MapEntry;
import dev.statecast.internal.value.MapValue;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.value.Values;
import dev.statecast.internal.wire.WireWriter;
import java.util.List;

/**
 * Writes whole values, with no tags. A save does not share the network's form of a value: that one
 * carries changes, and may differ from release to release.
 */
public final class ValueWriter {
  private final WireWriter out;
  private final int actorCount;

  public ValueWriter(WireWriter out, int actorCount) {
    this.actorCount = actorCount;
    this.out = out;
  }

  /** Writes the value that a slot has just read, and empties it. */
  void write(Slot slot) {
    if (slot.hasBits) {
      writeBits(slot.kind, slot.bits);
    } else {
      write(slot.rows, 0, slot.field);
      slot.clear();
    }
  }

  /** Writes a primitive, or the number of an enum's constant. */
  private void writeBits(WireType.Kind kind, long bits) {
    if (kind == WireType.Kind.FLOAT) {
      out.fixed32((int) bits);
    } else if (kind == WireType.Kind.DOUBLE) {
      out.fixed64(bits);
    } else {
      out.varint64(ValueReader.isUnsigned(kind) ? bits : encodeZigZag64(bits));
    }
  }

  private void write(Rows rows, int row, Field field) {
    WireType.Kind kind = field.type.kind();
    if (field.words > 0) {
      writeBits(kind, rows.bits(row, field));
      return;
    }
    Object value = rows.object(row, field);
    if (value == null) {
      out.varint(0);
    } else if (value instanceof ForeignHandles.Foreign foreign) {
      out.varint(actorCount + 1);
      out.uuid(foreign.name);
    } else if (kind == WireType.Kind.ACTOR) {
      out.varint(((Handle) value).netId);
    } else {
      out.varint(1 + (value instanceof Composite composite ? composite.kind : 0));
      writePresent(kind, value);
    }
  }

  private void writePresent(WireType.Kind kind, Object value) {
    switch (kind) {
      case STRING -> out.string((String) value);
      case BYTES -> out.bytes((byte[]) value);
      case STRUCT, OPTIONAL -> writeRow((Rows) value, 0);
      case UNION -> {
        Field chosen = ((Rows) value).chosenCase();
        out.varint(chosen.index);
        write((Rows) value, 0, chosen);
      }
      case LIST -> {
        Rows list = (Rows) value;
        out.varint(list.size());
        for (int slot = 0; slot < list.size(); slot++) {
          writeRow(list, slot);
        }
      }
      case SET, MAP -> {
        List<MapEntry> entries = ((MapValue) value).entries();
        out.varint(entries.size());
        entries.forEach(entry -> writeRow(entry, 0));
      }
      default -> writeBits(kind, Values.bitsOf(value));
    }
  }

  public void writeRow(Rows rows, int row) {
    for (Field field : rows.layout.fields) {
      write(rows, row, field);
    }
  }
}
