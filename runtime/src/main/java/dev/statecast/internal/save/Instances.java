package dev.statecast.internal.save;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Factories;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;

/** Makes the objects of one load, and hands the pooled ones back if it fails. */
final class Instances {
  private final Actors actors;
  private final Factories factories;
  private final Slots slots;
  private final IdentityHashMap<Object, ClassModel> pooled = new IdentityHashMap<>();
  private final Map<ClassModel, Optional<Object>> prototypes = new HashMap<>();

  Instances(Actors actors, Factories factories, Slots slots) {
    this.actors = actors;
    this.factories = factories;
    this.slots = slots;
  }

  /** A pooled object is reset, unless the caller will overwrite every property. */
  Object create(ClassModel model, boolean overwritten) {
    Object actor = factories.create(model);
    if (factories.has(model)) {
      if (pooled.put(actor, model) != null) {
        throw new IllegalArgumentException("its factory returned one object twice");
      } else if (slots.schema.require(actor.getClass()) != model) {
        throw new IllegalArgumentException("its factory returned a " + actor.getClass().getName());
      } else if (!overwritten) {
        reset(actor, model);
      }
    }
    return actor;
  }

  void handBack(Throwable failure) {
    pooled.forEach(
        (actor, model) -> {
          try {
            // The game's own code may have spawned it meanwhile.
            if (actors.recordOf(actor) == null) {
              factories.free(model, actor);
            }
          } catch (RuntimeException e) {
            failure.addSuppressed(e);
          }
        });
  }

  /** A pooled object has its last life's values, where a new one would have its initializers'. */
  private void reset(Object actor, ClassModel model) {
    Object prototype =
        prototypes
            .computeIfAbsent(model, each -> Optional.ofNullable(each.layer.create()))
            .orElse(null);
    if (prototype != null) {
      for (Property property : Property.allOf(model)) {
        Slot slot = slots.of(property);
        slot.readRow(prototype);
        slot.writeRow(actor);
      }
    }
  }
}
