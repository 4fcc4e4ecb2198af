package dev.statecast.internal.json;

/** Text that is not JSON, or a value that is not what its reader needs. */
public final class JsonException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The path is empty, or such as {@code actors[0].id}. */
  JsonException(String text, int offset, String path, String problem) {
    super(place(text, offset) + (path.isEmpty() ? "" : ", " + path) + ": " + problem);
  }

  private static String place(String text, int offset) {
    int line = 1;
    int lineStart = JsonParser.start(text);
    for (int i = 0; i < offset; i++) {
      char c = text.charAt(i);
      if (c == '\n' || (c == '\r' && !text.startsWith("\n", i + 1))) {
        line++;
        lineStart = i + 1;
      }
    }
    return "line " + line + ", column " + (text.codePointCount(lineStart, offset) + 1);
  }
}
