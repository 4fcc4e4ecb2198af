package dev.statecast.prediction.internal.rollback;

import dev.statecast.NetId;
import dev.statecast.internal.environment.ErrorLog;

/**
 * The first thing in which two states differ.
 *
 * @param netId 0, and the class's name empty, if it is no actor's
 */
public record Difference(int netId, String className, String property, String ours, String theirs) {
  /** For a step whose changes one side no longer has. */
  public static final Difference UNKNOWN = new Difference(NetId.NONE, "", "", "", "");

  private static final int SHOWN_CHARS = 160;

  /** Words for an error, with what is said of where each value is from. */
  public String describe(long step, String whereOurs, String whereTheirs) {
    if (property.isEmpty()) {
      return "step " + step + " has another checksum " + whereOurs + " than " + whereTheirs;
    }
    int common = 0;
    while (common < Math.min(ours.length(), theirs.length())
        && ours.charAt(common) == theirs.charAt(common)) {
      common++;
    }
    String actor =
        className.isEmpty()
            ? ""
            : " on " + className + " with NetId " + Integer.toUnsignedString(netId);
    return ErrorLog.oneLine(
        "step "
            + step
            + " differs"
            + actor
            + ": "
            + property
            + " is "
            + around(ours, common)
            + " "
            + whereOurs
            + ", and "
            + around(theirs, common)
            + " "
            + whereTheirs);
  }

  /** A long value is shown where it begins to differ. */
  private static String around(String value, int at) {
    int start = value.length() <= SHOWN_CHARS ? 0 : Math.max(0, at - SHOWN_CHARS / 2);
    int end = Math.min(value.length(), start + SHOWN_CHARS);
    return (start > 0 ? "..." : "")
        + value.substring(start, end)
        + (end < value.length() ? "..." : "");
  }
}
