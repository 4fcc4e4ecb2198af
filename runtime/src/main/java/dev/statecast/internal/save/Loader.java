package dev.statecast.internal.save;

import dev.statecast.Limits;
import dev.statecast.SaveException;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.SchemaModel;
import dev.statecast.internal.util.IntMap;
import dev.statecast.internal.world.Engine;
import dev.statecast.internal.world.Fanout;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Builds a save's actors from its bytes. */
public final class Loader {
  private final SaveFile file;
  private final Batch batch;
  private final Conversion conversion;
  private final Map<String, ClassModel> known;
  private final IntMap<ClassPlan> plansByNumber = new IntMap<>();
  private final List<ClassPlan> plans = new ArrayList<>();

  private Loader(SaveFile file, SchemaModel schema, Batch batch) {
    this.file = file;
    this.batch = batch;
    conversion = new Conversion(batch.slots.context, batch.skipped);
    known = ClassPlan.matchClasses(file.schema, schema);
  }

  public static Batch load(Engine engine, InputStream in, Fanout channel) throws IOException {
    return load(engine, new SaveFile(in, engine.limits), channel);
  }

  public static Batch load(Engine engine, Path path, Fanout channel) throws IOException {
    try {
      return load(engine, readWhole(path, engine.limits), channel);
    } catch (SaveException e) {
      throw new SaveException(path + ": " + e.getMessage(), e);
    }
  }

  private static Batch load(Engine engine, SaveFile file, Fanout channel) throws IOException {
    return Batch.load(engine, channel, batch -> new Loader(file, engine.schema, batch).build());
  }

  private static SaveFile readWhole(Path path, Limits limits) throws IOException {
    if (Files.isDirectory(path)) {
      throw new IOException("cannot load " + path + ": it is a directory");
    }
    try (InputStream in = new BufferedInputStream(Files.newInputStream(path))) {
      SaveFile file = new SaveFile(in, limits);
      if (in.read() >= 0) {
        throw new SaveException("the save is corrupt: more bytes follow its end");
      }
      return file;
    }
  }

  private void build() throws IOException {
    file.forEachActor(batch.slots.context, this::buildActor);
    for (ClassPlan plan : plans) {
      plan.losses.forEach(loss -> batch.skipped.add(loss, plan.actorCount));
    }
  }

  private void buildActor(int classNumber, int parent, ValueReader values) throws SaveException {
    ClassPlan plan = plan(classNumber);
    plan.actorCount++;
    if (plan.model == null) {
      batch.leaveOut(parent);
    } else {
      batch.create(plan.model, parent, plan.setsEverything);
    }
    for (ClassPlan.Step step : plan.steps) {
      Slot target = step.target();
      if (target == null || !step.direct()) {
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

  private void convert(ClassPlan.Step step, ValueReader values) throws SaveException {
    step.rows().unset(0, step.saved());
    values.read(step.rows(), 0, step.saved());
    Slot target = step.target();
    if (target != null
        && conversion.convert(step.rows(), 0, step.saved(), target.rows, 0, target.field)) {
      batch.set(target);
    }
  }

  private ClassPlan plan(int classNumber) {
    ClassPlan plan = plansByNumber.get(classNumber);
    if (plan == null) {
      plan = new ClassPlan(file.schema.byNumber(classNumber), known, batch, conversion);
      plansByNumber.put(classNumber, plan);
      plans.add(plan);
    }
    return plan;
  }
}
