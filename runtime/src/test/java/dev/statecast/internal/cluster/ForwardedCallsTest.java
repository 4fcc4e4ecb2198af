package dev.statecast.internal.cluster;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.HeroWorlds;
import dev.statecast.internal.call.Call;
import dev.statecast.internal.cluster.WaitingCalls.Arrival;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.tick.Core;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ForwardedCallsTest {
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

  private List<Long> serialsDueOn(Peer link) {
    return forwarded.takeDue(link).stream().map(each -> each.call().serial).toList();
  }

  private Arrival call(long serial) {
    Call call = CallOrder.skip(1, Call.NO_CALLER, serial, 0);
    return new Arrival(first, call.caller, null, call, null);
  }
}
