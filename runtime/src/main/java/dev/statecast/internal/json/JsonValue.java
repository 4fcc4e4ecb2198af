package dev.statecast.internal.json;

import dev.statecast.internal.value.JsonPrinter;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One value of a parsed text. Asked for as what it is not, it throws {@link JsonException}. */
public final class JsonValue {
  /** The kinds of value, as messages name them. */
  enum Type {
    OBJECT("an object"),
    ARRAY("an array"),
    STRING("a string"),
    NUMBER("a number"),
    BOOLEAN("true or false"),
    NULL("null");

    final String words;

    Type(String words) {
      this.words = words;
    }
  }

  private static final int MAX_QUOTED = 60;

  Type type = Type.NULL;

  /** A string's content, or the text of a number or a boolean. */
  String scalar = "";

  Map<String, JsonValue> members = Map.of();
  List<JsonValue> elements = List.of();

  private final String text;
  private final int offset;
  private final @Nullable JsonValue parent;

  /** Its name in an object, or its index in an array. */
  private final Object key;

  JsonValue(String text, int offset, @Nullable JsonValue parent, Object key) {
    this.text = text;
    this.offset = offset;
    this.parent = parent;
    this.key = key;
  }

  /** Text from a file, fit for a message. */
  public static String quote(String text) {
    return JsonPrinter.quote(
        text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text);
  }

  public boolean isNull() {
    return type == Type.NULL;
  }

  public boolean isObject() {
    return type == Type.OBJECT;
  }

  /** In the order of the text. */
  public Map<String, JsonValue> members() {
    expect(Type.OBJECT);
    return members;
  }

  public JsonValue require(String name) {
    JsonValue value = members().get(name);
    if (value == null) {
      throw error(quote(name) + " is missing");
    }
    return value;
  }

  /** Null if it is missing, or is null. */
  public @Nullable JsonValue optional(String name) {
    JsonValue value = members().get(name);
    return value == null || value.isNull() ? null : value;
  }

  public void allowOnly(String... names) {
    List<String> allowed = List.of(names);
    for (Map.Entry<String, JsonValue> member : members().entrySet()) {
      if (!allowed.contains(member.getKey())) {
        throw member.getValue().error("this key is not known; the choices are " + allowed);
      }
    }
  }

  public List<JsonValue> elements() {
    expect(Type.ARRAY);
    return elements;
  }

  public String string() {
    expect(Type.STRING);
    return scalar;
  }

  public byte[] base64() {
    try {
      return Base64.getDecoder().decode(string());
    } catch (IllegalArgumentException e) {
      throw error("expected bytes in Base64, not " + quote(scalar));
    }
  }

  public boolean bool() {
    expect(Type.BOOLEAN);
    return scalar.equals("true");
  }

  /** A whole number in a range, which may be written as {@code 1e3} or {@code 1000.0} too. */
  public long integer(long min, long max) {
    expect(Type.NUMBER);
    try {
      long value = new BigDecimal(scalar).longValueExact();
      if (value >= min && value <= max) {
        return value;
      }
    } catch (ArithmeticException | NumberFormatException ignored) {
      // A fraction or a huge number gets the same message as any other outside the range.
    }
    throw error("expected a whole number from " + min + " to " + max + ", not " + scalar);
  }

  public int floatBits() {
    float value = Float.parseFloat(decimal());
    checkFinite(value, "float");
    return Float.floatToRawIntBits(value);
  }

  public long doubleBits() {
    double value = Double.parseDouble(decimal());
    checkFinite(value, "double");
    return Double.doubleToRawLongBits(value);
  }

  /** An exception that gives this value's line, column and path. */
  public JsonException error(String problem) {
    return errorAt(offset, problem);
  }

  JsonException errorAt(int at, String problem) {
    return new JsonException(text, at, path(), problem);
  }

  private String path() {
    if (parent == null) {
      return "";
    }
    String above = parent.path();
    if (key instanceof String name) {
      return above
          + (above.isEmpty() ? "" : ".")
          + (name.matches("\\w{1,60}") ? name : quote(name));
    }
    return above + "[" + key + "]";
  }

  private String decimal() {
    if (type != Type.STRING || !List.of("NaN", "Infinity", "-Infinity").contains(scalar)) {
      expect(Type.NUMBER);
    }
    return scalar;
  }

  private void checkFinite(double value, String name) {
    if (type == Type.NUMBER && Double.isInfinite(value)) {
      throw error(scalar + " is too large for a " + name);
    }
  }

  private void expect(Type wanted) {
    if (type != wanted) {
      String found =
          switch (type) {
            case STRING -> "the string " + quote(scalar);
            case NUMBER, BOOLEAN -> scalar;
            default -> type.words;
          };
      throw error("expected " + wanted.words + ", not " + found);
    }
  }
}
