package dev.statecast.internal.net;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Limits;
import dev.statecast.ScriptedLink;
import dev.statecast.TestCores;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PendingCallsTest {
  private final TestCores cores =
      new TestCores(Limits.defaults().withCallTimeout(Duration.ofSeconds(1)));
  private final PendingCalls<String> calls = new PendingCalls<>(cores.server.env);

  @AfterEach
  void close() {
    cores.close();
  }

  @Test
  void callsFallOverdueOldestFirst() {
    calls.add("first", null, 0);
    cores.tick(600);
    calls.add("second", null, 0);
    assertThat(calls.pollOverdue()).isNull();
    cores.tick(600);
    assertThat(calls.pollOverdue()).isEqualTo("first");
    assertThat(calls.pollOverdue()).isNull();
    assertThat(calls.all()).containsExactly("second");
  }

  @Test
  void thePayerHoldsTheHeapWhileACallWaits() {
    Peer payer = cores.join(new ScriptedLink());
    calls.add("paid", payer, 100);
    calls.add("free", null, 10);
    assertThat(payer.heldBytes).isEqualTo(100);
    assertThat(calls.bytes()).isEqualTo(110);
    assertThat(calls.removeIf("paid"::equals)).containsExactly("paid");
    assertThat(payer.heldBytes).isEqualTo(0);
    assertThat(calls.bytes()).isEqualTo(10);
  }

  @Test
  void itIsFullAtItsLimit() {
    for (int i = 0; i < PendingCalls.MAX_PER_PEER; i++) {
      assertThat(calls.isFull()).isFalse();
      calls.add("call " + i, null, 0);
    }
    assertThat(calls.isFull()).isTrue();
  }
}
