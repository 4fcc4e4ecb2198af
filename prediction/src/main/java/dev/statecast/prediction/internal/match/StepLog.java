package dev.statecast.prediction.internal.match;

import java.util.Arrays;

/** A value for each of the latest steps: a player's inputs, or a world's checksums. */
public final class StepLog {
  static final byte[] EMPTY = {};

  private final byte[][] ring;
  private long first;
  private long last;

  /** Hints fill the ring from the last certain value to here. */
  private long heard;

  private boolean wasMisheard;

  /** Its first value is for the step after this one. */
  public StepLog(long after, Settings settings) {
    ring = new byte[settings.logSize()][];
    restartAfter(after);
  }

  /** The step of the oldest value that it has. */
  public long first() {
    return Math.max(first, heard - ring.length + 1);
  }

  /** The step of the last certain value. */
  public long last() {
    return last;
  }

  /** The step of the last value, certain or hinted. */
  public long heard() {
    return heard;
  }

  /** Whether a hint has ever turned out wrong. */
  public boolean wasMisheard() {
    return wasMisheard;
  }

  /** Past the last value, it guesses that one again. */
  public byte[] get(long step) {
    return heard < first ? EMPTY : ring[index(Math.min(step, heard))];
  }

  public void add(byte[] value) {
    last++;
    if (last <= heard && !Arrays.equals(ring[index(last)], value)) {
      wasMisheard = true;
      heard = last;
    }
    heard = Math.max(heard, last);
    ring[index(last)] = value;
  }

  /** Adds a value that is only a better guess, until {@link #add} gives the certain one. */
  public void hint(byte[] value) {
    ring[index(++heard)] = value;
  }

  /** Forgets all values. */
  public void restartAfter(long step) {
    first = step + 1;
    last = step;
    heard = step;
  }

  private int index(long step) {
    return (int) step & (ring.length - 1);
  }
}
