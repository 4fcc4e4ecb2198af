package dev.statecast.tests.interest;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aRecallThatIsReadWithTheNextLoanDoesNotEndIt(int framesAtHome) {
    awaitTimeout();
    for (int i = 0; i < framesAtHome; i++) {
      frame();
    }
    server.handOver(cart, toA);
    frame();
    network.resume(a);

    assertStaysLent();
  }

  @Test
  void aReturnThatWasOnItsWayDoesNotEndTheNextLoan() {
    frame();
    network.stall(server);
    network.resume(a);
    awaitTimeout();
    server.handOver(cart, toA);
    frame();
    network.resume(server);

    assertStaysLent();
  }

  @Test
  void aRecallThatWasNeverSentDoesNotEndTheNextLoan() {
    WorldOptions resuming = WorldOptions.defaults().withResumeGrace(Duration.ofMinutes(1));
    try (TestNetwork broken = new TestNetwork(GameSchema.get(), resuming)) {
      World lender = broken.server();
      World borrower = broken.addClient();
      InterestUnit boat = InterestUnit.named("boat");
      int id = lender.spawn(boat);
      broken.settle();
      Connection connection = broken.connectionTo(borrower);
      lender.handOver(boat, connection);
      broken.settle();
      broken.failDialling(borrower, Duration.ofSeconds(7));
      broken.cut(borrower);
      broken.tick();
      while (!lender.isMine(boat)) {
        lender.recall(boat);
        broken.advance(Duration.ofMillis(FRAME_MILLIS));
        broken.tick();
      }
      lender.handOver(boat, connection);
      broken.settle();

      assertThat(borrower.isMine(borrower.find(id, InterestUnit.class))).isTrue();
      assertThat(lender.isMine(boat)).isFalse();
    }
  }

  @Test
  void aWriteThatWasNeverSentGoesWithTheLoan() {
    awaitTimeout();
    network.resume(a);
    assertThat(a.isMine(copy)).isTrue();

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

  private void awaitTimeout() {
    while (!server.isMine(cart)) {
      frame();
    }
  }

  /** The loan takes writes, and ends at its own recall. */
  private void assertStaysLent() {
    network.settle();
    assertThat(a.isMine(copy)).isTrue();
    assertThat(server.isMine(cart)).isFalse();

    copy.health = 77;
    server.recall(cart);
    network.settle();
    assertThat(server.isMine(cart)).isTrue();
    assertThat(cart.health).isEqualTo(77);
  }
}
