package dev.statecast.internal.save;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.SchemaModel;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Rows;
import org.jspecify.annotations.Nullable;

/** The slots of one save or load, made when a class first needs them. */
final class Slots {
  final SchemaModel schema;
  final Context context;

  private final @Nullable Rows[] rowsByLayer;
  private final Slot[][] savedByClass;

  Slots(SchemaModel schema, Context context) {
    this.schema = schema;
    this.context = context;
    rowsByLayer = new Rows[schema.classes.size()];
    savedByClass = new Slot[schema.classes.size()][];
  }

  Slot of(Property property) {
    ClassModel layer = property.layer();
    Rows rows = rowsByLayer[layer.index];
    if (rows == null) {
      rows = new Rows(layer.layout, 1);
      rowsByLayer[layer.index] = rows;
    }
    return new Slot(property, rows, context);
  }

  /** One for each saved property of a class, in a save's order. */
  Slot[] savedOf(ClassModel model) {
    Slot[] slots = savedByClass[model.index];
    if (slots == null) {
      slots = Property.savedOf(model).stream().map(this::of).toArray(Slot[]::new);
      savedByClass[model.index] = slots;
    }
    return slots;
  }
}
