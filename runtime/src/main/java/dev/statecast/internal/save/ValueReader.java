package dev.statecast.internal.save;

import static com.google.protobuf.CodedInputStream.decodeZigZag64;

import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.shape.CollectionKinds;
import dev.statecast.internal.value.Composite;
import dev.statecast.internal.value.CompositeCodec;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.ListValue;
import dev.statecast.internal.value.MapEntry;
import dev.statecast.internal.value.MapValue;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.value.Values;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import org.jspecify.annotations.Nullable;

/** Reads what {@link ValueWriter} wrote. Bad bytes are a {@link MalformedException}. */
public final class ValueReader {
  private final WireReader in;
  private final Context context;
  private final int actorCount;
  private final int maxReference;
  private final ForeignHandles foreign = new ForeignHandles();

  /**
   * @param actorCount the highest number of an actor, unsigned
   */
  public ValueReader(WireReader in, Context context, int actorCount, boolean hasForeign) {
    this.in = in;
    this.context = context;
    this.actorCount = actorCount;
    maxReference = hasForeign ? actorCount + 1 : actorCount;
  }

  static boolean isUnsigned(WireType.Kind kind) {
    return kind == WireType.Kind.BOOL || kind == WireType.Kind.CHAR || kind == WireType.Kind.ENUM;
  }

  /** Reads a primitive, or the number of an enum's constant. */
  long readBits(Field field, WireType.Kind kind) {
    if (kind == WireType.Kind.FLOAT) {
      return in.fixed32();
    } else if (kind == WireType.Kind.DOUBLE) {
      return in.fixed64();
    }
    long raw = in.varint64();
    long bits = isUnsigned(kind) ? raw : decodeZigZag64(raw);
    if (!field.codec.fits(bits)) {
      throw new MalformedException(field.path + " cannot be " + bits + ", as it is " + field.type);
    }
    return bits;
  }

  public void read(Rows rows, int row, Field field) {
    WireType.Kind kind = field.type.kind();
    if (field.words > 0) {
      rows.setBits(row, field, readBits(field, kind), context);
    } else if (kind == WireType.Kind.ACTOR) {
      rows.setObject(row, field, readReference(field), context);
    } else {
      boolean isCollection =
          kind == WireType.Kind.LIST || kind == WireType.Kind.SET || kind == WireType.Kind.MAP;
      int mark = readUpTo(isCollection ? 1 + CollectionKinds.MAX : 1, field, "presence mark");
      Object value = mark == 0 ? null : readPresent(field, kind);
      if (value instanceof Composite composite) {
        composite.kind = (byte) (mark - 1);
      }
      rows.setObject(row, field, value, context);
    }
  }

  private @Nullable Handle readReference(Field field) {
    int number = readUpTo(maxReference, field, "actor number");
    if (Integer.compareUnsigned(number, actorCount) > 0) {
      return foreign.of(in.uuid());
    }
    return number == 0 ? null : new Handle(number, null);
  }

  private Object readPresent(Field field, WireType.Kind kind) {
    if (kind == WireType.Kind.STRING || kind == WireType.Kind.BYTES) {
      return readText(field, kind);
    } else if (kind.isPrimitive()) {
      return Values.box(kind, readBits(field, kind));
    } else if (!context.descend()) {
      throw pastLimit(field, context.nestingLimit());
    }
    Composite value = ((CompositeCodec<?>) field.codec).create(context);
    switch (kind) {
      case LIST -> readList((ListValue) value, field);
      case SET, MAP -> readMap((MapValue) value, field);
      case UNION -> readUnion((Rows) value, field);
      default -> {
        for (Field each : ((Rows) value).layout.fields) {
          read((Rows) value, 0, each);
        }
      }
    }
    context.ascend();
    return value;
  }

  private Object readText(Field field, WireType.Kind kind) {
    int start = in.position();
    int limit = context.limits.maxStringBytes();
    if (in.varint() > limit) {
      throw pastLimit(field, context.stringLimit());
    }
    in.seek(start);
    return kind == WireType.Kind.STRING ? in.string(limit) : in.bytes(limit);
  }

  private void readUnion(Rows union, Field field) {
    Field[] cases = union.layout.fields;
    Field chosen = cases[readUpTo(cases.length - 1, field, "case")];
    read(union, 0, chosen);
    if (chosen.words > 0 || union.object(0, chosen) == null) {
      throw new MalformedException(field.path + " has a case without a value");
    }
  }

  private void readList(ListValue list, Field field) {
    int size = readSize(field);
    for (int slot = 0; slot < size; slot++) {
      // It grows as its elements come, whatever size it claims.
      list.beginWhole(slot + 1, context);
      read(list, slot, list.element);
    }
  }

  private void readMap(MapValue map, Field field) {
    map.begin();
    for (int left = readSize(field); left > 0; left--) {
      read(map.probe(), 0, map.probe().key());
      MapEntry entry = map.put(context);
      if (entry == null) {
        throw new MalformedException(field.path + " has one key twice");
      }
      Field value = entry.value();
      if (value != null) {
        read(entry, 0, value);
      }
    }
    map.endCapture(true, context);
  }

  private int readSize(Field field) {
    int size = in.varint();
    if (size < 0 || size > context.limits.maxCollectionSize()) {
      throw pastLimit(field, context.collectionLimit());
    }
    return size;
  }

  private int readUpTo(int max, Field field, String what) {
    int number = in.varint();
    if (Integer.compareUnsigned(number, max) > 0) {
      throw new MalformedException(
          field.path + " has the wrong " + what + " " + Integer.toUnsignedString(number));
    }
    return number;
  }

  private static MalformedException pastLimit(Field field, String limit) {
    return new MalformedException(field.path + " is past " + limit);
  }
}
