package dev.statecast.internal.save;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.state.Unmade;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An actor of a load whose constructor needs its values, which wait here until all are read. */
final class DeferredActor implements Unmade {
  /** The properties that have been read, in that order. */
  final List<Property> properties = new ArrayList<>();

  final boolean isOverwritten;
  @Nullable Object actor;
  private final ClassModel model;
  private final int number;
  private final @Nullable DeferredActor parent;
  private final Context context;
  private final Rows[] layers;

  DeferredActor(
      ClassModel model,
      int number,
      @Nullable DeferredActor parent,
      boolean isOverwritten,
      Context context) {
    this.model = model;
    this.number = number;
    this.parent = parent;
    this.isOverwritten = isOverwritten;
    this.context = context;
    layers =
        Arrays.stream(model.views).map(view -> new Rows(view.layer.layout, 1)).toArray(Rows[]::new);
  }

  /** Takes the value out of a slot's row. */
  void take(Slot slot) {
    Rows rows = rowsOf(slot.property.layer(), slot.field);
    if (slot.hasBits) {
      rows.setBits(0, slot.field, slot.rows.bits(0, slot.field), context);
    } else {
      rows.setObject(0, slot.field, slot.rows.object(0, slot.field), context);
    }
    properties.add(slot.property);
    slot.clear();
  }

  /** A slot over this actor's own row, which knows what its constructor was given. */
  Slot slotOf(Property property) {
    return new Slot(property, rowsOf(property.layer(), property.field()), context);
  }

  @Override
  public ClassModel model() {
    return model;
  }

  @Override
  public int netId() {
    return number;
  }

  @Override
  public @Nullable Object actor() {
    return actor;
  }

  @Override
  public @Nullable Unmade parent() {
    return parent;
  }

  @Override
  public Rows rowsOf(ClassModel layer, Field field) {
    return layers[layer.depth];
  }

  @Override
  public Context context() {
    return context;
  }
}
