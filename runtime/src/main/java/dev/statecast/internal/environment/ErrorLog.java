package dev.statecast.internal.environment;

import java.util.function.LongSupplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Logs failures with their stacks. Clients can cause them, so their rate and text are limited. */
public final class ErrorLog {
  private static final int MAX_PER_SECOND = 20;
  private static final int MAX_CAUSES = 16;
  private static final int MAX_LINE_CHARS = 1000;

  private final LongSupplier nanoClock;
  private long second;
  private int inSecond;

  ErrorLog(LongSupplier nanoClock) {
    this.nanoClock = nanoClock;
  }

  /** Text that may quote a peer must not be able to forge lines in a log. */
  public static String oneLine(String text) {
    StringBuilder line = new StringBuilder();
    text.codePoints()
        .limit(MAX_LINE_CHARS)
        .map(c -> Character.isISOControl(c) || c == 0x2028 || c == 0x2029 ? ' ' : c)
        .forEach(line::appendCodePoint);
    return line.toString();
  }

  void write(Throwable failure) {
    long now = nanoClock.getAsLong() / 1_000_000_000;
    inSecond = now == second ? inSecond + 1 : 1;
    second = now;
    Logger logger = Logger.getLogger("dev.statecast");
    if (inSecond <= MAX_PER_SECOND) {
      logger.log(Level.SEVERE, oneLine(String.valueOf(failure.getMessage())), printable(failure));
    } else if (inSecond == MAX_PER_SECOND + 1) {
      logger.severe("further errors of this second are not logged; World.onError hears of all");
    }
  }

  /** A message may quote a player, who must not be able to forge lines in the log. */
  private static Throwable printable(Throwable failure) {
    Throwable each = failure;
    for (int depth = 0; each != null && depth < MAX_CAUSES; depth++, each = each.getCause()) {
      if (!oneLine(each.toString()).equals(each.toString()) || each.getSuppressed().length > 0) {
        return new OneLineCopy(failure, MAX_CAUSES);
      }
    }
    return each == null ? failure : new OneLineCopy(failure, MAX_CAUSES);
  }

  /** Prints as an exception and its causes do, with each message on one line. */
  @SuppressWarnings("OverrideThrowableToString") // The line starts with the original's class.
  private static final class OneLineCopy extends Exception {
    private static final long serialVersionUID = 1;

    OneLineCopy(Throwable original, int causes) {
      super(oneLine(original.toString()), causeOf(original, causes));
      setStackTrace(original.getStackTrace());
    }

    private static @Nullable Throwable causeOf(Throwable original, int causes) {
      Throwable cause = original.getCause();
      return cause == null || causes == 0 ? null : new OneLineCopy(cause, causes - 1);
    }

    @Override
    public String toString() {
      return String.valueOf(getMessage());
    }
  }
}
