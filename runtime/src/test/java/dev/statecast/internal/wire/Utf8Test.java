package dev.statecast.internal.wire;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import org.junit.jupiter.api.Test;

class Utf8Test {
  /** The ends of each encoded length, and both halves of a pair. */
  private static final char[] CHARS = {0, 0x7F, 0x80, 0x7FF, 0x800, 0xFFFD, 0xD83D, 0xDE42};

  @Test
  void everyShortTextIsMendedAndMeasuredByItsCodePoints() {
    for (int digits = 0; digits < 1 << 12; digits++) {
      StringBuilder chars = new StringBuilder();
      for (int rest = digits; rest > 0; rest /= CHARS.length) {
        chars.append(CHARS[rest % CHARS.length]);
      }
      String text = chars.toString();
      int[] expected =
          text.codePoints()
              .map(each -> Character.getType(each) == Character.SURROGATE ? 0xFFFD : each)
              .toArray();

      String mended = Utf8.wellFormed(text);

      assertThat(mended.codePoints().toArray()).isEqualTo(expected);
      assertThat(Utf8.length(mended)).isEqualTo(mended.getBytes(UTF_8).length);
      assertThat(Utf8.wellFormed(mended)).isSameInstanceAs(mended);
      assertThat(Utf8.arrivesAs(text, mended)).isTrue();
      assertThat(Utf8.arrivesAs(text + "a", mended + "b")).isFalse();
    }
  }
}
