package dev.statecast.internal.net;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Limits;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.wire.WireWriter;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class HeartbeatTest {
  private static final long MILLI = 1_000_000;
  private static final Limits LIMITS = Limits.defaults().withTimeout(Duration.ofSeconds(9));

  private final Heartbeat ours = new Heartbeat(LIMITS, 0);

  @Test
  void aRoundTripGivesTheDelayAndThePeersClock() {
    Heartbeat theirs = new Heartbeat(LIMITS, 0);
    long ahead = 5000 * MILLI;
    // 20 ms each way, and the peer holds the ping for 7.
    theirs.take(beat(ours, 0), ahead + 20 * MILLI);
    ours.take(beat(theirs, ahead + 27 * MILLI), 47 * MILLI);
    assertThat(ours.rttMillis()).isEqualTo(40.0);
    assertThat(ours.remoteNanos(100 * MILLI)).isEqualTo(ahead + 100 * MILLI);
  }

  @Test
  void aPingIsDueOnceASecond() {
    beat(ours, 0);
    assertThat(ours.isDue(999 * MILLI)).isFalse();
    assertThat(ours.isDue(1000 * MILLI)).isTrue();
  }

  @Test
  void silenceTimesOutUntilSomethingIsHeard() {
    for (long second = 1; second <= 9; second++) {
      assertThat(ours.hasTimedOut(second * 1000 * MILLI)).isFalse();
    }
    assertThat(ours.hasTimedOut(9001 * MILLI)).isTrue();
    ours.heard(9002 * MILLI);
    assertThat(ours.hasTimedOut(9003 * MILLI)).isFalse();
  }

  @Test
  void aPauseOfOurOwnIsNoTimeout() {
    assertThat(ours.hasTimedOut(3_600_000 * MILLI)).isFalse();
  }

  private static FrameHeader beat(Heartbeat from, long nanos) {
    WireWriter out = new WireWriter();
    out.varint64Field(FrameField.TIME, nanos / 1000);
    from.write(out, nanos);
    FrameHeader header = new FrameHeader();
    header.read(out.array(), 0, out.size());
    return header;
  }
}
