package dev.statecast.prediction.internal.recording;

import dev.statecast.internal.model.SchemaModel;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.prediction.internal.match.Participant;
import dev.statecast.prediction.internal.match.Role;
import dev.statecast.prediction.internal.match.Roster;
import dev.statecast.prediction.internal.match.Seat;
import dev.statecast.prediction.internal.match.Settings;
import dev.statecast.prediction.internal.match.StepRun;
import dev.statecast.prediction.internal.match.Timeline;
import dev.statecast.prediction.internal.rollback.Difference;
import dev.statecast.prediction.internal.rollback.WorldHistory;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives a world the steps of a tape, and compares each checksum with the recorded one. */
public final class Playback implements Role {
  /** It runs at once up to this step. */
  public long skipsTo;

  private final Participant self;
  private final WireReader in;
  private final Timeline timeline;
  private final Roster roster;
  private final byte[][] inputs = Recorder.noInputs();
  private final byte[] checksum = new byte[Integer.BYTES];
  private @Nullable WireReader snapshot;

  /** What a tape begins with. */
  public record Start(
      Settings settings, int players, long step, WireReader snapshot, WireReader steps) {
    /** Throws {@link IllegalArgumentException} if the tape is of another schema, or is bad. */
    public static Start of(Tape tape, SchemaModel schema) {
      if (tape.content.size() == 0) {
        throw new IllegalArgumentException("nothing is recorded yet");
      }
      // A match may still be adding to the tape.
      WireReader in = WireReader.of(tape.content.toByteArray());
      try {
        if (!Arrays.equals(in.bytes(Tape.MAX_BYTES), schema.fingerprint)) {
          throw new IllegalArgumentException(
              "the recording was made with another schema than this "
                  + schema.name
                  + "Schema; it plays only on the build that made it");
        }
        int most = Settings.MAX_PLAYERS;
        Settings settings = new Settings(in.varint(), 1, most, 0, 0, 0, 1000, false, in.fixed64());
        int players = in.oneByte();
        WireReader snapshot = WireReader.of(in.bytes(Tape.MAX_BYTES));
        return new Start(settings, players, Roster.readStep(snapshot), snapshot, in);
      } catch (MalformedException e) {
        throw new IllegalArgumentException("the recording is corrupt: " + e.getMessage(), e);
      }
    }
  }

  public Playback(Participant self, Start start) {
    this.self = self;
    in = start.steps;
    snapshot = start.snapshot;
    timeline = self.prepare(start.settings, start.step);
    roster = timeline.roster;
    join(start.players, start.step);
    timeline.listeners.add(this::compare);
  }

  @Override
  public void update() {
    if (snapshot != null) {
      self.start(snapshot, WorldHistory.NO_PLAYER);
      snapshot = null;
    }
  }

  @Override
  public int stepsToRun(int due) {
    return (int) Math.min(Integer.MAX_VALUE, Math.max(due, skipsTo - timeline.now));
  }

  @Override
  public int prepareStep() {
    try {
      if (in.hasMore()) {
        readStep(timeline.now + 1);
      } else {
        self.isFinished = true;
      }
    } catch (MalformedException e) {
      String why = "it is corrupt: " + e.getMessage();
      self.env.failures.add("cannot play the recording", new IllegalArgumentException(why, e));
      self.stopAsItIs("cannot play the recording: " + why);
    }
    return 0;
  }

  @Override
  public void afterSteps() {
    self.isFinished |= self.stopReason == null && (!in.hasMore() || timeline.isOver());
  }

  @Override
  public void leave() {
    self.stop(Participant.HAS_LEFT);
  }

  private void readStep(long step) {
    int flags = in.varint();
    roster.forgetUpTo(step - 1);
    for (Seat seat : roster.seats) {
      seat.leaveStep =
          (flags >>> (Recorder.LEAVES_SHIFT + seat.player) & 1) != 0 ? step : seat.leaveStep;
    }
    for (int player = 0; player < inputs.length; player++) {
      if ((flags >>> player & 1) != 0) {
        inputs[player] = in.bytes(self.inputs.maxBytes());
        self.inputs.split(inputs[player]);
      }
    }
    roster.seats.forEach(seat -> seat.inputs.add(inputs[seat.player]));
    join(flags >>> Recorder.JOINS_SHIFT, step);
    in.raw(checksum, 0, checksum.length);
    roster.sealed = step;
  }

  private void join(int players, long step) {
    for (int player = 0; player < inputs.length; player++) {
      if ((players >>> player & 1) != 0) {
        if (roster.seatOf(player, step) != null) {
          throw new MalformedException("a player joins twice");
        }
        roster.join(player, step);
      }
    }
  }

  private void compare(StepRun run) {
    self.history.forgetUpTo(run.step);
    if (!Arrays.equals(checksum, timeline.checksums.get(run.step))) {
      self.stopAsItIs(self.report(run.step, Difference.UNKNOWN, WorldHistory.NO_PLAYER));
    }
  }
}
