package dev.statecast.internal.mem;

import static com.google.common.truth.Truth.assertThat;

import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class BufferPoolTest {
  private final BufferPool pool = new BufferPool();
  private long now = System.nanoTime();

  @Test
  void keepsWhatTrafficUsesAndDropsAOneOffHugeBuffer() {
    ByteBuffer huge = use(10_000_000);
    ByteBuffer usual = use(20_000);
    for (int period = 0; period < 3; period++) {
      now += BufferPool.TRIM_PERIOD_NANOS;
      pool.trim(now);
      assertThat(use(20_000 + period)).isSameInstanceAs(usual);
    }
    assertThat(use(10_000_000)).isNotSameInstanceAs(huge);
  }

  @Test
  void aSmallMessageDoesNotKeepAHugeBufferInUse() {
    use(10_000_000);
    assertThat(use(10).capacity()).isLessThan(1_000);
  }

  private ByteBuffer use(int bytes) {
    ByteBuffer buffer = pool.take(bytes);
    assertThat(buffer.remaining()).isAtLeast(bytes);
    pool.give(buffer);
    return buffer;
  }
}
