package dev.statecast.spi;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;

class TableTest {
  private final int[] words = new int[2];

  @Test
  void aChangeIsStoredAndReportedOnce() {
    assertThat(Table.diffLong(words, 0, 5, 1L << 40)).isEqualTo(1L << 5);
    assertThat(Table.diffLong(words, 0, 5, 1L << 40)).isEqualTo(0);
    assertThat(words).isEqualTo(new int[] {0, 1 << 8});
  }

  @Test
  void floatsCompareByTheirBits() {
    assertThat(Table.diffFloat(words, 0, 0, -0f)).isEqualTo(1);
    assertThat(Table.diffFloat(words, 0, 0, Float.NaN)).isEqualTo(1);
    assertThat(Table.diffFloat(words, 0, 0, Float.NaN)).isEqualTo(0);
  }

  @Test
  void aChangeBelowThePrecisionIsNone() {
    assertThat(Table.diffFloat(words, 0, 0, Table.round(-0.004f, 0.01))).isEqualTo(0);
    assertThat(Table.round(0.351, 0.01)).isEqualTo(0.35);
  }
}
