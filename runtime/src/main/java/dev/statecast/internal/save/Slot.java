package dev.statecast.internal.save;

import dev.statecast.generated.Fields;
import dev.statecast.generated.FinalField;
import dev.statecast.generated.Layer;
import dev.statecast.generated.Shape;
import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.shape.ConstantShape;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.MapEntry;
import dev.statecast.internal.value.MapValue;
import dev.statecast.internal.value.Rows;
import java.util.Iterator;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/**
 * Holds one property's value on its way into or out of an actor. A primitive or an enum's number is
 * in {@link #bits}, which is faster than a row; anything else is in the only row of {@link #rows}.
 */
final class Slot implements Fields {
  final Property property;
  final Field field;
  final WireType.Kind kind;
  final boolean hasBits;
  final boolean holdsReferences;
  final Rows rows;
  final Context context;
  long bits;

  private final Layer<Object> layer;
  private final int index;
  private final RowCursor cursor;

  Slot(Property property, Rows rows, Context context) {
    this.property = property;
    this.rows = rows;
    this.context = context;
    field = property.field();
    kind = field.type.kind();
    hasBits = field.words > 0;
    holdsReferences = property.layer().holdsReference(field);
    layer = property.layer().layer;
    index = field.index;
    cursor = RowCursor.of(rows, context);
  }

  /** Takes the value from an actor. */
  void read(Object actor) {
    layer.read(actor, index, this);
  }

  /** Gives the value to an actor. */
  void write(Object actor) {
    layer.write(this, index, actor);
  }

  /** Gives an actor the value that is in {@link #rows}, whatever its type. */
  void writeRow(Object actor) {
    cursor.writeTo(actor, layer, index);
    if (!hasBits && rows.object(0, field) instanceof MapValue saved && isResorted(saved)) {
      context.unknown.accept("the order of " + field.path + ": its collection sorts otherwise");
    }
    clear();
  }

  /** Takes the value from an actor into {@link #rows}, whatever its type. */
  void readRow(Object actor) {
    layer.read(actor, index, cursor);
  }

  /** Forgets the value, and the Java objects built from it, which no other actor may share. */
  void clear() {
    rows.unset(0, field);
  }

  @Override
  public boolean has(int unused) {
    return true;
  }

  @Override
  public int getInt(int unused) {
    return (int) bits;
  }

  @Override
  public long getLong(int unused) {
    return bits;
  }

  @Override
  public int getNetId(int at) {
    return cursor.getNetId(at);
  }

  @Override
  public <T> @Nullable T get(int at, Shape<T> shape, @Nullable T current) {
    if (hasBits && shape instanceof ConstantShape<?> constants) {
      @SuppressWarnings("unchecked") // It is a shape of T.
      T constant = (T) constants.constant((int) bits);
      return constant;
    }
    return filledCursor().get(at, shape, current);
  }

  @Override
  public <T> void update(
      int at, Shape<T> shape, @Nullable T current, Object owner, FinalField place) {
    filledCursor().update(at, shape, current, owner, place);
  }

  @Override
  public <T> void replace(
      int at, Shape<T> shape, @Nullable T current, Object owner, FinalField place) {
    filledCursor().replace(at, shape, current, owner, place);
  }

  @Override
  public void setLong(int unused, long value) {
    bits = value;
  }

  @Override
  public void setFloat(int unused, float value) {
    bits = Float.floatToRawIntBits(value);
  }

  @Override
  public void setDouble(int unused, double value) {
    bits = Double.doubleToRawLongBits(value);
  }

  @Override
  public void setNetId(int at, int netId) {
    cursor.setNetId(at, netId);
  }

  @Override
  public <T> void set(int at, Shape<T> shape, @Nullable T value) {
    if (hasBits && shape instanceof ConstantShape<?> constants) {
      bits = constants.requireNumber((Enum<?>) value);
      return;
    }
    cursor.set(at, shape, value);
    if (hasBits) {
      bits = rows.bits(0, field);
    }
  }

  /** Whether a sorted set or map has not taken its keys as they were saved. */
  private static boolean isResorted(MapValue saved) {
    Object value = saved.built;
    Object keys = value instanceof SortedMap<?, ?> map ? map.keySet() : value;
    if (!(value instanceof SortedMap || value instanceof SortedSet)
        || !(keys instanceof Set<?> set)) {
      return false;
    }
    Iterator<?> built = set.iterator();
    for (MapEntry entry : saved.entries()) {
      if (!entry.isLeftOut && !(built.hasNext() && Objects.equals(entry.builtKey, built.next()))) {
        return true;
      }
    }
    return false;
  }

  private RowCursor filledCursor() {
    if (hasBits) {
      clear();
      rows.setBits(0, field, bits, context);
    }
    return cursor;
  }
}
