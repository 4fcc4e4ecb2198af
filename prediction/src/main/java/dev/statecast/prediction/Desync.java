package dev.statecast.prediction;

import dev.statecast.prediction.internal.rollback.Difference;

/**
 * The first step after which two worlds of a match differ, and the first thing that does. Values
 * are JSON. The class, the property and the values are empty if only the checksums could be
 * compared, as in a playback.
 *
 * @param otherPlayer the other world's player, or {@link Match#NO_PLAYER}
 * @param netId the actor's, or 0
 * @param property as in {@code Fighter.x}; {@code the actor} if its spawn, parent or player differs
 */
public record Desync(
    long step,
    int otherPlayer,
    int netId,
    String className,
    String property,
    String localValue,
    String remoteValue) {
  /** One line that is safe to log. A long value is shown where it begins to differ. */
  @Override
  public String toString() {
    String there = otherPlayer == Match.NO_PLAYER ? "there" : "at player " + otherPlayer;
    return new Difference(netId, className, property, localValue, remoteValue)
        .describe(step, "here", there);
  }
}
