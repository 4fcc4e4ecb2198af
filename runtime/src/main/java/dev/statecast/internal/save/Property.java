package dev.statecast.internal.save;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.value.Field;
import java.util.ArrayList;
import java.util.List;

/** One property of today's classes, in the layer that declares it. */
record Property(ClassModel layer, Field field) {
  /** Every property of a class's actors, from the root class down. */
  static List<Property> allOf(ClassModel model) {
    List<Property> properties = new ArrayList<>();
    for (LayerView view : model.views) {
      for (Field field : view.layer.layout.fields) {
        properties.add(new Property(view.layer, field));
      }
    }
    return properties;
  }

  /** Its condition in the actors of a class. */
  Condition conditionIn(ClassModel model) {
    return model.views[layer.depth].condition(field);
  }

  boolean isFrozenIn(ClassModel model) {
    return LayerView.isFrozen(conditionIn(model), /* forOwner= */ false);
  }

  /** Those that a save holds, in its order. */
  static List<Property> savedOf(ClassModel model) {
    List<Property> properties = allOf(model);
    properties.removeIf(property -> !property.field.member.isSaved());
    return properties;
  }

  ActorProperty of(ActorRecord holder) {
    return new ActorProperty(holder, layer, field);
  }
}
