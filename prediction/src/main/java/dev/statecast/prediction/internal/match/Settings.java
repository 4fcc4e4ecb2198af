package dev.statecast.prediction.internal.match;

import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.prediction.internal.StepClock;

/**
 * What a host decides for its match.
 *
 * @param inputDelay in steps, or {@link #AUTOMATIC}
 */
public record Settings(
    int rate,
    int minPlayers,
    int maxPlayers,
    int spectators,
    int inputDelay,
    int maxRollback,
    int timeoutMillis,
    boolean hostPlays,
    long seed) {
  public static final int AUTOMATIC = -1;
  public static final int MAX_PLAYERS = 8;
  public static final int MAX_SPECTATORS = 256;

  /** For the input delay and for a rollback. */
  public static final int MAX_STEPS = 1000;

  /** A peer has this long to load a snapshot, and may be this far behind. */
  public static final int PATIENCE_SECONDS = 30;

  /** A longer round trip neither raises the input delay nor excuses a late input. */
  public static final int MAX_ROUND_TRIP_MILLIS = 1000;

  /** What the automatic input delay adds for jitter, in steps. */
  public static final int DELAY_MARGIN = 2;

  public Settings {
    check("the steps a second", rate, 1, StepClock.MAX_RATE);
    check("the players", minPlayers, 1, MAX_PLAYERS);
    check("the most players", maxPlayers, minPlayers, MAX_PLAYERS);
    check("the spectators", spectators, 0, MAX_SPECTATORS);
    check("the input delay", inputDelay == AUTOMATIC ? 0 : inputDelay, 0, MAX_STEPS);
    check("the steps of a rollback", maxRollback, 0, MAX_STEPS);
    check("the timeout in milliseconds", timeoutMillis, 100, 600_000);
  }

  public static void check(String what, long value, int min, int max) {
    if (value < min || value > max) {
      throw new IllegalArgumentException(
          what + " must be from " + min + " to " + max + ", not " + value);
    }
  }

  /** Throws {@link MalformedException} if they are bad. */
  public static Settings read(WireReader in) {
    try {
      return new Settings(
          in.varint(),
          in.varint(),
          in.varint(),
          in.varint(),
          in.varint() + AUTOMATIC,
          in.varint(),
          in.varint(),
          in.oneByte() != 0,
          in.fixed64());
    } catch (IllegalArgumentException e) {
      throw new MalformedException(String.valueOf(e.getMessage()));
    }
  }

  public void write(WireWriter out) {
    for (int each :
        new int[] {
          rate,
          minPlayers,
          maxPlayers,
          spectators,
          inputDelay - AUTOMATIC,
          maxRollback,
          timeoutMillis
        }) {
      out.varint(each);
    }
    out.oneByte(hostPlays ? 1 : 0);
    out.fixed64(seed);
  }

  public long timeoutNanos() {
    return timeoutMillis * 1_000_000L;
  }

  /** How many steps take so long, rounded up. */
  public int stepsIn(double millis) {
    return (int) Math.ceil(millis * rate / 1000);
  }

  /** The input delay if an input takes so long from one player to another. */
  public int delayFor(double millis) {
    int needed = stepsIn(Math.min(millis, MAX_ROUND_TRIP_MILLIS)) + DELAY_MARGIN - maxRollback;
    return inputDelay != AUTOMATIC ? inputDelay : Math.max(needed, Math.round(rate / 30f));
  }

  public int maxDelay() {
    return delayFor(MAX_ROUND_TRIP_MILLIS);
  }

  /** How far a player's inputs can be past the last step that the host has sealed. */
  public int maxLead() {
    return maxRollback + maxDelay() + 1;
  }

  /** How far another peer may be ahead of a world's confirmed step, or behind it. */
  public int maxLag() {
    return PATIENCE_SECONDS * rate + 2 * maxLead();
  }

  /** How many steps a log keeps: a power of two. */
  int logSize() {
    return Integer.highestOneBit(maxLag() + 4 * maxLead()) << 1;
  }
}
