package dev.statecast.internal.conditions;

import static com.google.common.truth.Truth.assertThat;

import com.google.common.collect.Range;
import dev.statecast.NetworkConditions;
import dev.statecast.internal.mem.MemoryTransport;
import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** One end of a {@code mem://} link has a delay laid over it. */
class ConditionedLinkTest {
  private static final Duration DELAY = Duration.ofMillis(40);
  private static final int MIB = 1 << 20;

  private final MemoryTransport transport = new MemoryTransport();
  private final Link near;
  private final Link far;
  private final List<Long> lateness = new ArrayList<>();
  private long nanos;

  ConditionedLinkTest() throws IOException {
    URI address = URI.create("mem://" + UUID.randomUUID());
    Acceptor acceptor = transport.listen(address, MIB);
    LinkSimulator simulator =
        new LinkSimulator(NetworkConditions.perfect().withDelay(DELAY), () -> nanos);
    near = new ConditionedLink(transport.connect(address, MIB), simulator, this::noteLateness);
    far = acceptor.poll();
  }

  private byte[] noteLateness(byte[] message, long lateNanos) {
    lateness.add(lateNanos);
    return message;
  }

  @AfterEach
  void close() {
    transport.close();
  }

  @Test
  void bothDirectionsAreDelayed() {
    near.send(new byte[3], 0, 3);
    far.send(new byte[5], 0, 5);
    assertThat(near.poll()).isNull();

    nanos += DELAY.toNanos() - 1;
    assertThat(near.poll()).isNull();
    assertThat(far.poll()).isNull();
    assertThat(near.queuedBytes()).isEqualTo(3);

    nanos++;
    assertThat(near.poll().remaining()).isEqualTo(5);
    assertThat(far.poll().remaining()).isEqualTo(3);
  }

  @Test
  void theWaitForTheWorldsNextCallIsReportedInBothDirections() {
    long beforeSending = System.nanoTime();
    near.send(new byte[3], 0, 3);
    far.send(new byte[5], 0, 5);
    long afterSending = System.nanoTime();
    while (System.nanoTime() - afterSending < 1000) {
      Thread.onSpinWait();
    }
    assertThat(near.poll()).isNull();
    long mostInTheRealLink = System.nanoTime() - beforeSending;

    long late = 7_000_000_000L;
    nanos += DELAY.toNanos() + late;
    assertThat(near.poll().remaining()).isEqualTo(5);

    assertThat(lateness).containsExactly(late);
    assertThat(near.waitedNanos() - late).isIn(Range.closed(1000L, mostInTheRealLink));
  }

  @Test
  void thePeersCloseComesAfterItsLastMessage() {
    far.send(new byte[5], 0, 5);
    far.close();
    assertThat(near.poll()).isNull();
    assertThat(near.closeReason()).isNull();

    nanos += DELAY.toNanos();
    assertThat(near.poll().remaining()).isEqualTo(5);
    assertThat(near.closeReason()).isEqualTo("closed by the peer");
  }

  @Test
  void closingSendsWhatIsStillOnItsWay() {
    near.send(new byte[3], 0, 3);
    near.close();

    assertThat(far.poll().remaining()).isEqualTo(3);
    assertThat(far.closeReason()).isNotNull();
  }

  @Test
  void aFloodStaysQueuedAtItsSender() {
    for (int i = 0; i < 6; i++) {
      far.send(new byte[MIB / 2], 0, MIB / 2);
      assertThat(near.poll()).isNull();
    }
    assertThat(far.queuedBytes()).isEqualTo(2 * MIB);
  }
}
