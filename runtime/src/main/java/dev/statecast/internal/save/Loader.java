package dev.statecast.internal.save;

import dev.statecast.SaveException;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.save.SavedSchema.SavedClass;
import dev.statecast.internal.value.ReferenceVisitor;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.world.Engine;
import dev.statecast.internal.world.Fanout;
import java.io.IOException;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds a save's actors from its bytes. */
final class Loader {
  private record Reference(int holder, int target) {}

  private final SaveFile file;
  private final Batch batch;
  private final Plans plans;

  /** In version 1, the references in skipped values. Each may have held a secret component. */
  private final Set<Reference> dropped = new HashSet<>();

  private int number;

  private Loader(SaveFile file, Engine engine, Batch batch) {
    this.file = file;
    this.batch = batch;
    plans = new Plans(file, engine, batch.slots, batch.skipped);
  }

  /**
   * @param channel null for where the save has them
   */
  static Batch load(Engine engine, SaveFile file, @Nullable Fanout channel) throws IOException {
    return Batch.load(
        engine, file.places, channel, batch -> new Loader(file, engine, batch).build());
  }

  private void build() throws IOException {
    file.forEachActor(batch.slots.context, this::buildActor);
    plans.reportLosses();
  }

  private void buildActor(
      SavedClass saved, int parent, Standing asSaved, Gaps gaps, ValueReader values)
      throws SaveException {
    number++;
    ClassPlan plan = plans.next(saved);
    Standing standing = plan.secrecy == null ? asSaved : asSaved.hiddenAs(plan.secrecy);
    if (!dropped.isEmpty() && dropped.contains(new Reference(parent, number))) {
      standing = standing.withHeldAs(Condition.SERVER_ONLY);
    }
    boolean isBuilt = false;
    if (plan.model == null) {
      batch.leaveOut(parent, standing);
    } else {
      boolean overwritten = plan.setsEverything && gaps.netId() == 0;
      isBuilt = batch.create(plan.model, parent, standing, overwritten);
    }
    for (int place = 0; place < plan.steps.length; place++) {
      ClassPlan.Step step = plan.steps[place];
      Slot target = step.target();
      Rows first = isBuilt ? file.firstValue(step.saved()) : null;
      if (first != null && target != null) {
        loadFirst(step, first, target, Objects.requireNonNull(plan.model));
      }
      if (gaps.has(place)) {
        batch.skipped.note(step.saved().path + ": its value could not be saved");
      } else if (!isBuilt || (first != null && step.leaksChanges())) {
        step.read(values);
      } else if (target == null || !step.direct()) {
        convert(step, values);
      } else if (target.hasBits) {
        target.bits = values.readBits(target.field, target.kind);
        batch.setBits(target);
      } else {
        values.read(target.rows, 0, target.field);
        batch.set(target);
      }
    }
  }

  private void loadFirst(ClassPlan.Step step, Rows first, Slot target, ClassModel model)
      throws SaveException {
    if (step.leaksChanges()) {
      if (plans.convertFirst(step, first)) {
        batch.set(target);
      }
    } else if (target.property.isFrozenIn(model)) {
      plans.convertFirst(step, first);
      batch.setFirst(target, step.direct());
    }
  }

  private void convert(ClassPlan.Step step, ValueReader values) throws SaveException {
    step.read(values);
    int lossesBefore = batch.skipped.lossCount();
    Slot target = step.target();
    if (target != null && plans.convert(step)) {
      batch.set(target);
    }
    if (file.isVersion1 && (target == null || batch.skipped.lossCount() != lossesBefore)) {
      ReferenceVisitor collect =
          handle -> {
            dropped.add(new Reference(number, handle.netId));
            return ReferenceVisitor.Verdict.KEEP;
          };
      step.rows().visitReferences(0, step.saved(), collect, batch.slots.context);
    }
  }
}
