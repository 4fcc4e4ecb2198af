package dev.statecast.internal.cluster;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.HeroWorlds;
import dev.statecast.internal.call.Call;
import dev.statecast.internal.cluster.WaitingCalls.Arrival;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.tick.Core;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ForwardedCallsTest {
  private static final UUID OTHER = new UUID(1, 1);

  private final HeroWorlds cores = new HeroWorlds();
  private final Core server = cores.add(1);
  private final Peer first = cores.connect(server, cores.add(0));
  private final Peer second = cores.connect(server, cores.add(0));
  private final ForwardedCalls forwarded = new ForwardedCalls(2 * call(1).heapBytes());

  @AfterEach
  void close() {
    cores.close();
  }

  @Test
  void onlyWhatWasNotAcknowledgedGoesOverTheNextLink() {
    forwarded.takeDue(first);
    forwarded.addSent(call(1));
    first.session.takeAck(first.session.lastTick());
    forwarded.trim();
    forwarded.addSent(call(2));

    assertThat(serialsDueOn(second)).containsExactly(2L);
  }

  @Test
  void whenItIsFullItForgetsWhatWasSentAndThenRefuses() {
    forwarded.takeDue(first);
    forwarded.addSent(call(1));

    assertThat(forwarded.hold(call(2))).isTrue();
    assertThat(forwarded.hold(call(3))).isTrue();
    assertThat(forwarded.hold(call(4))).isFalse();

    assertThat(serialsDueOn(second)).containsExactly(2L, 3L).inOrder();
    assertThat(forwarded.hold(call(4))).isTrue();
  }

  @Test
  void theCallerThatHasMostMakesRoom() {
    forwarded.hold(call(1));
    forwarded.hold(call(2));

    assertThat(forwarded.hold(call(OTHER, 7))).isTrue();
    assertThat(forwarded.hold(call(3))).isFalse();

    assertThat(serialsDueOn(second)).containsExactly(1L, 7L).inOrder();
  }

  @Test
  void nothingIsKeptOfACallerThatHasGone() {
    forwarded.takeDue(first);
    forwarded.addSent(call(OTHER, 7));
    forwarded.hold(call(OTHER, 8));

    forwarded.forget(OTHER);
    forwarded.hold(call(1));
    forwarded.hold(call(2));

    assertThat(serialsDueOn(second)).containsExactly(1L, 2L).inOrder();
  }

  private List<Long> serialsDueOn(Peer link) {
    return forwarded.takeDue(link).stream().map(each -> each.call().serial).toList();
  }

  private Arrival call(long serial) {
    return call(Call.NO_CALLER, serial);
  }

  private Arrival call(UUID caller, long serial) {
    Call call = CallOrder.skip(1, caller, serial, 0);
    return new Arrival(first, call.caller, null, call, null);
  }
}
