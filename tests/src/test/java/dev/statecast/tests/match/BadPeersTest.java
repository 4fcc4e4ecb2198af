package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.internal.engine.Internals;
import dev.statecast.prediction.internal.loop.MatchLoop;
import dev.statecast.prediction.internal.match.Seat;
import dev.statecast.tests.match.Party.Gamer;
import dev.statecast.tests.random.Seeds;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A bad peer is dropped, and the others play on. */
class BadPeersTest {
  private static final int CHEAT_SERIAL = 3;

  private final Party party = new Party(Party.THREE, 100);

  @AfterEach
  void close() {
    party.close();
  }

  private Gamer start(boolean isMesh) {
    party.isMesh = isMesh;
    party.start(2).mash(1).play(120);
    return party.get(2);
  }

  private void assertDropped(Gamer cheat, String reason) {
    long from = party.host.match.step();
    party.play(180);
    assertThat(cheat.match.stopReason()).contains(reason);
    assertThat(party.get(1).match.players()).containsExactly(0, 1);
    assertThat(party.get(1).comings).isEqualTo(party.host.comings);
    assertThat(party.host.match.step() - from).isAtLeast(165);
    Party.assertEqual(party.host, party.get(1));
  }

  @Test
  void anInputThatItsConstructorRefuses() {
    Gamer cheat = start(false);
    Cheat.sendInput(
        party,
        cheat,
        party.host,
        CHEAT_SERIAL,
        1,
        (int) cheat.match.step() + 10,
        Cheat.buttons(cheat.world, 9));

    assertDropped(cheat, "an input of Duelist.act cannot be built");
  }

  @Test
  void anInputOfNoType() {
    Gamer cheat = start(false);
    Cheat.sendInput(
        party,
        cheat,
        party.host,
        CHEAT_SERIAL,
        1,
        (int) cheat.match.step() + 10,
        new byte[] {127, 0});

    assertDropped(cheat, "unknown type");
  }

  @Test
  void tooManyInputs() {
    Gamer cheat = start(false);
    Cheat.sendInput(party, cheat, party.host, CHEAT_SERIAL, 1, -1, new byte[0]);

    assertDropped(cheat, "too many inputs");
  }

  @Test
  void aLetterThatIsTooLong() {
    World stranger = party.newWorld();
    Connection connection = party.network.link(stranger, party.host.world);
    party.play(30);
    Cheat.send(
        party,
        stranger,
        party.host.world,
        Cheat.MAIL,
        out -> {
          out.raw(new byte[2], 0, 2);
          out.fixed32(1 << 30);
        });
    party.play(30);

    assertThat(connection.closeReason())
        .contains("a letter of 1073741824 bytes is past the limit of 1024");
  }

  @Test
  void anInputThatMakesTheGameFailThrowsNowhereElse() {
    Gamer cheat = start(false);
    List<String> errors = new ArrayList<>();
    party.get(1).world.onError((from, error) -> errors.add(error.getMessage()));
    party.gamers.forEach(each -> Internals.engine(each.world).env.failures.alwaysThrows = false);
    party.host.world.onError((from, error) -> {});
    cheat.world.onError((from, error) -> {});
    cheat.buttons = () -> new Buttons(0, false, 0, Buttons.THROWS);

    assertDropped(cheat, "the game's code failed on this player's input");
    assertThat(errors.get(0))
        .containsMatch("Duelist.act failed on .* with an input of player 2: .*a trick");
  }

  @Test
  void anotherPlayersInputsAreIgnored() {
    Gamer cheat = start(false);
    party.get(1).buttons = () -> Buttons.REST;
    party.play(60);
    float x = party.host.duelist(1).x;
    Cheat.sendInput(
        party,
        cheat,
        party.host,
        2,
        1,
        (int) cheat.match.step() + 10,
        Cheat.buttons(cheat.world, 1));
    party.play(60);

    assertThat(party.host.duelist(1).x).isEqualTo(x);
    party.assertEqual();
  }

  @Test
  void tellingAnotherPlayerSomethingElseSplitsNothing() {
    Gamer cheat = start(true);
    cheat.buttons = () -> Buttons.REST;
    party.play(60);
    Gamer victim = party.get(1);
    float x = victim.duelist(2).x;
    Cheat.sendInput(party, cheat, victim, CHEAT_SERIAL, 1, -1, Cheat.buttons(cheat.world, 1));
    party.playUntil(() -> victim.duelist(2).x > x);
    party.play(120);

    assertThat(victim.duelist(2).x).isEqualTo(x);
    party.assertEqual();
  }

