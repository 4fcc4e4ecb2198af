package dev.statecast.arena;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import org.junit.jupiter.api.Test;

class LobbyCommandTest {
  @Test
  void fortyBotsFillTenRoomsThreeTimes() {
    Run run = Run.of("lobby --headless --bots 40");

    assertWithMessage(run.output()).that(run.status()).isEqualTo(0);
    assertThat(run.output()).contains("30 opened, and 30 played to their end");
    assertThat(run.output()).containsMatch("[1-9]\\d{3,} effects and [1-9]\\d{2,} hits");
  }

  @Test
  void aBotThatIsLeftOverPlaysToo() {
    Run run = Run.of("lobby --headless --bots 5 --jitter 20 --loss 5");

    assertWithMessage(run.output()).that(run.status()).isEqualTo(0);
    assertThat(run.output()).contains("15 of 15 played");
  }

  @Test
  void tooManyBotsAreExplained() {
    Run run = Run.of("lobby --headless --bots 401");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.output()).contains("--bots must be from 1 to 400");
  }
}
