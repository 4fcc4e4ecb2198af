package dev.statecast.internal.json;

import dev.statecast.internal.wire.Utf8;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses JSON as RFC 8259 has it, after an optional byte order mark. A key given twice is an error,
 * and half of a surrogate pair becomes U+FFFD.
 */
public final class JsonParser {
  private static final int MAX_NUMBER_CHARS = 400;
  private static final int END = -1;
  private static final Pattern NUMBER =
      Pattern.compile("-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][+-]?[0-9]+)?");
  private static final Pattern HEX = Pattern.compile("[0-9a-fA-F]{4}");

  private final String text;
  private final int maxDepth;
  private int at;

  private JsonParser(String text, int maxDepth) {
    this.text = text;
    this.maxDepth = maxDepth;
    at = start(text);
  }

  /** The text's one value, or a {@link JsonException}. */
  public static JsonValue parse(String text, int maxDepth) {
    JsonParser parser = new JsonParser(text, maxDepth);
    JsonValue value = parser.readValue(null, "", 1);
    if (parser.peek() != END) {
      throw parser.unexpected(value, "the end of the text");
    }
    return value;
  }

  static int start(String text) {
    return text.startsWith("\uFEFF") ? 1 : 0;
  }

  private JsonValue readValue(@Nullable JsonValue parent, Object key, int depth) {
    int first = peek();
    JsonValue value = new JsonValue(text, at, parent, key);
    if ((first == '{' || first == '[') && depth > maxDepth) {
      throw value.error("values nest deeper than the limit of " + maxDepth);
    } else if (first == '{') {
      readObject(value, depth);
    } else if (first == '[') {
      readArray(value, depth);
    } else if (first == '"') {
      value.type = JsonValue.Type.STRING;
      value.scalar = readString(value);
    } else {
      readWord(value);
    }
    return value;
  }

  private void readObject(JsonValue object, int depth) {
    object.type = JsonValue.Type.OBJECT;
    object.members = new LinkedHashMap<>();
    for (boolean more = open('}'); more; more = next(object, '}')) {
      if (peek() != '"') {
        throw unexpected(object, "a key in double quotes");
      }
      int keyStart = at;
      String key = readString(object);
      if (object.members.containsKey(key)) {
        throw object.errorAt(keyStart, JsonValue.quote(key) + " is given twice");
      } else if (!take(':')) {
        throw unexpected(object, "a colon");
      }
      object.members.put(key, readValue(object, key, depth + 1));
    }
  }

  private void readArray(JsonValue array, int depth) {
    array.type = JsonValue.Type.ARRAY;
    array.elements = new ArrayList<>();
    for (boolean more = open(']'); more; more = next(array, ']')) {
      array.elements.add(readValue(array, array.elements.size(), depth + 1));
    }
  }

  /** Passes an opening bracket, and returns whether anything comes before the closing one. */
  private boolean open(char closing) {
    at++;
    return !take(closing);
  }

  private boolean next(JsonValue container, char closing) {
    if (take(closing)) {
      return false;
    } else if (!take(',')) {
      throw unexpected(container, "a comma or " + closing);
    }
    int comma = at - 1;
    if (peek() == closing) {
      throw container.errorAt(comma, "JSON allows no comma before " + closing);
    }
    return true;
  }

  private void readWord(JsonValue value) {
    int start = at;
    while (at < text.length() && isWordPart(text.charAt(at))) {
      at++;
    }
    String word = text.substring(start, at);
    value.scalar = word;
    if (word.isEmpty()) {
      throw unexpected(value, "a value");
    } else if (word.length() > MAX_NUMBER_CHARS) {
      throw value.error("a number has at most " + MAX_NUMBER_CHARS + " characters");
    } else if (word.equals("true") || word.equals("false")) {
      value.type = JsonValue.Type.BOOLEAN;
    } else if (NUMBER.matcher(word).matches()) {
      value.type = JsonValue.Type.NUMBER;
    } else if (!word.equals("null")) {
      throw value.error(
          JsonValue.quote(word)
              + " is not a JSON number, true, false or null; text and NaN go in double quotes");
    }
  }

  private static boolean isWordPart(char c) {
    return Character.isLetterOrDigit(c) || c == '-' || c == '+' || c == '.';
  }

  private String readString(JsonValue in) {
    int start = at++;
    StringBuilder content = new StringBuilder();
    while (true) {
      if (at == text.length()) {
        throw in.errorAt(start, "the string is not closed");
      }
      char c = text.charAt(at++);
      if (c == '"') {
        break;
      } else if (c < ' ') {
        throw in.errorAt(
            at - 1, "the string is not closed, or has a raw line end or tab; use \\n, \\t");
      }
      content.append(c == '\\' ? readEscape(in) : c);
    }
    return Utf8.wellFormed(content.toString());
  }

  private char readEscape(JsonValue in) {
    int simple = at < text.length() ? "\"\\/bfnrt".indexOf(text.charAt(at)) : -1;
    if (simple >= 0) {
      at++;
      return "\"\\/\b\f\n\r\t".charAt(simple);
    }
    String digits = at + 5 <= text.length() ? text.substring(at + 1, at + 5) : "";
    if (!text.startsWith("u", at) || !HEX.matcher(digits).matches()) {
      throw in.errorAt(at - 1, "this is no JSON escape; a backslash itself is written twice");
    }
    at += 5;
    return (char) Integer.parseInt(digits, 16);
  }

  /** The next character that is not white space. */
  private int peek() {
    while (at < text.length() && " \t\r\n".indexOf(text.charAt(at)) >= 0) {
      at++;
    }
    return at < text.length() ? text.codePointAt(at) : END;
  }

  private boolean take(char wanted) {
    boolean found = peek() == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private JsonException unexpected(JsonValue in, String wanted) {
    int next = peek();
    String found;
    if (next == END) {
      found = "the end of the text";
    } else if (next == '/' || next == '#') {
      found = "a comment, which JSON does not have";
    } else if (next > ' ' && next < 0x7F) {
      found = String.valueOf((char) next);
    } else {
      found = String.format(Locale.ROOT, "the character U+%04X", next);
    }
    return in.errorAt(at, "expected " + wanted + ", not " + found);
  }
}
