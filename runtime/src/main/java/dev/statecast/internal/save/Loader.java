package dev.statecast.internal.save;

import dev.statecast.SaveException;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.save.SavedSchema.SavedClass;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Rows;
import java.io.IOException;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;

/** Builds a save's actors from its bytes. */
final class Loader {
  private record Reference(int holder, int target) {}

  private final SaveFile file;
  private final Batch batch;
  private final ClassPlans plans;

  /**
   * Version 1 does not say which children were secret components. Those that a skipped property of
   * their parent held may have been.
   */
  private final Set<Reference> skippedReferences = new HashSet<>();

  private int number;

  Loader(SaveFile file, Batch batch) throws IOException {
    this.file = file;
    this.batch = batch;
    plans = new ClassPlans(file, batch.factories, batch.slots, batch.skipped);
  }

  void build() throws IOException {
    batch.abroad = file.abroad;
    batch.reserve(file.likelyActorCount());
    file.forEachActor(batch.slots.context, this::buildActor);
    plans.reportLosses();
  }

  private void buildActor(
      SavedClass saved, int parent, ActorHeader asSaved, Gaps gaps, ValueReader values)
      throws SaveException {
    number++;
    ClassPlan plan = plans.next(saved);
    ActorHeader header = plan.secrecy == null ? asSaved : asSaved.hiddenAs(plan.secrecy);
    if (file.isVersion1 && skippedReferences.contains(new Reference(parent, number))) {
      header = header.withHeldAs(Condition.SERVER_ONLY);
    }
    boolean isBuilt = false;
    if (plan.model == null) {
      batch.leaveOut(parent, header);
    } else {
      boolean overwritten = plan.setsEverything && gaps.netId() == 0;
      isBuilt = batch.create(plan.model, parent, header, overwritten);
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
      batch.setFirst(target);
    }
  }

  private void convert(ClassPlan.Step step, ValueReader values) throws SaveException {
    step.read(values);
    int lossesBefore = batch.skipped.lossCount;
    Slot target = step.target();
    if (target != null && plans.convert(step, step.rows())) {
      batch.set(target);
    }
    if (file.isVersion1 && (target == null || batch.skipped.lossCount != lossesBefore)) {
      Consumer<Handle> note = handle -> skippedReferences.add(new Reference(number, handle.netId));
      step.rows().forEachReference(0, step.saved(), note, batch.slots.context);
    }
  }
}