  @Test
  void aStrangerWhoClaimsASeatInTheMesh() {
    start(true);
    Gamer victim = party.get(1);
    World stranger = party.newWorld();
    Connection connection = party.network.link(stranger, victim.world);
    party.play(60);
    Cheat.send(
        party,
        stranger,
        victim.world,
        Cheat.MAIL,
        out -> {
          out.varint64(0);
          out.varint64(0);
          out.fixed32(18);
          out.oneByte(6);
          out.uuid(new UUID(1, 2));
          out.varint(CHEAT_SERIAL);
        });
    party.play(30);

    assertThat(connection.closeReason()).contains("no player of this match");
    party.assertEqual();
  }

  /** It sends an input now and then, so it is never silent for a whole timeout. */
  @ParameterizedTest
  @ValueSource(ints = {3, 20, 240})
  void aPlayerThatMakesTheMatchCrawl(int framesPerInput) {
    Gamer cheat = start(false);
    cheat.isPaused = true;
    int last = (int) cheat.match.step();
    int frames = 0;
    for (; party.host.match.players().size() == 3; frames++) {
      assertThat(frames).isLessThan(10 * 60);
      if (frames % framesPerInput == 0) {
        Cheat.sendInput(party, cheat, party.host, CHEAT_SERIAL, 1, ++last, new byte[0]);
      }
      party.play(1);
    }
    cheat.isPaused = false;

    assertThat(frames).isGreaterThan(5 * 60);
    assertDropped(cheat, "its inputs were late for 5000 ms");
  }

  @Test
  void aPlayerThatComesBackToStallAgainGainsLittle() {
    start(false).isPaused = true;
    party.playUntil(() -> party.host.match.players().size() == 2);
    long from = party.host.match.step();
    int frames = 0;
    for (int round = 0; round < 5; round++) {
      Gamer again = party.join();
      frames += party.playUntil(() -> party.host.match.players().size() == 3);
      again.isPaused = true;
      frames += party.playUntil(() -> party.host.match.players().size() == 2);
    }

    assertThat((double) (party.host.match.step() - from) / frames).isAtLeast(0.85);
    Party.assertEqual(party.host, party.get(1));
  }

  @Test
  void aGuestThatHasGoneKeepsNoConnection() {
    start(false);
    Gamer spectator = party.watch();
    party.play(60);
    spectator.match.leave();
    party.play(30);

    assertThat(party.host.world.connections()).hasSize(2);
    assertThat(spectator.match.stopReason()).isEqualTo("this world has left the match");
  }

  @Seeds(30)
  void randomBytesHurtOnlyTheirSender(long seed) {
    Gamer cheat = start(true);
    Random random = new Random(seed * 1_000_003);
    for (Gamer to : List.of(party.host, party.get(1))) {
      byte[] bytes = new byte[random.nextInt(40)];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = (byte) (random.nextInt(4) == 0 ? random.nextInt() : random.nextInt(4));
      }
      Cheat.send(
          party, cheat.world, to.world, random.nextInt(3), out -> out.raw(bytes, 0, bytes.length));
    }
    party.play(60);
    long from = party.host.match.step();
    party.play(480);

    assertThat(party.host.match.step() - from).isAtLeast(120);
    Party.assertEqual(party.host, party.get(1));
  }

  @Test
  void aStallerThatLeavesAndKeepsItsLinkGainsLittle() {
    party.start(2).play(100);
    Gamer cheat = party.get(2);
    long from = party.host.match.step();
    int frames = 0;
    for (int round = 0; round < 8; round++) {
      Gamer current = cheat;
      Seat seat = MatchLoop.of(current.match).self.seat;
      current.isPaused = true;
      party.play(270);
      current.isPaused = false;
      current.match.leave();
      frames += 270;
      frames += party.playUntil(() -> !seat.owesInputs() || current.match.stopReason() != null);
      // It never says goodbye.
      current.isPaused = true;
      frames += party.playUntil(() -> party.host.match.players().size() == 2);
      cheat = party.join();
      frames += party.playUntil(() -> party.host.match.players().size() == 3);
    }

    assertThat((double) (party.host.match.step() - from) / frames).isAtLeast(0.7);
  }
}
