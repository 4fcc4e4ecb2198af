package dev.statecast.prediction.internal.match;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.prediction.internal.LocalInputs;
import dev.statecast.prediction.internal.SyncResult;
import dev.statecast.prediction.internal.rollback.Difference;
import dev.statecast.prediction.internal.rollback.WorldHistory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Runs a match's steps on the best inputs that are known, and again once better ones have come. */
public final class Timeline {
  public final Settings settings;
  public final Roster roster;

  /** Of the confirmed steps, four bytes each. */
  public final StepLog checksums;

  /** Each hears of every confirmed step, after its effects. */
  public final List<Consumer<StepRun>> listeners = new ArrayList<>();

  /** The last step that has run, and the last that is final. */
  public long now;

  public long confirmed;

  /** No later step runs here. */
  public long lastStep = Seat.NEVER;

  public long rollbacks;
  public long replayedSteps;

  private final Participant self;
  private final Environment env;
  private final LocalInputs inputs;
  private final WorldHistory history;
  private final MatchStep step;
  private final StepRun[] runs;

  /** The step in which the game has ended the match. A rollback may take that back. */
  private long finishStep = Seat.NEVER;

  private long furthest;

  Timeline(Participant self, Settings settings, long start) {
    this.self = self;
    this.settings = settings;
    env = self.env;
    inputs = self.parts.inputs;
    history = self.history;
    step = self.step;
    roster = new Roster(settings, start);
    checksums = new StepLog(start - 1, settings);
    now = start;
    confirmed = start;
    runs = new StepRun[settings.maxRollback() + 1];
    Arrays.setAll(runs, i -> new StepRun());
  }

  public static int checksumOf(byte[] bytes) {
    return ByteBuffer.wrap(bytes).getInt();
  }

  /** Whether the step in which the game ended the match is confirmed. */
  public boolean isOver() {
    return confirmed >= finishStep;
  }

  /** Makes the step that is running the last. */
  public void finish() {
    finishStep = now;
  }

  /** The last step that must be certain before the next can run. */
  public long neededToAdvance(int maxGuesses) {
    // Joins and leaves never run in a replay, and the first step has joins that are not known yet.
    return now == 0 || roster.changesIn(now + 1) ? now + 1 : now + 1 - maxGuesses;
  }

  /** Whether no step is left to run, as far as this world knows. */
  public boolean isAtEnd() {
    return now >= Math.min(finishStep, lastStep) || env.isClosed;
  }

  /** Runs the next step, unless that would leave more than so many on guesses. */
  public boolean advance(int maxGuesses) {
    if (isAtEnd() || roster.lastCertain() < neededToAdvance(maxGuesses)) {
      return false;
    }
    self.smoothers.beforeMove();
    runNext();
    if (self.syncCheck != null && !roster.changesIn(now)) {
      checkReplay(self.syncCheck);
    }
    self.smoothers.afterStep();
    self.shown.show();
    step.effects.forget(now, runs.length);
    confirm();
    return true;
  }

  /** Rolls back to the first wrong guess if there is one, and confirms what has become certain. */
  public void correct() {
    long right = confirmed;
    while (right < now && runOf(right + 1).holds(roster)) {
      right++;
    }
    if (right < now) {
      rollbacks++;
      long until = now;
      self.smoothers.beforeMove();
      rollBackTo(right);
      replayTo(until);
      self.smoothers.afterCorrection();
    }
    confirm();
  }

  /** Runs every step that is certain, and undoes every other. */
  void settle() {
    correct();
    rollBackTo(confirmed);
    self.shown.show();
    while (advance(0)) {}
  }

  /** The confirmed state, for {@link Participant#start(WireReader, int)}. */
  public byte[] snapshot() {
    long until = now;
    rollBackTo(confirmed);
    WireWriter out = new WireWriter();
    out.varint64(confirmed);
    out.varint(inputs.takeNoNulls().size());
    inputs.takeNoNulls().forEach(method -> out.varint(env.schema.calls.numberOf(method)));
    history.writeSnapshot(out);
    replayTo(until);
    return out.toByteArray();
  }

  void addChecksum(long sum) {
    checksums.add(ByteBuffer.allocate(Integer.BYTES).putInt(Long.hashCode(sum)).array());
  }

  private StepRun runOf(long ofStep) {
    return runs[(int) (ofStep % runs.length)];
  }

  private void runNext() {
    StepRun run = runOf(++now);
    run.take(roster, now);
    run.takeNoNulls = inputs.takeNoNulls();
    history.open();
    step.runAll(run, /* again= */ now <= furthest, self.player());
    history.record();
    furthest = Math.max(furthest, now);
  }

  private void rollBackTo(long earlier) {
    if (earlier < now) {
      step.effects.undo(earlier, now, actor -> earlier);
      inputs.restoreTakeNoNulls(runOf(earlier + 1).takeNoNulls);
      history.restore(earlier);
      finishStep = finishStep > earlier ? Seat.NEVER : finishStep;
      now = earlier;
    }
  }

  private void replayTo(long until) {
    for (; now < until && !isAtEnd(); replayedSteps++) {
      int spawns = self.shown.spawnCount();
      runNext();
      self.shown.showNewSince(spawns);
    }
    furthest = now;
    self.shown.show();
    step.effects.endReplay();
  }

  private void confirm() {
    for (long last = Math.min(now, roster.lastCertain()); confirmed < last && !env.isClosed; ) {
      StepRun run = runOf(++confirmed);
      addChecksum(history.confirmNext());
      for (int i = 0; i < run.whenConfirmed.size(); i++) {
        try {
          run.whenConfirmed.get(i).run();
        } catch (Throwable thrown) {
          env.failures.add("an effect of a confirmed step failed", thrown);
        }
      }
      run.whenConfirmed.clear();
      for (int i = 0; i < listeners.size(); i++) {
        listeners.get(i).accept(run);
      }
    }
  }

  private void checkReplay(SyncResult result) {
    byte[] firstRun = history.report(now);
    SyncResult.awaitNextMillisecond(System.currentTimeMillis());
    long checked = now;
    rollBackTo(checked - 1);
    replayTo(checked);
    Difference difference = history.compare(firstRun, history.report(checked));
    result.checkedSteps++;
    if (difference != null && result.difference == null) {
      result.difference = difference.describe(checked, "in the first run", "in the replay");
    }
  }
}
