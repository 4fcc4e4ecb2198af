package dev.statecast.internal.wire;

/** Text as UTF-8 holds it. Half of a surrogate pair has no encoding, and becomes U+FFFD. */
public final class Utf8 {
  public static final char REPLACEMENT = 0xFFFD;

  private Utf8() {}

  /** The text with each lone surrogate replaced; the same object if it has none. */
  public static String wellFormed(String text) {
    char[] mended = null;
    for (int i = 0; i < text.length(); i++) {
      if (isLoneSurrogate(text, i)) {
        mended = mended == null ? text.toCharArray() : mended;
        mended[i] = REPLACEMENT;
      }
    }
    return mended == null ? text : new String(mended);
  }

  /** Whether {@link #wellFormed} would turn the text into {@code sent}. It allocates nothing. */
  public static boolean arrivesAs(String text, String sent) {
    if (text.equals(sent)) {
      return true;
    }
    boolean same = text.length() == sent.length();
    for (int i = 0; same && i < text.length(); i++) {
      same = sent.charAt(i) == (isLoneSurrogate(text, i) ? REPLACEMENT : text.charAt(i));
    }
    return same;
  }

  /** How many bytes well-formed text takes. */
  public static long length(String text) {
    long bytes = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      bytes += c < 0x80 ? 1 : c < 0x800 || Character.isSurrogate(c) ? 2 : 3;
    }
    return bytes;
  }

  private static boolean isLoneSurrogate(String text, int at) {
    char c = text.charAt(at);
    if (Character.isHighSurrogate(c)) {
      return at + 1 == text.length() || !Character.isLowSurrogate(text.charAt(at + 1));
    }
    return Character.isLowSurrogate(c)
        && (at == 0 || !Character.isHighSurrogate(text.charAt(at - 1)));
  }
}
