package dev.statecast.internal.save;

import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.save.SavedSchema.SavedClass;
import dev.statecast.internal.util.IntMap;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The plan for each class of one save, made when its first actor comes. */
final class ClassPlans {
  private final Engine engine;
  private final Slots slots;
  private final SkipReport skipped;
  private final Conversion conversion;
  private final boolean knowsConditions;
  private final Map<String, ClassModel> known;
  private final IntMap<ClassPlan> byNumber = new IntMap<>();
  private final List<ClassPlan> all = new ArrayList<>();

  ClassPlans(SaveFile file, Engine engine, Slots slots, SkipReport skipped) {
    this.engine = engine;
    this.slots = slots;
    this.skipped = skipped;
    conversion = new Conversion(slots.context, skipped);
    knowsConditions = !file.isVersion1;
    known = ClassPlan.matchClasses(file.schema, engine.env.schema);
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
    return convert(step, step.rows());
  }

  /**
   * Carries a first value into a step's target, and returns whether it has one. Where it is loaded
   * in place of the present value, that is reported.
   */
  boolean convertFirst(ClassPlan.Step step, Rows first) {
    if (step.leaksChanges()) {
      skipped.add(ClassPlan.leak(step.saved(), Objects.requireNonNull(step.target()).field));
    }
    return convert(step, first);
  }

  void reportLosses() {
    for (ClassPlan plan : all) {
      plan.losses.forEach(loss -> skipped.add(loss, plan.actorCount));
    }
  }

  private boolean convert(ClassPlan.Step step, Rows from) {
    Slot target = step.target();
    return target != null
        && conversion.convert(from, 0, step.saved(), target.rows, 0, target.field);
  }
}
