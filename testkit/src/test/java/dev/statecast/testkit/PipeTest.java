package dev.statecast.testkit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.NetworkConditions;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What each condition does to a thousand messages of 100 bytes, sent a millisecond apart. */
class PipeTest {
  private static final int COUNT = 1000;
  private static final NetworkConditions SLOW =
      NetworkConditions.perfect().withDelay(Duration.ofMillis(40));
  private static final NetworkConditions AWFUL =
      SLOW.withLoss(0.3).withReordering(0.3).withDuplication(0.3);

  private record Arrival(int number, int millisOnTheWay) {}

  @Test
  void aStreamStaysWholeAndInOrder() {
    assertThat(numbers(stream(AWFUL))).isEqualTo(IntStream.range(0, COUNT).boxed().toList());
  }

  @Test
  void aLostPacketCostsAStreamARoundTripAndHoldsUpOthers() {
    assertThat(Set.copyOf(times(stream(SLOW)))).containsExactly(40);
    assertThat(times(stream(SLOW.withLoss(0.005)))).containsAtLeast(40, 130, 129, 128);
  }

  @Test
  void datagramsAreLostRepeatedAndReordered() {
    assertThat(datagrams(SLOW.withLoss(0.3)).size()).isWithin(50).of(700);
    assertThat(datagrams(SLOW.withDuplication(0.3)).size()).isWithin(50).of(1300);
    List<Integer> shuffled = numbers(datagrams(SLOW.withReordering(0.3)));
    assertThat(shuffled).containsExactlyElementsIn(numbers(datagrams(SLOW)));
    assertThat(shuffled).isNotEqualTo(numbers(datagrams(SLOW)));
  }

  @Test
  void jitterAddsUpToItsAmount() {
    assertThat(Set.copyOf(times(datagrams(SLOW.withJitter(Duration.ofMillis(3))))))
        .containsExactly(41, 42, 43);
  }

  @Test
  void aCapQueuesAStreamAndDropsDatagrams() {
    NetworkConditions halfOfIt = SLOW.withBytesPerSecond(50_000);
    assertThat(Collections.max(times(stream(halfOfIt)))).isEqualTo(40 + 1001);
    assertThat(datagrams(halfOfIt).size()).isWithin(2).of(500 + 125);
  }

  @Test
  void theSeedDecides() {
    assertThat(datagrams(AWFUL.withSeed(1))).isEqualTo(datagrams(AWFUL.withSeed(1)));
    assertThat(datagrams(AWFUL.withSeed(1))).isNotEqualTo(datagrams(AWFUL.withSeed(2)));
  }

  @Test
  void aPercentageIsNoChance() {
    assertThat(assertThrows(IllegalArgumentException.class, () -> SLOW.withLoss(5)))
        .hasMessageThat()
        .isEqualTo("loss must be a chance from 0 to 1, not 5.0");
  }

  private static List<Arrival> stream(NetworkConditions conditions) {
    return carry(conditions, /* datagrams= */ false);
  }

  private static List<Arrival> datagrams(NetworkConditions conditions) {
    return carry(conditions, /* datagrams= */ true);
  }

  private static List<Arrival> carry(NetworkConditions conditions, boolean datagrams) {
    Medium medium = new Medium();
    medium.simulator.change(conditions);
    Pipe pipe = new Pipe(medium.simulator);
    List<Arrival> arrivals = new ArrayList<>();
    for (int millis = 0; millis < 3 * COUNT; millis++, medium.nanos += 1_000_000) {
      if (millis < COUNT) {
        pipe.put(ByteBuffer.allocate(100).putInt(millis).array(), datagrams);
      }
      for (byte[] bytes = pipe.take(datagrams); bytes != null; bytes = pipe.take(datagrams)) {
        int number = ByteBuffer.wrap(bytes).getInt();
        arrivals.add(new Arrival(number, millis - number));
      }
    }
    return arrivals;
  }

  private static List<Integer> numbers(List<Arrival> arrivals) {
    return arrivals.stream().map(Arrival::number).toList();
  }

  private static List<Integer> times(List<Arrival> arrivals) {
    return arrivals.stream().map(Arrival::millisOnTheWay).toList();
  }
}
