package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.World;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SlowSubscriberTest extends NetworkFixture {
  private final World b = join();
  private final Connection toB = network.connectionTo(b);
  private final List<CoreActor> actors =
      Stream.generate(() -> spawn(new CoreActor())).limit(1000).toList();

  @BeforeEach
  void stallB() {
    network.settle();
    network.stall(b);
  }

  @Test
  void itCostsBoundedMemoryAndCatchesUpWhenItReadsAgain() {
    long sentBefore = toB.bytesSent();
    CoreActor watched = on(a, actors.get(999));

    for (int tick = 1; tick <= 10_000; tick++) {
      moveAll();
      assertThat(watched.x).isEqualTo((float) tick);
    }

    int oneFrame = 20 * actors.size();
    assertThat(toB.bytesSent() - sentBefore)
        .isAtMost(Limits.defaults().maxQueuedBytes() + oneFrame);
    network.resume(b);
    network.settle();
    assertThat(on(b, actors.get(999)).x).isEqualTo(10_000f);
    network.assertConverged();
  }

  @Test
  void itNeverHearsOfWhatCameAndWentWhileItsLinkWasFull() {
    fillTheLink();
    CoreActor bullet = spawn(new CoreActor());
    network.tick();
    server.despawn(bullet);
    server.despawn(actors.get(0));
    network.tick();
    List<String> heard = lifecycleOf(b);

    network.resume(b);
    network.settle();

    assertThat(heard.stream().filter(line -> !line.startsWith("update")).toList())
        .containsExactly("DESTROYED 1");
  }

  @Test
  void pastTheHorizonItIsClosedAsTooSlow() {
    fillTheLink();
    network.advance(Limits.defaults().horizon());
    moveAll();
    assertThat(toB.state()).isEqualTo(Connection.State.OPEN);

    network.advance(Duration.ofMillis(1));
    moveAll();

    assertThat(toB.closeReason()).startsWith("too slow");
    assertThat(server.connections()).containsExactly(network.connectionTo(a));
  }

  private void fillTheLink() {
    long sent;
    do {
      sent = toB.bytesSent();
      moveAll();
    } while (toB.bytesSent() > sent);
  }

  private void moveAll() {
    actors.forEach(actor -> actor.x++);
    server.tick();
    a.tick();
  }
}
