package dev.statecast.prediction.internal.client;

import dev.statecast.internal.value.AbsentMerge.Cell;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.JsonPrinter;
import dev.statecast.prediction.internal.StepMethods;
import dev.statecast.prediction.internal.SyncResult;

/** Finds the first step that gives another result when it is replayed. */
public final class SyncCheck extends SyncResult {
  private final StepMethods methods;
  private final Servers servers;

  /** The steps after this one have run once, at this time of the wall clock. */
  private long checked;

  private long ranAtMillis;

  SyncCheck(StepMethods methods, Servers servers, long now) {
    this.methods = methods;
    this.servers = servers;
    checked = now;
  }

  void stepped() {
    ranAtMillis = System.currentTimeMillis();
  }

  /** Replays the last tick's steps, before a frame changes anything that they may read. */
  void run(Reconciler reconciler, Predictions predictions, long now) {
    if (checked < now
        && predictions.all.stream().anyMatch(each -> methods.of(each.record.model()).length > 0)) {
      awaitNextMillisecond(ranAtMillis);
      reconciler.replay(checked, now, this);
      checkedSteps += now - checked;
    }
    checked = now;
  }

  void compare(Prediction each, long step) {
    if (difference != null) {
      return;
    } else if (!each.isAnnounced && each.death == Prediction.NEVER && each.base == step) {
      note(each, step, "it was spawned only in the replay");
      return;
    }
    Field field = each.history.firstDifference(step);
    if (field != null) {
      String first = print(each.history.after(step, field));
      note(
          each,
          step,
          field.path
              + " was "
              + first
              + ", and in the replay "
              + print(each.history.present(field)));
    }
  }

  void missed(Prediction spawn, long step) {
    if (difference == null) {
      note(spawn, step, "it was not spawned in the replay");
    }
  }

  private void note(Prediction each, long step, String what) {
    long number =
        each.track != null
            ? step + each.track.numberOffset
            : servers.numberOf(each.record.source(), step);
    difference = "step " + number + " differs on " + each.record + ": " + what;
  }

  private static String print(Cell cell) {
    return JsonPrinter.print(cell.rows(), cell.row(), cell.field());
  }
}
