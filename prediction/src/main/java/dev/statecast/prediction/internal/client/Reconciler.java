package dev.statecast.prediction.internal.client;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.receive.Reverter;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.value.Field;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.StepClock;
import dev.statecast.prediction.internal.history.Histories;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Compares the predictions with what the authority has reported, and replays from where one was
 * wrong.
 */
final class Reconciler {
  long corrections;
  long replayedSteps;
  private final Environment env;
  private final StepClock clock;
  private final Histories histories;
  private final Reverter reverter;
  private final Predictions predictions;
  private final PredictedSpawns spawns;
  private final PredictedStep step;
  private final List<Prediction> doubted = new ArrayList<>();

  /** The last step that has counted as a correction. */
  private long corrected = -1;

  Reconciler(Parts parts, Predictions predictions, PredictedSpawns spawns, PredictedStep step) {
    env = parts.engine.env;
    clock = parts.clock;
    histories = parts.histories;
    reverter = new Reverter(env, parts.engine.actors);
    this.predictions = predictions;
    this.spawns = spawns;
    this.step = step;
  }

  /** Confirms what is plainly right, and returns whether anything needs {@link #correct}. */
  boolean check(long now) {
    doubted.clear();
    boolean hasRefused = false;
    for (int i = 0; i < predictions.all.size(); i++) {
      Prediction each = predictions.all.get(i);
      if (each.reported == Prediction.NO_REPORT || !each.isReplica()) {
        continue;
      } else if (each.isAdopted && each.reported < each.base) {
        // The authority has spawned it in an earlier step.
        each.isNew = true;
      }
      if (each.matches(env.context, now - each.base < clock.window())) {
        each.confirm(env.context);
      } else {
        doubted.add(each);
      }
    }
    for (int i = 0; i < predictions.all.size(); i++) {
      hasRefused |= isRefused(predictions.all.get(i), now);
    }
    return hasRefused || !doubted.isEmpty();
  }

  /** Returns whether it has replayed. */
  boolean correct(long now) {
    long from = Prediction.NEVER;
    long wrong = -1;
    for (Prediction each : doubted) {
      long at = each.reported;
      each.takeRows(reverter, env.context, now - each.base < clock.window());
      Field field = each.isNew ? null : each.history.firstDifference(at);
      boolean differs = field != null || (!each.isNew && each.death <= at);
      // A spawn's components come from the authority, so those that a step has made always differ.
      boolean isExpected =
          field != null
              && each.isAdopted
              && field.member.attributes().get(Attributes.COMPONENT) != null;
      wrong = differs && !isExpected ? Math.max(wrong, at) : wrong;
      from = differs || each.isNew ? Math.min(from, at) : from;
      each.history.record(at);
      each.confirm(env.context);
    }
    for (int i = predictions.all.size() - 1; i >= 0; i--) {
      Prediction each = predictions.all.get(i);
      if (isRefused(each, now)) {
        // One that has come and gone between two frames is never confirmed, and was no mistake.
        long decided = each.decided;
        if (each.death > decided && now - decided < clock.window()) {
          wrong = Math.max(wrong, decided);
          from = Math.min(from, decided);
        }
        spawns.refuse(each);
      }
    }
    corrections += wrong > corrected ? 1 : 0;
    corrected = Math.max(corrected, wrong);
    if (from == Prediction.NEVER) {
      doubted.forEach(each -> each.history.restore(now));
      return false;
    }
    replayedSteps += now - from;
    replay(from, now, null);
    return true;
  }

  /** Runs the steps after {@code from} again. A check sees each before it is recorded. */
  void replay(long from, long now, @Nullable SyncCheck check) {
    List<Prediction> all = predictions.all;
    for (int i = 0; i < all.size(); i++) {
      rollBack(all.get(i), from);
    }
    predictions.hidden.show(from + 1, now);
    step.effects.undo(from, now, this::baseOf);
    for (long next = from + 1; next <= now; next++) {
      step.runAll(next, /* again= */ true);
      for (int i = 0; i < all.size(); i++) {
        Prediction each = all.get(i);
        if (each.base == next && each.spawner == null) {
          // Its base is later than the others', whose steps may have touched it.
          each.history.restore(next);
        } else if (check != null && each.base <= next) {
          check.compare(each, next);
        }
      }
      // This also records actors in steps before their bases, which nothing reads.
      histories.record(next);
    }
    step.effects.endReplay();
    for (int i = all.size() - 1; i >= 0; i--) {
      if (all.get(i).base == Prediction.NEVER) {
        if (check != null) {
          check.missed(all.get(i), now);
        }
        spawns.refuse(all.get(i));
      }
    }
  }

  private void rollBack(Prediction each, long to) {
    if (each.spawner != null && each.base > to) {
      each.base = Prediction.NEVER;
    } else {
      each.history.restore(Math.max(to, each.base));
      each.death = each.death > to ? Prediction.NEVER : each.death;
    }
    each.replica.isHidden = each.base == Prediction.NEVER || each.death != Prediction.NEVER;
  }

  /** Whether the authority has run the step of a spawn and has not confirmed it, or never will. */
  private boolean isRefused(Prediction spawn, long now) {
    return spawn.spawner != null
        && (spawn.decided >= spawn.base || now - spawn.base >= clock.window());
  }

  /** An actor whose base is later than a replay's start has steps that are not replayed. */
  private long baseOf(@Nullable Object actor) {
    Prediction each = predictions.of(actor);
    return each == null || each.base == Prediction.NEVER ? Long.MIN_VALUE : each.base;
  }
}
