package dev.statecast.internal.save;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.save.SavedSchema.SavedClass;
import dev.statecast.internal.util.IntMap;
import dev.statecast.internal.world.Engine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The plan for each class of one save, made when its first actor comes. */
final class Plans {
  private final Engine engine;
  private final Slots slots;
  private final Skipped skipped;
  private final Conversion conversion;
  private final boolean knowsConditions;
  private final Map<String, ClassModel> known;
  private final IntMap<ClassPlan> byNumber = new IntMap<>();
  private final List<ClassPlan> all = new ArrayList<>();

  Plans(SaveFile file, Engine engine, Slots slots, Skipped skipped) {
    this.engine = engine;
    this.slots = slots;
    this.skipped = skipped;
    conversion = new Conversion(slots.context, skipped);
    knowsConditions = !file.isVersion1;
    known = ClassPlan.matchClasses(file.schema, engine.schema);
  }

  /** The plan for one more actor. */
  ClassPlan next(SavedClass saved) {
    ClassPlan plan = byNumber.get(saved.number());
    if (plan == null) {
      plan = new ClassPlan(saved, knowsConditions, known, engine.factories, slots, conversion);
      byNumber.put(saved.number(), plan);
      all.add(plan);
    }
    plan.actorCount++;
    return plan;
  }

  /** Carries the value that a step has read into its target, and returns whether it has one. */
  boolean convert(ClassPlan.Step step) {
    Slot target = step.target();
    return target != null
        && conversion.convert(step.rows(), 0, step.saved(), target.rows, 0, target.field);
  }

  void reportLosses() {
    for (ClassPlan plan : all) {
      plan.losses.forEach(loss -> skipped.add(loss, plan.actorCount));
    }
  }
}
