package dev.statecast.internal.wire;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Short ASCII strings that were read lately, so that a key in every frame makes no garbage. */
final class RecentStrings {
  private static final int SLOTS = 1024;
  private static final int MAX_LENGTH = 64;

  private final @Nullable String[] slots = new String[SLOTS];
  private final int[] hashes = new int[SLOTS];

  /** The string of these bytes, or null if it is not of the kind that is kept. */
  @Nullable String of(byte[] bytes, int start, int length) {
    if (length > MAX_LENGTH) {
      return null;
    }
    int hash = 0;
    for (int i = start; i < start + length; i++) {
      if (bytes[i] < 0) {
        return null;
      }
      hash = 31 * hash + bytes[i];
    }
    int slot = (hash ^ hash >>> 16) & (SLOTS - 1);
    String text = slots[slot];
    if (text == null || hashes[slot] != hash || !matches(text, bytes, start, length)) {
      text = new String(bytes, start, length, StandardCharsets.US_ASCII);
      slots[slot] = text;
      hashes[slot] = hash;
    }
    return text;
  }

  private static boolean matches(String text, byte[] bytes, int start, int length) {
    boolean same = text.length() == length;
    for (int i = 0; same && i < length; i++) {
      same = text.charAt(i) == bytes[start + i];
    }
    return same;
  }
}
