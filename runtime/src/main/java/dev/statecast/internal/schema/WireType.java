package dev.statecast.internal.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * What a value is on the wire, whatever its Java type. Its text is {@code int}, {@code int?} for a
 * box, {@code enum:game.Mode} or {@code map<string,list<struct:game.Item>>}.
 *
 * @param boxed whether a primitive may be null
 * @param name the declaration of an enum, struct or union, else empty
 */
public record WireType(Kind kind, boolean boxed, String name, List<WireType> arguments) {
  /** Type arguments nest at most this deep. */
  public static final int MAX_DEPTH = 32;

  /** The kinds of value. */
  public enum Kind {
    BOOL,
    BYTE,
    SHORT,
    CHAR,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    STRING,
    BYTES,
    ACTOR,
    ENUM,
    STRUCT,
    UNION,
    LIST,
    SET,
    OPTIONAL,
    MAP;

    public boolean isPrimitive() {
      return switch (this) {
        case BOOL, BYTE, SHORT, CHAR, INT, LONG, FLOAT, DOUBLE -> true;
        default -> false;
      };
    }

    public boolean isFloating() {
      return this == FLOAT || this == DOUBLE;
    }

    public boolean isNamed() {
      return this == ENUM || this == STRUCT || this == UNION;
    }

    /** Whether its first argument is a key. */
    public boolean isKeyed() {
      return this == SET || this == MAP;
    }

    int arity() {
      return switch (this) {
        case MAP -> 2;
        case LIST, SET, OPTIONAL -> 1;
        default -> 0;
      };
    }

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public WireType {
    arguments = List.copyOf(arguments);
  }

  public static WireType of(Kind kind, WireType... arguments) {
    return new WireType(kind, false, "", List.of(arguments));
  }

  public static WireType box(Kind primitive) {
    return new WireType(primitive, true, "", List.of());
  }

  public static WireType named(Kind kind, String name) {
    return new WireType(kind, false, name, List.of());
  }

  /**
   * How many {@code int} words a table row gives this value; with none, it takes one object slot.
   * Generated replicators index rows by this rule.
   */
  public int words() {
    if (boxed || !(kind.isPrimitive() || kind == Kind.ENUM)) {
      return 0;
    }
    return kind == Kind.LONG || kind == Kind.DOUBLE ? 2 : 1;
  }

  /** Reads what {@link #toString} wrote, or throws {@link IllegalArgumentException}. */
  public static WireType parse(String text) {
    return parse(text, 0);
  }

  private static WireType parse(String text, int depth) {
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException("a type nests deeper than " + MAX_DEPTH);
    }
    for (Kind kind : Kind.values()) {
      String word = kind.word();
      if (!text.startsWith(word)) {
        continue;
      }
      String rest = text.substring(word.length());
      if (kind.isNamed() && rest.length() > 1 && rest.startsWith(":")) {
        return named(kind, rest.substring(1));
      } else if (kind.isPrimitive() && rest.equals("?")) {
        return box(kind);
      } else if (!kind.isNamed() && kind.arity() == 0 && rest.isEmpty()) {
        return of(kind);
      } else if (kind.arity() > 0 && rest.startsWith("<") && rest.endsWith(">")) {
        List<WireType> arguments = parseArguments(rest.substring(1, rest.length() - 1), depth + 1);
        if (arguments.size() == kind.arity()) {
          return new WireType(kind, false, "", arguments);
        }
      }
    }
    throw new IllegalArgumentException(DescriptionException.quote(text) + " is not a type");
  }

  private static List<WireType> parseArguments(String text, int depth) {
    List<WireType> arguments = new ArrayList<>();
    int open = 0;
    int start = 0;
    for (int i = 0; i <= text.length(); i++) {
      char c = i < text.length() ? text.charAt(i) : ',';
      open += c == '<' ? 1 : c == '>' ? -1 : 0;
      if (c == ',' && open == 0) {
        arguments.add(parse(text.substring(start, i), depth));
        start = i + 1;
      }
    }
    return open == 0 ? arguments : List.of();
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(kind.word());
    if (kind.isNamed()) {
      text.append(':').append(name);
    }
    for (int i = 0; i < arguments.size(); i++) {
      text.append(i == 0 ? '<' : ',').append(arguments.get(i));
    }
    return text.append(boxed ? "?" : arguments.isEmpty() ? "" : ">").toString();
  }
}
