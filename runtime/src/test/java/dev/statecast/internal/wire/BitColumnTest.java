package dev.statecast.internal.wire;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BitColumnTest {
  private final BitColumn written = new BitColumn();
  private final BitColumn read = new BitColumn();
  private final WireWriter out = new WireWriter();

  @Test
  void valuesOfEveryWidthComeBackAndTakeNoMoreBitsThanThat() {
    Random random = new Random(1);
    for (int width = 0; width <= Integer.SIZE; width++) {
      for (int count : new int[] {1, 7, 33, BitColumn.CAPACITY}) {
        long span = 1L << width;
        long lowest = random.nextLong(Integer.MIN_VALUE, Integer.MAX_VALUE + 2L - span);
        Arrays.setAll(written.values, any -> (int) (lowest + random.nextLong(span)));
        out.reset();
        written.write(out, count);
        WireReader in = WireReader.of(out.toByteArray());

        assertThat(read.read(in, count)).isTrue();
        assertThat(Arrays.copyOf(read.values, count))
            .isEqualTo(Arrays.copyOf(written.values, count));
        assertThat(in.hasMore()).isFalse();
        assertThat(out.size()).isAtMost(6 + (count * Math.max(1, width) + 7) / 8);
      }
    }
  }

  @Test
  void theWidthAndTheLowestValueComeBeforeTheDistances() {
    System.arraycopy(new int[] {-1, 2, 0, 1}, 0, written.values, 0, 4);
    written.write(out, 4);
    assertThat(out.toByteArray()).isEqualTo(new byte[] {2, 1, (byte) 0b10_01_11_00});
  }

  @Test
  void anUnpackedColumnIsLeftToItsCaller() {
    WireReader in = WireReader.of(new byte[] {BitColumn.UNPACKED, 9});
    assertThat(read.read(in, 1)).isFalse();
    assertThat(in.varint()).isEqualTo(9);
  }

  @Test
  void aColumnThatIsTooWideOrCutShortIsRefused() {
    byte[] wide = Arrays.copyOf(new byte[] {33}, 20);
    assertThrows(MalformedException.class, () -> read.read(WireReader.of(wide), 1));
    assertThrows(MalformedException.class, () -> read.read(WireReader.of(new byte[] {8, 0, 1}), 2));
  }
}
