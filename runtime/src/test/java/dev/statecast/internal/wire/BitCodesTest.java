package dev.statecast.internal.wire;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BitCodesTest {
  private final BitWriter out = new BitWriter();

  @Test
  void randomListsAndNumbersComeBack() {
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      int usual = random.nextInt(Integer.SIZE + 1);
      int outliers = 1 + random.nextInt(40);
      int[] values =
          IntStream.generate(
                  () ->
                      ofLength(random, random.nextInt(outliers) == 0 ? random.nextInt(33) : usual))
              .limit(random.nextInt(200))
              .toArray();
      int number = ofLength(random, random.nextInt(33));
      out.number(number);
      out.list(values, values.length);
      out.bits(number, Integer.SIZE);

      BitReader in = written();
      int[] read = new int[values.length];
      assertThat(in.number()).isEqualTo(number);
      in.list(read, 0, read.length);
      assertThat(read).isEqualTo(values);
      assertThat(in.bits(Integer.SIZE)).isEqualTo(number);
      assertThat(in.remaining()).isLessThan(Byte.SIZE);
    }
  }

  @Test
  void theGammaCodeHasTheDocumentedBits() {
    // From the low bit up: 1, 01, 001 0, 001 1, 0001 01.
    IntStream.of(0, 1, 2, 3, 6).forEach(out::number);

    assertThat(written().bits(17)).isEqualTo(0b101000_1100_0100_10_1);
  }

  @Test
  void oneJumpDoesNotWidenTheOtherValues() {
    int[] values = new int[1000];
    values[500] = -1;

    out.list(values, values.length);

    assertThat(out.size()).isEqualTo(6 + 999 + 64);
  }

  @Test
  void evenValuesTakeOneWidth() {
    out.list(new Random(1).ints(1000, 0, 61).toArray(), 1000);

    assertThat(out.size()).isEqualTo(6 + 6 * 1000);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1 << 20})
  void aListThatIsCutShortIsRefused(int outlier) {
    int[] values = new int[100];
    values[50] = outlier;
    out.list(values, values.length);

    assertThrows(MalformedException.class, () -> written().list(new int[200], 0, 200));
  }

  @Test
  void aNumberOfOver32BitsIsRefused() {
    out.bits(0, 32);
    out.bits(0b10, 32);
    out.bits(0, 32);

    assertThat(assertThrows(MalformedException.class, () -> written().number()))
        .hasMessageThat()
        .contains("more bits");
  }

  @Test
  void aCountMustHaveABitForEachValue() {
    out.number(100);
    out.bits(0, 32);

    assertThrows(MalformedException.class, () -> written().count());
  }

  private static int ofLength(Random random, int bits) {
    return (int) (random.nextLong() & ((1L << bits) - 1));
  }

  private BitReader written() {
    WireWriter bytes = new WireWriter();
    out.moveTo(bytes);
    BitReader in = new BitReader();
    in.open(WireReader.of(bytes.toByteArray()));
    return in;
  }
}
