package dev.statecast.internal.schema;

/** A description that cannot be read or does not hold together. */
public class DescriptionException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;
  private static final int MAX_QUOTED = 80;

  public DescriptionException(String message) {
    super(message);
  }

  public static DescriptionException atLine(int line, String problem) {
    return new DescriptionException("line " + line + ": " + problem);
  }

  /** Text from a file or a peer, cut to a length that suits a message. */
  public static String quote(String text) {
    return '"' + (text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text) + '"';
  }

  /** A name or a number that two lines claim. */
  public static final class Clash extends DescriptionException {
    private static final long serialVersionUID = 1;

    Clash(int line, String what, int firstLine) {
      super("line " + line + ": " + what + " is also on line " + firstLine);
    }
  }
}
