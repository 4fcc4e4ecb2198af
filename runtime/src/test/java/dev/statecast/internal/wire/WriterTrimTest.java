package dev.statecast.internal.wire;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;

class WriterTrimTest {
  private static final byte[] HUGE = new byte[500_000];
  private final WireWriter writer = new WireWriter();

  private void send(int length, int times) {
    for (int i = 0; i < times; i++) {
      writer.raw(HUGE, 0, length);
      writer.reset();
    }
  }

  @Test
  void theRoomOfOneHugeMessageIsGivenUp() {
    send(HUGE.length, 1);
    send(0, 2 * WireWriter.RESETS_PER_TRIM);
    assertThat(writer.array().length).isLessThan(1_000);
    writer.fixed32(0x04030201);
    assertThat(writer.toByteArray()).isEqualTo(new byte[] {1, 2, 3, 4});
  }

  @Test
  void aHugeMessageThatKeepsComingMakesNoGarbage() {
    send(HUGE.length, 1);
    byte[] room = writer.array();
    for (int round = 0; round < 10; round++) {
      send(10, 30);
      // One peer's frame is large, and the tick's last is small.
      writer.raw(HUGE, 0, HUGE.length);
      writer.truncate(0);
    }
    assertThat(writer.array()).isSameInstanceAs(room);
  }
}
