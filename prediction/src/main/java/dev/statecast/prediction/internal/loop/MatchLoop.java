package dev.statecast.prediction.internal.loop;

import dev.statecast.World;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.environment.Environment;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.StepClock;
import dev.statecast.prediction.internal.StepDriver;
import dev.statecast.prediction.internal.SyncResult;
import dev.statecast.prediction.internal.match.Participant;
import dev.statecast.prediction.internal.match.Role;
import dev.statecast.prediction.internal.match.Timeline;
import dev.statecast.prediction.internal.recording.Recorder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs a match's part of each tick, after the frames have been read. */
public final class MatchLoop implements StepDriver {
  /** What one tick can add to the time for deadlines, as a share of the timeout. */
  private static final int PAUSE_SHARE = 4;

  private static @Nullable Function<Match, MatchLoop> loops;

  public final World world;
  public final Participant self;
  public final List<Recorder> recorders = new ArrayList<>();

  /** How many steps were due, and could not run for lack of an input. */
  public long waitedSteps;

  public boolean wantsToLeave;

  private final Environment env;
  private final StepClock clock;
  private final Role role;
  private long lastNanos;

  public MatchLoop(Parts parts, Function<Participant, Role> newRole) {
    world = parts.world;
    Engine engine = parts.engine;
    env = engine.env;
    clock = parts.clock;
    lastNanos = env.readClock();
    self = new Participant(parts, player -> role().blame(player));
    role = newRole.apply(self);
    engine.loop.hooks.add(this);
    engine.gauges.add("rollbacks", () -> self.timeline == null ? 0 : self.timeline.rollbacks);
    engine.gauges.add(
        "replayed steps", () -> self.timeline == null ? 0 : self.timeline.replayedSteps);
    engine.gauges.add("waited steps", () -> waitedSteps);
    engine.gauges.add("input delay", () -> self.inputDelay);
  }

  /** Lets the testkit see what is behind a match, with no public method on that. */
  public static MatchLoop of(Match match) {
    return Objects.requireNonNull(loops).apply(match);
  }

  /** Called as {@link Match} is initialized. */
  public static void lookInto(Function<Match, MatchLoop> accessor) {
    loops = accessor;
  }

  public Role role() {
    return role;
  }

  /** Has every step run twice from now on. */
  public SyncResult startSyncCheck() {
    self.syncCheck = new SyncResult();
    return self.syncCheck;
  }

  @Override
  public void beforeReceive() {
    long most =
        self.timeline == null
            ? Long.MAX_VALUE
            : self.timeline.settings.timeoutNanos() / PAUSE_SHARE;
    self.nanos += Math.min(env.nowNanos - lastNanos, most);
    lastNanos = env.nowNanos;
  }

  @Override
  public void afterReceive() {
    if (!env.isClosed && !self.hasEnded()) {
      role.update();
    }
    if (wantsToLeave && !env.isClosed && !self.hasEnded()) {
      role.leave();
    }
    int due = clock.takeDue();
    Timeline timeline = self.timeline;
    if (timeline != null && !env.isClosed && !self.hasEnded() && !role.isPaused()) {
      timeline.correct();
      for (int i = 0; i < recorders.size(); i++) {
        recorders.get(i).start(timeline);
      }
      recorders.clear();
      runSteps(timeline, due);
    }
    if (!env.isClosed) {
      role.afterSteps();
    }
  }

  @Override
  public void worldClosed() {
    self.isFinished |= self.stopReason == null && self.hasAgreedEnd();
    self.stopAsItIs("the world was closed");
  }

  /** A step that has waited runs as soon as it can. The time of any others is lost. */
  private void runSteps(Timeline timeline, int due) {
    int steps = role.stepsToRun(self.isWaiting ? due + 1 : due);
    for (int i = 0; i < steps && !self.hasEnded(); i++) {
      int maxGuesses = timeline.isAtEnd() ? 0 : role.prepareStep();
      self.isWaiting = !self.hasEnded() && !timeline.advance(maxGuesses) && timeline.now > 0;
      if (self.isWaiting || timeline.now == 0) {
        waitedSteps += self.isWaiting && !timeline.isAtEnd() ? Math.max(0, due - i) : 0;
        return;
      }
    }
  }
}
