package dev.statecast.processor.model;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Changes the spelling of names. */
public final class Words {
  private static final Pattern WORD_START =
      Pattern.compile("(?<=[\\p{Ll}\\d])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})");

  private Words() {}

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
    return WORD_START.matcher(name).replaceAll("_");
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
    for (int c :
        Normalizer.normalize(name.replace("\u00df", "ss"), Normalizer.Form.NFD)
            .codePoints()
            .toArray()) {
      if (c < 0x80) {
        text.append(Character.isLetterOrDigit(c) ? (char) c : '_');
      } else if (Character.getType(c) != Character.NON_SPACING_MARK) {
        text.append('u').append(Integer.toHexString(c));
      }
    }
    String plain = text.toString().replaceFirst("^_+", "");
    return plain.isEmpty() || Character.isDigit(plain.charAt(0)) ? "x" + plain : plain;
  }
}
