package dev.statecast.prediction.internal.recording;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.prediction.internal.match.Settings;
import dev.statecast.prediction.internal.match.StepRun;
import dev.statecast.prediction.internal.match.Timeline;
import java.util.Arrays;

/** Writes a match's confirmed state to a tape, and then each step that is confirmed. */
public final class Recorder {
  /** In a step's first number, above the bits of the players whose input has changed. */
  static final int JOINS_SHIFT = Settings.MAX_PLAYERS;

  static final int LEAVES_SHIFT = 2 * Settings.MAX_PLAYERS;

  private final Environment env;
  private final Tape tape;
  private final byte[][] lastInputs = noInputs();

  public Recorder(Environment env, Tape tape) {
    this.env = env;
    this.tape = tape;
  }

  static byte[][] noInputs() {
    return new byte[Settings.MAX_PLAYERS][0];
  }

  public void start(Timeline timeline) {
    WireWriter out = tape.content;
    out.bytes(env.schema.fingerprint);
    out.varint(timeline.settings.rate());
    out.fixed64(timeline.settings.seed());
    out.oneByte(timeline.roster.playersAfter(timeline.confirmed));
    out.bytes(timeline.snapshot());
    tape.firstStep = timeline.confirmed;
    tape.lastStep = timeline.confirmed;
    timeline.listeners.add(run -> add(run, timeline.checksums.get(run.step)));
  }

  private void add(StepRun run, byte[] checksum) {
    if (run.step != tape.lastStep + 1) {
      return;
    }
    int changed = 0;
    for (int player = 0; player < lastInputs.length; player++) {
      changed |= Arrays.equals(lastInputs[player], run.inputs[player]) ? 0 : 1 << player;
    }
    WireWriter out = tape.content;
    int sizeBefore = out.size();
    out.varint(changed | run.joins << JOINS_SHIFT | run.leaves << LEAVES_SHIFT);
    for (int rest = changed; rest != 0; rest &= rest - 1) {
      int player = Integer.numberOfTrailingZeros(rest);
      lastInputs[player] = run.inputs[player];
      out.bytes(lastInputs[player]);
    }
    out.raw(checksum, 0, checksum.length);
    if (out.size() <= Tape.MAX_BYTES) {
      tape.lastStep++;
    } else {
      out.truncate(sizeBefore);
      env.warnings.add(
          "a recording has reached its limit of "
              + Tape.MAX_BYTES
              + " bytes, and ends at step "
              + tape.lastStep);
    }
  }
}
