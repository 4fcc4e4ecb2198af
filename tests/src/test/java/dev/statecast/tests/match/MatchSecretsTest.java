package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.ReplicationException;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Match.State;
import dev.statecast.prediction.MatchOptions;
import dev.statecast.tests.match.Party.Gamer;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each peer of a match has the whole state, so by default no secret and no onlooker gets in. */
class MatchSecretsTest {
  @Replicated
  static class Strongroom {
    @ReplicatedProperty(condition = Condition.SERVER_ONLY)
    int code = 1234;
  }

  @Replicated
  static class CardHand {
    @ReplicatedProperty(condition = Condition.OWNER_ONLY)
    int card = 7;
  }

  @Replicated
  static class CardTable {
    @ReplicatedProperty(component = true)
    CardHand hand = new CardHand();
  }

  @Replicated(condition = Condition.SERVER_ONLY)
  static class HiddenPit {}

  @Test
  void aFirstStateWithASecretIsSentToNobody() {
    assertRefused(new Strongroom(), "Strongroom.code is SERVER_ONLY");
    assertRefused(new CardTable(), "CardHand.card is OWNER_ONLY");
    assertRefused(new HiddenPit(), "HiddenPit is SERVER_ONLY");
  }

  @Test
  void aHostMayShareItsSecrets() {
    try (Party party = new Party(Party.TWO.withSecretsShared(), 50)) {
      Strongroom room = new Strongroom();
      room.code = 99;
      party.host.world.spawn(room);
      party.start(1).play(30);

      assertThat(party.get(1).world.all(Strongroom.class).get(0).code).isEqualTo(99);
    }
  }

  @Test
  void nobodyMayWatchByDefault() {
    try (Party party = new Party(MatchOptions.of(60), 50)) {
      Gamer onlooker = party.start(1).watch();
      party.play(60);

      assertThat(onlooker.match.stopReason()).contains("MatchOptions.withSpectators");
      assertThat(onlooker.world.all(Object.class)).isEmpty();
    }
  }

  private static void assertRefused(Object actor, String cause) {
    try (Party party = new Party(Party.TWO, 0)) {
      party.host.world.spawn(actor);
      Gamer early = party.join();
      assertThat(assertThrows(ReplicationException.class, () -> party.play(1)))
          .hasMessageThat()
          .contains(cause);
      Gamer late = party.join();
      party.play(60);

      assertThat(party.host.match.stopReason()).contains(cause);
      for (Gamer guest : List.of(early, late)) {
        assertThat(guest.match.state()).isEqualTo(State.STOPPED);
        assertThat(guest.world.all(Object.class)).isEmpty();
      }
    }
  }
}
