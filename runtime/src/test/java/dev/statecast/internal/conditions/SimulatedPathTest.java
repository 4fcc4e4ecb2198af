package dev.statecast.internal.conditions;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.NetworkConditions;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SimulatedPathTest {
  private static final NetworkConditions PERFECT = NetworkConditions.perfect();
  private static final NetworkConditions DELAYED = PERFECT.withDelay(Duration.ofMillis(40));
  private static final List<Integer> SENT = IntStream.range(0, 1000).boxed().toList();

  private long millis;
  private final LinkSimulator simulator = new LinkSimulator(PERFECT, () -> millis * 1_000_000);
  private final SimulatedPath path = new SimulatedPath(simulator);

  @Test
  void aMessageArrivesAfterTheDelayThatHeldWhenItWasSent() {
    simulator.change(DELAYED);
    path.put(new byte[3]);
    simulator.change(PERFECT);

    assertThat(path.streamBytes()).isEqualTo(3);
    assertThat(nextArrival()).isEqualTo(40);
    assertThat(path.streamBytes()).isEqualTo(0);
  }

  @Test
  void aBandwidthCapSpacesMessagesAndDropsDatagramsThatWouldWaitLong() {
    simulator.change(PERFECT.withBytesPerSecond(1000));
    path.put(new byte[100]);
    path.putDatagram(new byte[50]);
    path.put(new byte[200]);
    path.putDatagram(new byte[1]);

    assertThat(List.of(nextArrival(), nextArrival())).containsExactly(100L, 350L).inOrder();
    millis += 1000;
    assertThat(path.takeDatagram()).hasLength(50);
    assertThat(path.takeDatagram()).isNull();
  }

  @Test
  void theStreamIsWholeAndInOrderWhateverTheConditions() {
    simulator.change(
        DELAYED
            .withLoss(0.5)
            .withDuplication(0.5)
            .withReordering(0.5)
            .withJitter(Duration.ofMillis(30)));
    SENT.forEach(number -> path.put(bytesOf(number)));

    assertThat(drain(SimulatedPath::take)).isEqualTo(SENT);
  }

  @Test
  void aLossCostsTheStreamALittleOverARoundTrip() {
    simulator.change(DELAYED.withLoss(0.5));
    Set<Long> times = new HashSet<>();
    for (int i = 0; i < 100; i++) {
      long sent = millis;
      path.put(new byte[1]);
      times.add(nextArrival() - sent);
    }
    assertThat(times).containsAtLeast(40L, 130L, 220L);
    times.forEach(time -> assertThat((time - 40) % 90).isEqualTo(0));
  }

  @Test
  void datagramsAreLostDoubledAndReorderedAsAsked() {
    assertThat(datagramsUnder(DELAYED)).isEqualTo(SENT);
    assertThat(datagramsUnder(PERFECT.withLoss(0.3)).size()).isWithin(50).of(700);
    assertThat(datagramsUnder(PERFECT.withDuplication(0.3)).size()).isWithin(50).of(1300);

    List<Integer> reordered = datagramsUnder(PERFECT.withReordering(0.3));
    assertThat(reordered).containsExactlyElementsIn(SENT);
    assertThat(reordered).isNotEqualTo(SENT);
  }

  @Test
  void theSeedDecidesWhichAreLost() {
    NetworkConditions lossy = PERFECT.withLoss(0.3);
    List<Integer> first = datagramsUnder(lossy.withSeed(1));

    assertThat(datagramsUnder(lossy.withSeed(1))).isEqualTo(first);
    assertThat(datagramsUnder(lossy.withSeed(2))).isNotEqualTo(first);
  }

  @Test
  void datagramsThatNobodyTakesMakeWayForNewer() {
    IntStream.range(0, 5000).forEach(number -> path.putDatagram(bytesOf(number)));

    assertThat(drain(SimulatedPath::takeDatagram))
        .isEqualTo(IntStream.range(5000 - 4096, 5000).boxed().toList());
  }

  private long nextArrival() {
    assertThat(path.isStreamEmpty()).isFalse();
    while (path.take() == null) {
      millis++;
    }
    return millis;
  }

  private List<Integer> datagramsUnder(NetworkConditions conditions) {
    simulator.change(conditions);
    SENT.forEach(number -> path.putDatagram(bytesOf(number)));
    return drain(SimulatedPath::takeDatagram);
  }

  private List<Integer> drain(Function<SimulatedPath, byte[]> take) {
    millis += 60_000;
    List<Integer> numbers = new ArrayList<>();
    for (byte[] bytes = take.apply(path); bytes != null; bytes = take.apply(path)) {
      numbers.add(ByteBuffer.wrap(bytes).getInt());
    }
    return numbers;
  }

  private static byte[] bytesOf(int number) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(number).array();
  }
}
