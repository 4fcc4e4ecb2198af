package dev.statecast.internal.save;

import dev.statecast.SaveException;
import dev.statecast.internal.json.JsonValue;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.save.SavedSchema.SavedClass;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Namesakes;
import dev.statecast.internal.state.Factories;
import dev.statecast.internal.util.IntMap;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The plan for each class of one save, made when its first actor comes. */
final class ClassPlans {
  private final Factories factories;
  private final Slots slots;
  private final SkipReport skipped;
  private final Conversion conversion;
  private final boolean knowsConditions;

  /** Today's class for each name in the save that has one. */
  private final Map<String, ClassModel> known = new HashMap<>();

  private final IntMap<ClassPlan> byNumber = new IntMap<>();
  private final List<ClassPlan> all = new ArrayList<>();
  private @Nullable Namesakes<Declaration> namesakes;

  ClassPlans(SaveFile file, Factories factories, Slots slots, SkipReport skipped)
      throws SaveException {
    this.factories = factories;
    this.slots = slots;
    this.skipped = skipped;
    conversion = new Conversion(slots.context, skipped);
    knowsConditions = !file.isVersion1;
    List<Declaration> saved = file.schema.description.numbered(Declaration.Kind.CLASS);
    List<Declaration> today = slots.schema.detailed.numbered(Declaration.Kind.CLASS);
    int[] matches = Renames.match(saved, today);
    for (int i = 0; i < matches.length; i++) {
      if (matches[i] != Renames.NONE) {
        known.put(saved.get(i).name(), slots.schema.classes.get(matches[i]));
      } else {
        matchByShape(saved.get(i), today);
      }
    }
  }

  /** A save that names no Java classes may be from before a class got a namesake. */
  private void matchByShape(Declaration saved, List<Declaration> today) throws SaveException {
    if (namesakes == null) {
      namesakes = new Namesakes<>(today);
    }
    if (!namesakes.isAmbiguous(saved)) {
      return;
    }
    Declaration same = namesakes.shapedLike(saved);
    if (same == null) {
      String name = JsonValue.quote(saved.name());
      throw new SaveException(
          "the save's class "
              + name
              + " may be "
              + namesakes.sourcesOf(saved.name())
              + "; give the one that it is @Replicated(name = "
              + name
              + ")");
    }
    known.put(saved.name(), Objects.requireNonNull(slots.schema.byName(same.name())));
  }

  /** The plan for one more actor. */
  ClassPlan next(SavedClass saved) {
    ClassPlan plan = byNumber.get(saved.number());
    if (plan == null) {
      plan = new ClassPlan(saved, knowsConditions, known, factories, slots, conversion);
      byNumber.put(saved.number(), plan);
      all.add(plan);
    }
    plan.actorCount++;
    return plan;
  }

  /** Carries a value of a step's saved type into its target, and returns whether it has one. */
  boolean convert(ClassPlan.Step step, Rows from) {
    Slot target = step.target();
    return target != null
        && conversion.convert(from, 0, step.saved(), target.rows, 0, target.field);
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
}
