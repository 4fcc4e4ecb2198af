package dev.statecast.rooms;

import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.Locale;

/** The codes of private rooms: 50 random bits in Crockford's base 32, as in {@code 7KQ2M-X9D4A}. */
final class JoinCodes {
  private static final String DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
  private static final int HALF = 5;
  private static final int MAX_TYPED_CHARS = 100;
  private static final SecureRandom RANDOM = new SecureRandom();

  private JoinCodes() {}

  static String next() {
    StringBuilder code = new StringBuilder();
    RANDOM.ints(2 * HALF, 0, DIGITS.length()).forEach(digit -> code.append(DIGITS.charAt(digit)));
    return code.insert(HALF, '-').toString();
  }

  /** The code that a player meant, whatever the case, the spacing and the look-alike letters. */
  static String read(String typed) {
    if (typed.length() > MAX_TYPED_CHARS) {
      return "";
    }
    String digits =
        Normalizer.normalize(typed, Normalizer.Form.NFKD)
            .toUpperCase(Locale.ROOT)
            .replaceAll("[^0-9A-Z]", "")
            .replace('O', '0')
            .replaceAll("[IL]", "1");
    return digits.length() < HALF ? "" : digits.substring(0, HALF) + '-' + digits.substring(HALF);
  }
}
