package dev.statecast.internal.save;

import dev.statecast.SaveException;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.save.SavedSchema.SavedClass;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.value.Rows;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds a save's actors from its bytes. */
final class Loader {
  private final SaveFile file;
  private final Batch batch;
  private final ClassPlans plans;

  private final Version1Secrets version1;
  private int number;

  private Loader(SaveFile file, Engine engine, Batch batch) {
    this.file = file;
    this.batch = batch;
    plans = new ClassPlans(file, engine, batch.slots, batch.skipped);
    version1 = new Version1Secrets(batch.slots.context);
  }

  /**
   * @param channel null for where the save has them
   */
  static Batch load(Engine engine, SaveFile file, @Nullable ChannelState channel)
      throws IOException {
    return Batch.load(
        engine, file.places, channel, batch -> new Loader(file, engine, batch).build());
  }

  private void build() throws IOException {
    batch.abroad = file.abroad;
    file.forEachActor(batch.slots.context, this::buildActor);
    plans.reportLosses();
  }

  private void buildActor(
      SavedClass saved, int parent, ActorHeader asSaved, Gaps gaps, ValueReader values)
      throws SaveException {
    number++;
    ClassPlan plan = plans.next(saved);
    ActorHeader header = plan.secrecy == null ? asSaved : asSaved.hiddenAs(plan.secrecy);
    if (file.isVersion1 && parent != 0) {
      header = header.withHeldAs(version1.of(parent, number));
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
    int lossesBefore = batch.skipped.lossCount();
    Slot target = step.target();
    if (target != null && plans.convert(step)) {
      batch.set(target);
    }
    if (file.isVersion1 && (target == null || batch.skipped.lossCount() != lossesBefore)) {
      version1.noteSkipped(number, step.rows(), step.saved());
    }
  }
}
