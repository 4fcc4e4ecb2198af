package dev.statecast.internal.save;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.save.ForeignHandles.Foreign;
import dev.statecast.internal.shape.Cursor;
import dev.statecast.internal.value.Composite;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.ObjectHandles;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.world.Engine;
import dev.statecast.internal.world.Entry;
import dev.statecast.internal.world.FirstValues;
import dev.statecast.internal.world.Renumbering;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The {@link FirstValues} of one load, which wait until its actors have their NetIds. */
final class LoadedFirstValues {
  /**
   * @param isSet false if the saved value does not fit today's type
   * @param mayLack whether it may lack something for which an initializer has a value
   */
  private record Value(
      Object actor,
      Slot slot,
      boolean isSet,
      long bits,
      @Nullable Object object,
      boolean mayLack) {}

  private final Engine engine;
  private final Skipped skipped;
  private final List<Value> values = new ArrayList<>();

  LoadedFirstValues(Engine engine, Skipped skipped) {
    this.engine = engine;
    this.skipped = skipped;
  }

  /**
   * Takes the value out of a slot's row, which may have none.
   *
   * @param isWhole whether it was saved with today's type
   */
  void add(Object actor, Slot slot, boolean isWhole) {
    boolean isSet = slot.rows.stamp(0, slot.field) != 0;
    long bits = slot.hasBits ? slot.rows.bits(0, slot.field) : 0;
    Object object = slot.hasBits ? null : slot.rows.object(0, slot.field);
    boolean mayLack = !isSet || (!isWhole && object instanceof Composite);
    values.add(new Value(actor, slot, isSet, bits, object, mayLack));
    slot.clear();
  }

  /**
   * @param netIds gives the NetId for each of the load's handles, or 0
   */
  void install(ToIntFunction<Handle> netIds) {
    for (Value value : values) {
      Slot slot = value.slot;
      ClassModel layer = slot.property.layer();
      Entry entry = engine.actors.require(value.actor);
      Rows completed = value.mayLack ? completed(value, entry.model()) : null;
      if (completed != null) {
        FirstValues.write(engine, entry, layer, slot.field, completed);
      } else if (slot.holdsReferences) {
        engine.census.references.writeFirst(entry, layer, slot.field, rowOf(value), netIds);
      } else {
        FirstValues.write(engine, entry, layer, slot.field, rowOf(value));
      }
      slot.clear();
    }
  }

  /**
   * Passes a value through a spare actor, whose initializers fill it in. Null if that cannot be.
   */
  private @Nullable Rows completed(Value value, ClassModel model) {
    Slot slot = value.slot;
    Field field = slot.field;
    if (Renumbering.refersTo(rowOf(value), field, Foreign::isNumber, slot.context)) {
      return null;
    }
    try {
      Object spare = model.layer.create();
      if (spare == null) {
        return null;
      } else if (value.isSet) {
        slot.writeRow(spare);
      }
      Rows rows = new Rows(slot.rows.layout, 1);
      Context byObject = new Context(new ObjectHandles(), engine.limits);
      slot.property.layer().layer.read(spare, field.index, Cursor.of(rows, byObject));
      return rows;
    } catch (RuntimeException e) {
      skipped.note("what the first value of " + field.path + " lacks: " + e);
      return null;
    }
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
