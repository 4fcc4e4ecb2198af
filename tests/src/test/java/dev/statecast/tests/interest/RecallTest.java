package dev.statecast.tests.interest;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Limits;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** The borrower {@code a} goes on writing, and does not read the recall. */
class RecallTest extends TwoClients {
  private static final long TIMEOUT_FRAMES =
      Limits.defaults().recallTimeout().toMillis() / FRAME_MILLIS;

  private final InterestUnit cart = spawn("cart");
  private final InterestUnit copy;

  RecallTest() {
    server.handOver(cart, toA);
    network.settle();
    copy = on(a, cart);
    network.stall(a);
    server.recall(cart);
  }

  @Test
  void itEndsInTimeWithTheLastValuesThatCame() {
    for (int i = 0; i < TIMEOUT_FRAMES; i++) {
      copy.health++;
      server.recall(cart);
      frame();
    }
    assertThat(server.isMine(cart)).isFalse();
    frame();
    frame();
    assertThat(server.isMine(cart)).isTrue();

    copy.health = -1;
    frame();
    network.resume(a);
    network.settle();
    assertThat(cart.health).isEqualTo(TIMEOUT_FRAMES);
    assertThat(copy.health).isEqualTo(TIMEOUT_FRAMES);
    assertThat(a.isMine(copy)).isFalse();
    assertThat(toA.closeReason()).isNull();
  }

  /** The late answer to the first recall ends the second loan, with no recall of its own. */
  @Test
  void aWriteThatWasNeverSentGoesWithTheLoan() {
    while (!server.isMine(cart)) {
      frame();
    }
    frame();
    server.handOver(cart, toA);
    frame();
    network.resume(a);
    a.tick();
    assertThat(a.isMine(copy)).isTrue();
    server.tick();

    copy.health = -1;
    network.settle();
    assertThat(a.isMine(copy)).isFalse();
    assertThat(copy.health).isEqualTo(cart.health);
  }

  @Test
  void theWritesOfALoanThatRanOutDoNotCountInTheNext() {
    InterestUnit boat = spawn("boat");
    frame();
    server.handOver(boat, toB);
    server.tick();
    network.stall(server);
    b.tick();
    on(b, boat).health = -1;
    b.tick();
    network.stall(b);
    server.recall(boat);
    while (!server.isMine(boat)) {
      frame();
    }
    boat.health = 7;
    server.handOver(boat, toB);

    network.resume(server);
    frame();
    assertThat(boat.health).isEqualTo(7);
    network.resume(a);
    network.resume(b);
    network.settle();
    assertThat(on(b, boat).health).isEqualTo(7);
  }

  @Test
  void theLendersOwnPauseDoesNotCount() {
    network.advance(Duration.ofSeconds(8));
    frame();
    copy.health = 5;
    network.resume(a);
    network.settle();
    assertThat(cart.health).isEqualTo(5);
  }
}
