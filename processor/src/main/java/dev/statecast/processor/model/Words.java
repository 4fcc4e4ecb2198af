package dev.statecast.processor.model;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Changes the spelling of names. */
public final class Words {
  private static final Pattern QUALIFIER = Pattern.compile("[^.(;\\-]+\\.");

  private Words() {}

  /** {@code game.Range(java.lang.Float)} gives {@code Range(Float)}. */
  public static String unqualified(String type) {
    return QUALIFIER.matcher(type).replaceAll("");
  }

  public static String capitalize(String name) {
    int first = name.codePointAt(0);
    return Character.toString(Character.toUpperCase(first))
        + name.substring(Character.charCount(first));
  }

  /** {@code Health} gives {@code health}, and {@code HP} stays, as with JavaBeans. */
  public static String decapitalize(String name) {
    int first = name.codePointAt(0);
    String rest = name.substring(Character.charCount(first));
    boolean acronym = !rest.isEmpty() && Character.isUpperCase(rest.codePointAt(0));
    return acronym ? name : Character.toString(Character.toLowerCase(first)) + rest;
  }

  /** {@code hitPoints} gives {@code hit_Points}. */
  public static String snake(String name) {
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < name.length(); at++) {
      if (at > 0 && startsWord(name, at)) {
        text.append('_');
      }
      text.append(name.charAt(at));
    }
    return text.toString();
  }

  /**
   * A capital does after a small letter or a digit, and as the last of several before a small one.
   */
  private static boolean startsWord(String name, int at) {
    int letter = name.codePointAt(at);
    if (Character.getType(letter) != Character.UPPERCASE_LETTER) {
      return false;
    }
    char before = name.charAt(at - 1);
    int next = at + Character.charCount(letter);
    return Character.getType(before) == Character.LOWERCASE_LETTER
        || (before >= '0' && before <= '9')
        || (Character.getType(before) == Character.UPPERCASE_LETTER
            && next < name.length()
            && Character.getType(name.codePointAt(next)) == Character.LOWERCASE_LETTER);
  }

  /** {@code hitPoints} gives {@code hit_points}, in {@link #ascii ASCII}. */
  public static String proto(String name) {
    return snake(ascii(name)).toLowerCase(Locale.ROOT);
  }

  /** {@code hitPoints} gives {@code HIT_POINTS}. */
  public static String constant(String name) {
    return snake(name).toUpperCase(Locale.ROOT);
  }

  /**
   * The nearest name that starts with a letter and has only ASCII letters, digits and {@code _}.
   */
  public static String ascii(String name) {
    StringBuilder text = new StringBuilder();
    String parts = Normalizer.normalize(name.replace("\u00df", "ss"), Normalizer.Form.NFD);
    for (int at = 0; at < parts.length(); at = parts.offsetByCodePoints(at, 1)) {
      int c = parts.codePointAt(at);
      if (c < 0x80 && Character.isLetterOrDigit(c)) {
        text.append((char) c);
      } else if (c < 0x80) {
        text.append(text.isEmpty() ? "" : "_");
      } else if (Character.getType(c) != Character.NON_SPACING_MARK) {
        text.append('u').append(Integer.toHexString(c));
      }
    }
    String plain = text.toString();
    return plain.isEmpty() || Character.isDigit(plain.charAt(0)) ? "x" + plain : plain;
  }
}
