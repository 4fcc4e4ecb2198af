package dev.statecast.internal.save;

import dev.statecast.internal.authority.FirstValues;
import dev.statecast.internal.identity.NamedReferences;
import dev.statecast.internal.identity.Renumbering;
import dev.statecast.internal.save.ForeignHandles.Foreign;
import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Factories;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.MapValue;
import dev.statecast.internal.value.ObjectHandles;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The {@link FirstValues} of one load, which wait until its actors have their NetIds. */
final class LoadedFirstValues {
  /**
   * @param isSet false if the saved value does not fit today's type
   * @param hasGap whether it lacks something for which an initializer has a value
   */
  private record Value(
      int index, Slot slot, boolean isSet, long bits, @Nullable Object object, boolean hasGap) {}

  private final SkipReport skipped;
  private final IntFunction<Object> actorAt;
  private final List<Value> values = new ArrayList<>();

  LoadedFirstValues(SkipReport skipped, IntFunction<Object> actorAt) {
    this.skipped = skipped;
    this.actorAt = actorAt;
  }

  /** Takes the value out of a slot's row, which may have none. */
  void add(int index, Slot slot) {
    boolean isSet = slot.rows.stamp(0, slot.field) != 0;
    long bits = slot.hasBits ? slot.rows.bits(0, slot.field) : 0;
    Object object = slot.hasBits ? null : slot.rows.object(0, slot.field);
    values.add(new Value(index, slot, isSet, bits, object, hasGap(slot.rows, 0, slot.field)));
    slot.clear();
  }

  /** The function gives the NetId for each of the load's handles, or 0. */
  void install(
      Actors actors,
      Factories factories,
      FirstValues into,
      NamedReferences references,
      ToIntFunction<Handle> netIds) {
    for (Value value : values) {
      Slot slot = value.slot;
      ActorRecord record = actors.require(actorAt.apply(value.index));
      Rows completed = value.hasGap ? completed(value, factories.prototype(record.model())) : null;
      if (completed == null && slot.holdsReferences) {
        references.writeFirst(slot.property.of(record), rowOf(value), netIds);
      } else {
        into.write(slot.property.of(record), completed != null ? completed : rowOf(value));
      }
      slot.clear();
    }
  }

  /** Passes a value through a spare actor, whose initializers fill it in; null if that fails. */
  private @Nullable Rows completed(Value value, @Nullable Object spare) {
    Slot slot = value.slot;
    Field field = slot.field;
    if (Renumbering.refersTo(rowOf(value), field, Foreign::isNumber, slot.context)) {
      return null;
    }
    try {

      if (spare == null) {
        return null;
      } else if (value.isSet) {
        slot.writeRow(spare);
      }
      Rows rows = new Rows(slot.rows.layout, 1);
      Context byObject = slot.context.fork(new ObjectHandles());
      slot.property.layer().layer.read(spare, field.index, RowCursor.of(rows, byObject));
      return rows;
    } catch (RuntimeException e) {
      skipped.note("what the first value of " + field.path + " lacks: " + e);
      return null;
    }
  }

  /** Whether the value, or a struct's field at any depth in it, has not been set. */
  private static boolean hasGap(Rows rows, int row, Field field) {
    Object value = field.words == 0 ? rows.object(row, field) : null;
    if (value instanceof MapValue map) {
      return map.entries().stream().anyMatch(entry -> hasGap(entry, /* isUnion= */ false));
    } else if (value instanceof Rows parts) {
      return hasGap(parts, field.type.kind() == WireType.Kind.UNION);
    }
    return rows.stamp(row, field) == 0;
  }

  private static boolean hasGap(Rows parts, boolean isUnion) {
    for (int row = 0; row < parts.size(); row++) {
      for (Field field : parts.layout.fields) {
        if ((!isUnion || parts.stamp(row, field) != 0) && hasGap(parts, row, field)) {
          return true;
        }
      }
    }
    return false;
  }

  private static Rows rowOf(Value value) {
    Slot slot = value.slot;
    if (slot.hasBits) {
      slot.rows.setBits(0, slot.field, value.bits, slot.context);
    } else {
      slot.rows.setObject(0, slot.field, value.object, slot.context);
    }
    return slot.rows;
  }
}
