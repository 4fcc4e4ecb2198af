package dev.statecast.prediction.internal.match;

import dev.statecast.ReplicationException;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.ErrorLog;
import dev.statecast.internal.environment.Failures;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.prediction.Desync;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.StepMethod;
import dev.statecast.prediction.internal.SyncResult;
import dev.statecast.prediction.internal.rollback.Difference;
import dev.statecast.prediction.internal.rollback.ShownActors;
import dev.statecast.prediction.internal.rollback.WorldHistory;
import dev.statecast.prediction.internal.smooth.Smoothers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** This world's part in a match: what its roles share, and what the game sees. */
public final class Participant {
  public static final String HAS_LEFT = "this world has left the match";
  public static final String IS_OVER = "the match is over";

  public final Parts parts;
  public final Environment env;
  public final WorldHistory history;
  public final PlayerInputs inputs;
  public final MatchStep step;
  public final Smoothers smoothers = new Smoothers();
  public final List<Consumer<? super Desync>> onDesync = new ArrayList<>();

  /** Null until there is a first state. */
  public @Nullable Timeline timeline;

  /** Null for a spectator, and for a host that does not play. */
  public @Nullable Seat seat;

  public int inputDelay;

  /** The time for deadlines. One pause of this world's own counts only in part. */
  public long nanos;

  /** Whether the last step that was due could not run. */
  public boolean isWaiting;

  /** Up to here, the host has run the same steps. It may never get this world's later inputs. */
  public long agreedStep;

  /** Whether every peer is known to have the match's last step. */
  public boolean isFinished;

  /** Null unless the match has ended here before its last step. */
  public @Nullable String stopReason;

  /** Null unless a test has every step run twice. */
  public @Nullable SyncResult syncCheck;

  final ShownActors shown;

  public Participant(Parts parts, IntConsumer onBadInput) {
    this.parts = parts;
    env = parts.engine.env;
    history = new WorldHistory(parts.engine);
    shown = new ShownActors(parts.engine, history);
    inputs = new PlayerInputs(parts);
    parts.codec.canName = history::isConfirmed;
    step = new MatchStep(parts, history, shown, inputs, onBadInput);
  }

  public Timeline timeline() {
    return Objects.requireNonNull(timeline);
  }

  public int player() {
    return seat == null ? WorldHistory.NO_PLAYER : seat.player;
  }

  public boolean hasEnded() {
    return isFinished || stopReason != null;
  }

  /** Whether the step that finishes the match is confirmed here, and was at the host. */
  public boolean hasAgreedEnd() {
    return timeline != null && timeline.isOver() && agreedStep >= timeline.confirmed;
  }

  /** Makes the timeline of a match that this world will {@link #start} after a step. */
  public Timeline prepare(Settings settings, long start) {
    parts.clock.rate = settings.rate();
    step.setSeed(settings.seed());
    inputDelay = settings.delayFor(0);
    timeline = new Timeline(this, settings, start);
    return timeline;
  }

  /** Starts from the world as it is. */
  public void start() {
    history.start(timeline().now);
    timeline().addChecksum(history.checksum());
    shown.show();
  }

  /** Starts from a {@link Timeline#snapshot}, whose step has been read. If that fails, it stops. */
  public void start(WireReader snapshot, int source) {
    Difference difference;
    try {
      parts.inputs.restoreTakeNoNulls(readMethods(snapshot));
      difference = history.start(timeline().now, snapshot);
    } catch (Throwable thrown) {
      ReplicationException failure = Failures.describe("cannot load the match's state", thrown);
      env.failures.add("cannot load the match's state", thrown);
      stopAsItIs(String.valueOf(failure.getMessage()));
      return;
    }
    timeline().addChecksum(history.checksum());
    shown.show();
    if (difference != null) {
      stopAsItIs(report(timeline().now, difference, source));
    }
  }

  /** Gives this world's player the inputs that are due before the next step. */
  public void takeInputs() {
    long last = timeline().now + 1 + inputDelay;
    while (seat != null && seat.owesInputs() && seat.inputs.last() < last) {
      seat.inputs.add(inputs.take());
    }
  }

  /** Takes the inputs of another player that a host has passed on, for the steps of a range. */
  public void takePassedOn(int serial, long first, long last, byte[] value) {
    Timeline known = timeline();
    Seat other = known.roster.find(serial);
    if (other != null
        && other != seat
        && first <= other.inputs.last() + 1
        && last > other.inputs.last()) {
      inputs.split(value);
      while (other.inputs.last() < Math.min(last, known.confirmed + known.settings.maxLag())) {
        other.inputs.add(value);
      }
    }
  }

  /** Ends the match here, on the last step that is certain. */
  public void stop(String reason) {
    if (!hasEnded() && timeline != null && timeline.checksums.last() >= timeline.confirmed) {
      timeline.settle();
      isFinished = hasAgreedEnd();
    }
    stopAsItIs(reason);
  }

  public void stopAsItIs(String reason) {
    stopReason = hasEnded() ? stopReason : ErrorLog.oneLine(reason);
  }

  /** Tells the game of a desync, and returns its words. */
  public String report(long ofStep, Difference difference, int otherPlayer) {
    Desync desync =
        new Desync(
            ofStep,
            otherPlayer,
            difference.netId(),
            difference.className(),
            difference.property(),
            difference.ours(),
            difference.theirs());
    for (Consumer<? super Desync> callback : List.copyOf(onDesync)) {
      try {
        callback.accept(desync);
      } catch (Throwable thrown) {
        env.failures.add("an onDesync callback failed", thrown);
      }
    }
    if (onDesync.isEmpty()) {
      env.failures.addPassedOn("a desync", new IllegalArgumentException(desync.toString()));
    }
    return "a desync: " + desync;
  }

  private Set<StepMethod> readMethods(WireReader in) {
    Set<StepMethod> methods = new HashSet<>();
    for (int left = in.varint(); left > 0; left--) {
      if (!(env.schema.calls.procedure(in.varint()) instanceof StepMethod method)) {
        throw new MalformedException("the snapshot has a method that is not in the schema");
      }
      methods.add(method);
    }
    return methods;
  }
}
