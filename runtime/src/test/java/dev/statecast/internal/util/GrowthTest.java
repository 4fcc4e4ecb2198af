package dev.statecast.internal.util;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;

class GrowthTest {
  @Test
  void aLargeArrayWastesLittleAndIsStillCopiedInLinearTime() {
    long copied = 0;
    int capacity = 0;
    while (capacity < 10_000_000) {
      int next = Growth.after(capacity, capacity + 1);
      assertThat(next).isGreaterThan(capacity);
      assertThat(next - capacity).isAtMost(Math.max(512, capacity / 8));
      copied += capacity;
      capacity = next;
    }
    assertThat(copied).isLessThan(10L * capacity);
  }

  @Test
  void aLargeNeedIsMetExactly() {
    assertThat(Growth.after(10, 5000)).isEqualTo(5000);
  }
}
