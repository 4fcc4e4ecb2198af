package dev.statecast.spi;

import static com.google.common.truth.Truth.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SharedPartsTest {
  private final SharedParts parts = new SharedParts();

  @Test
  void partsKeepTheirOrder() {
    for (int i = 0; i < 9; i++) {
      parts.add(100 + i, 200 + i, 10 * i, i);
    }

    assertThat(parts.count()).isEqualTo(9);
    assertThat(List.of(parts.group(8), parts.variant(8))).containsExactly(108L, 208L).inOrder();
    assertThat(List.of(parts.offset(8), parts.length(8))).containsExactly(80, 8).inOrder();
  }

  @Test
  void aFrameIsCommonOnlyIfItsOnePartIsItsWholeBody() {
    parts.add(1, 1, 4, 6);
    parts.setBody(4, 11);
    assertThat(parts.isCommon()).isFalse();
    parts.setBody(4, 10);
    assertThat(parts.isCommon()).isTrue();
    parts.clear();
    assertThat(parts.isCommon()).isFalse();
  }
}
