package dev.statecast.internal.save;

import dev.statecast.internal.authority.FirstValues;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.environment.Failures;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.value.Context;
import java.util.LinkedHashMap;
import java.util.Map;

/** Finds the {@link FirstValues} that a save must hold: those that differ from the present ones. */
final class ChangedFirstValues {
  private final Engine engine;
  private final Selection selection;
  private final Slots present;
  private final Slots first;

  ChangedFirstValues(Engine engine, Selection selection) {
    this.engine = engine;
    this.selection = selection;
    Context context = new Context(selection, engine.env.limits);
    context.rounds = true;
    present = new Slots(engine.env.schema, context);
    first = new Slots(engine.env.schema, context);
  }

  /** By their places among the saved properties, in order. The slots hold until the next call. */
  Map<Integer, Slot> of(Object actor, ClassModel model) {
    if (!model.freezes) {
      return Map.of();
    }
    ActorRecord record = engine.actors.require(actor);
    Map<Integer, Slot> changed = new LinkedHashMap<>();
    Slot[] slots = first.savedOf(model);
    for (int place = 0; place < slots.length; place++) {
      Slot slot = slots[place];
      if (new ActorProperty(record, slot.property.layer(), slot.field).hasFirstValue()) {
        selection.readFirst(record, slot);
        if (!isPresentValue(actor, slot, present.savedOf(model)[place])) {
          changed.put(place, slot);
        }
      }
    }
    return changed;
  }

  private boolean isPresentValue(Object actor, Slot value, Slot scratch) {
    try {
      selection.readRow(actor, scratch);
      return value.rows.sameValue(0, value.field, scratch.rows, 0);
    } catch (Throwable thrown) {
      // The save reads the same property, and reports it.
      Failures.rethrowIfFatal(thrown);
      return false;
    } finally {
      scratch.clear();
    }
  }
}
