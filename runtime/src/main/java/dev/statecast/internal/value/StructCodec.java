package dev.statecast.internal.value;

import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.function.Supplier;

/** A record, a struct class or an optional value: one row. */
class StructCodec extends CompositeCodec<Rows> {
  StructCodec(Supplier<Layout> layout) {
    super(layout);
  }

  @Override
  public Rows create(Context context) {
    return new Rows(layout(), 1);
  }

  @Override
  long emptySize() {
    return HeapSize.ROWS + HeapSize.ofRow(layout());
  }

  @Override
  void writeContent(WireWriter out, Rows value, int since) {
    ProtobufRows.write(out, value, 0, value.layout.fields, since);
  }

  @Override
  boolean readContent(WireReader in, Rows value, Field field, Context context) {
    ProtobufRows.read(in, value, 0, context);
    return true;
  }

  /** For each 64 fields, a mask of those that changed and then their values. */
  @Override
  void packContent(WireWriter out, Rows value, int since) {
    Field[] fields = value.layout.fields;
    for (int first = 0; first < fields.length; first += Long.SIZE) {
      long changed = value.changedAfter(0, fields, first, since);
      out.varint64(changed);
      for (long rest = changed; rest != 0; rest &= rest - 1) {
        Field field = fields[first + Long.numberOfTrailingZeros(rest)];
        boolean isNull = value.isAbsent(0, field);
        if (field.isNullable) {
          out.oneByte(isNull ? 0 : 1);
        }
        if (!isNull) {
          field.codec.pack(out, value, 0, field, since);
        }
      }
    }
  }

  @Override
  boolean unpackContent(WireReader in, Rows value, Field holder, Context context) {
    for (int first = 0; first < value.layout.fields.length; first += Long.SIZE) {
      for (long rest = in.varint64(); rest != 0; rest &= rest - 1) {
        Field field = value.layout.require(first + Long.numberOfTrailingZeros(rest));
        if (field.isNullable && in.oneByte() == 0) {
          value.setZero(0, field, context);
        } else {
          field.codec.unpack(in, value, 0, field, context);
        }
      }
    }
    return true;
  }
}
