package dev.statecast.internal.cluster;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.HeroWorlds;
import dev.statecast.internal.call.Call;
import dev.statecast.internal.cluster.WaitingCalls.Arrival;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.schema.CallKind;
import dev.statecast.internal.tick.Core;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WaitingCallsTest {
  private final HeroWorlds cores = new HeroWorlds();
  private final Core server = cores.add(1);
  private final Peer peer = cores.connect(server, cores.add(0));
  private final ClusterClient client = new ClusterClient(peer, new UUID(7, 7), false);
  private final WaitingCalls waiting = new WaitingCalls(server.env, Duration.ofSeconds(3));

  @AfterEach
  void close() {
    cores.close();
  }

  @Test
  void eachActorsCallsLeaveInTheOrderOfTheirNumbers() {
    Arrival late = call(1, 9);
    Arrival early = call(1, 4);
    Arrival other = call(2, 1);
    List.of(late, early, other).forEach(waiting::add);

    assertThat(waiting.add(call(1, 4))).isTrue();
    assertThat(waiting.pollFirstInLine(late, first -> false)).isNull();
    assertThat(waiting.pollFirstInLine(late, first -> true)).isSameInstanceAs(early);
    assertThat(waiting.removeAllOn(1)).containsExactly(late);
    assertThat(waiting.pollFirstInLine(late, first -> true)).isNull();
    assertThat(client.waiting.all()).containsExactly(other);
  }

  @Test
  void aCallIsOverdueAfterTheTimeout() {
    Arrival call = call(1, 2);
    waiting.add(call);

    cores.run(2_990);
    assertThat(waiting.pollOverdue()).isNull();
    cores.run(20);
    assertThat(waiting.pollOverdue()).isSameInstanceAs(call);
    assertThat(client.waiting.bytes()).isEqualTo(0);
  }

  @Test
  void aClientHasRoomForOnlySoMany() {
    long room = server.env.limits.maxHeldBytesPerClient() / call(1, 1).heapBytes();
    for (int serial = 1; serial <= room; serial++) {
      assertThat(waiting.add(call(1, serial))).isTrue();
    }

    assertThat(waiting.add(call(2, 1))).isFalse();
    waiting.removeAll(client.waiting.all());
    assertThat(waiting.add(call(2, 1))).isTrue();
  }

  private Arrival call(int netId, long serial) {
    Call call = Call.about(CallKind.RPC, netId);
    call.serial = serial;
    return new Arrival(peer, client.key, client, call, null);
  }
}
