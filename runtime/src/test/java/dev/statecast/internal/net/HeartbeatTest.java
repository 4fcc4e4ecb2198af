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
    theirs.take(beat(ours, 0), ahead + 20 * MILLI, 0);
    ours.take(beat(theirs, ahead + 27 * MILLI), 47 * MILLI, 0);
    assertThat(ours.rttMillis()).isEqualTo(40.0);
    assertThat(ours.remoteNanos(100 * MILLI)).isEqualTo(ahead + 100 * MILLI);
  }

  @Test
  void theWaitsAtBothEndsAreLeftOutOfTheNetworksRoundTripAndOfTheClock() {
    Heartbeat theirs = new Heartbeat(LIMITS, 0);
    long ahead = 5000 * MILLI;
    // 20 ms each way. The ping leaves 3 late and waits 90; the answer leaves 5 late and waits 11.
    theirs.take(beat(ours, 0, 3 * MILLI), ahead + 113 * MILLI, 90 * MILLI);
    ours.take(beat(theirs, ahead + 120 * MILLI, 5 * MILLI), 156 * MILLI, 11 * MILLI);
    assertThat(ours.rttMillis()).isEqualTo(149.0);
    assertThat(ours.networkRttMillis()).isEqualTo(40.0);
    assertThat(ours.remoteNanos(200 * MILLI)).isEqualTo(ahead + 200 * MILLI);
  }

  @Test
  void theWaitOfAPeerThatReportsNoneStaysIn() {
    ours.take(read(answerToTheFirstPing().toByteArray()), 100 * MILLI, 30 * MILLI);
    assertThat(ours.rttMillis()).isEqualTo(100.0);
    assertThat(ours.networkRttMillis()).isEqualTo(70.0);
  }

  @Test
  void noClaimedWaitTakesTheRoundTripBelowZero() {
    WireWriter answer = answerToTheFirstPing();
    answer.varint64Field(FrameField.WAITED, 1L << 52);
    answer.varint64Field(FrameField.LATE, 1L << 52);
    ours.take(read(answer.toByteArray()), 100 * MILLI, Long.MAX_VALUE);
    assertThat(ours.rttMillis()).isEqualTo(100.0);
    assertThat(ours.networkRttMillis()).isEqualTo(0.0);
    assertThat(ours.remoteNanos(100 * MILLI)).isEqualTo(100 * MILLI);
  }

  @Test
  void onlyAHeartbeatIsMarkedLate() {
    byte[] frame = {8, 1};
    assertThat(Heartbeat.markLate(frame, MILLI)).isSameInstanceAs(frame);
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
    return beat(from, nanos, 0);
  }

  private static FrameHeader beat(Heartbeat from, long nanos, long lateNanos) {
    WireWriter out = new WireWriter();
    from.write(out, nanos);
    return read(Heartbeat.markLate(out.toByteArray(), lateNanos));
  }

  private static WireWriter answerToTheFirstPing() {
    WireWriter out = new WireWriter();
    out.varint64Field(FrameField.TIME, 0);
    out.varint64Field(FrameField.ECHO, 0);
    return out;
  }

  private static FrameHeader read(byte[] message) {
    FrameHeader header = new FrameHeader();
    header.read(message, 0, message.length);
    return header;
  }
}
