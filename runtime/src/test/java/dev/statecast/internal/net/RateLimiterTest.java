package dev.statecast.internal.net;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;

class RateLimiterTest {
  private static final long SECOND = 1_000_000_000;

  private final RateLimiter limiter = new RateLimiter(100, 1, 0);

  @Test
  void anOverdraftMustBeEarnedBack() {
    assertThat(limiter.spend(100)).isTrue();
    assertThat(limiter.spend(20)).isFalse();
    limiter.earn(SECOND / 10);
    assertThat(limiter.has(0)).isFalse();
    limiter.earn(SECOND / 2);
    assertThat(limiter.has(30)).isTrue();
    assertThat(limiter.has(31)).isFalse();
  }

  @Test
  void shortPausesAddUpToOneBurstOnly() {
    for (int tenths = 1; tenths <= 50; tenths++) {
      limiter.earn(tenths * SECOND / 10);
    }
    assertThat(limiter.isFull()).isTrue();
    assertThat(limiter.has(101)).isFalse();
  }

  @Test
  void oneLongPauseCountsWholeAndIsKept() {
    limiter.earn(5 * SECOND);
    limiter.earn(5 * SECOND + SECOND / 10);
    assertThat(limiter.has(500)).isTrue();
  }

  @Test
  void aClockThatStandsStillEarnsALittle() {
    limiter.spend(100);
    for (int i = 0; i < 11; i++) {
      limiter.earn(0);
    }
    assertThat(limiter.has(1)).isTrue();
    assertThat(limiter.has(2)).isFalse();
  }
}
