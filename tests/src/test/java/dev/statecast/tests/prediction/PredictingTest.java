package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.prediction.Simulation;
import java.time.Duration;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PredictingTest {
  private Match match = new Match();

  @AfterEach
  void close() {
    match.close();
  }

  private void restart(NetworkConditions conditions, boolean datagrams) {
    match.close();
    match = new Match(conditions, WorldOptions.defaults());
    match.network.setDatagrams(datagrams);
  }

  @Test
  void everyInputShowsInItsOwnStepWithNoCorrection() {
    restart(Match.lag(150).withJitter(Duration.ofMillis(20)), false);
    Jumper hero = match.own(new Jumper());
    Jumper mine = match.copy(hero);
    Supplier<Pad> random = Match.randomPad(1);
    float[] expected = {mine.x};
    match.pad =
        () -> {
          Pad next = random.get();
          expected[0] += next.dx() * 5 * (1f / 60);
          return next;
        };

    while (mine.serials.size() < 10_000) {
      match.play(1);
      assertThat(mine.x).isEqualTo(expected[0]);
    }
    match.pad = () -> Pad.REST;
    match.play(120);

    assertThat(match.onClient.corrections()).isEqualTo(0);
    assertThat(match.onClient.replayedSteps()).isEqualTo(0);
    assertThat(hero.jumps).isGreaterThan(100);
    assertThat(hero.x).isEqualTo(mine.x);
    assertThat(hero.numbers).isEqualTo(mine.numbers);
    match.network.settle();
    match.network.assertConverged();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void underLossNoInputIsLostOrRunTwice(boolean datagrams) {
    restart(
        Match.lag(150).withJitter(Duration.ofMillis(20)).withLoss(0.05).withDuplication(0.02),
        datagrams);
    Jumper hero = match.own(new Jumper());
    match.pad = Match.randomPad(2);

    match.play(10_000);
    match.pad = () -> Pad.REST;
    match.play(120);

    int sent = match.copy(hero).serials.size();
    assertThat(sent).isGreaterThan(9900);
    assertThat(hero.serials).isEqualTo(IntStream.rangeClosed(1, sent).boxed().toList());
    assertThat(match.onClient.corrections()).isLessThan(100);
  }

  @Test
  void aKnockBackIsRightWithinARoundTrip() {
    Jumper hero = match.own(new Jumper());
    Jumper mine = match.copy(hero);
    match.pad = () -> Pad.RIGHT;
    match.play(60);
    float lead = mine.x - hero.x;

    hero.x -= 3;
    match.play(6);

    assertThat(mine.x - hero.x).isWithin(1.5f * Jumper.STRIDE).of(lead);
    match.play(60);
    assertThat(match.onClient.corrections()).isEqualTo(1);
    assertThat(match.onClient.replayedSteps()).isGreaterThan(8);
  }

  @Test
  void aWallThatOnlyTheServerKnowsStopsTheHeroThoughNothingChanges() {
    Jumper hero = match.own(new Jumper());
    hero.wall = 0;
    match.play(30);

    match.press(Pad.RIGHT);
    assertThat(match.copy(hero).x).isGreaterThan(0f);
    match.play(Match.ROUND_TRIP);

    assertThat(match.copy(hero).x).isEqualTo(0f);
    assertThat(match.onClient.corrections()).isEqualTo(1);
  }

  @Test
  void aFrameOfFourStepsJumpsOnce() {
    Jumper hero = match.own(new Jumper());
    int[] asked = {0};
    match.pad = () -> asked[0]++ == 0 ? Pad.JUMP : Pad.REST;

    match.network.advance(Match.FRAME.multipliedBy(4));
    match.network.tick();

    assertThat(asked[0]).isEqualTo(4);
    match.play(200);
    assertThat(hero.jumps).isEqualTo(1);
    assertThat(match.copy(hero).jumps).isEqualTo(1);
  }

  @Test
  void aReplayedStepPlaysItsSoundOnceAndAsksForNoInput() {
    Jumper hero = match.own(new Jumper());
    match.play(30);
    match.press(Pad.JUMP);
    int[] asked = {0};
    match.pad = () -> new Pad(0, false, false, ++asked[0]);
    long steps = match.onClient.steps();

    for (int i = 0; i < 6; i++) {
      hero.x += 1;
      match.play(1);
    }
    match.play(60);

    assertThat(match.copy(hero).jumpRuns).isAtLeast(6);
    assertThat(match.copy(hero).sounds).isEqualTo(1);
    assertThat(hero.sounds).isEqualTo(1);
    assertThat(asked[0]).isEqualTo(match.onClient.steps() - steps);
  }

  @Test
  void anEffectThatOnlyTheReplayReachesIsPlayed() {
    Jumper hero = new Jumper();
    hero.y = 500;
    Jumper mine = match.copy(match.own(hero));
    match.play(30);

    match.press(Pad.JUMP);
    hero.y = 0;
    hero.vy = 0;
    assertThat(mine.sounds).isEqualTo(0);
    match.play(30);

    assertThat(mine.sounds).isEqualTo(1);
  }

  @Test
  void onChangeSeesEachValueThatTheGameDoesOnce() {
    Jumper hero = match.own(new Jumper());
    Jumper mine = match.copy(hero);
    mine.ammoChanges.clear();

    match.press(Pad.FIRE);
    match.press(Pad.FIRE);
    hero.x = 2;
    match.play(60);
    hero.ammo = 7;
    match.play(60);

    assertThat(mine.ammoChanges).containsExactly("100 to 99", "99 to 98", "98 to 7").inOrder();
  }

  @Test
  void othersAreSentRoundedValuesAndTheOwnerExactOnes() {
    World other = match.network.addClient();
    Jumper hero = match.own(new Jumper());

    match.press(Pad.RIGHT);
    match.play(60);

    assertThat(match.copy(hero).x).isEqualTo(hero.x);
    assertThat(hero.x).isWithin(1e-6f).of(Jumper.STRIDE);
    assertThat(other.all(Jumper.class).get(0).x).isWithin(1e-6f).of(0.1f);
  }

  @Test
  void withPredictionOffAnInputTakesARoundTrip() {
    Jumper mine = match.copy(match.own(new Jumper()));
    match.onClient.setPredicting(false);

    match.press(Pad.RIGHT);
    match.play(8);
    assertThat(mine.x).isEqualTo(0f);
    match.play(Match.ROUND_TRIP);
    assertThat(mine.x).isGreaterThan(0f);

    match.onClient.setPredicting(true);
    match.play(2);
    float before = mine.x;
    match.press(Pad.RIGHT);
    assertThat(mine.x).isGreaterThan(before);
    assertThat(match.onClient.corrections()).isEqualTo(0);
  }

  @Test
  void aSimulationMayStartAfterItsHeroHasCome() {
    World late = match.network.addClient();
    match.play(30);
    Jumper hero = new Jumper();
    match.server.spawn(hero);
    match.server.setOwner(hero, match.network.connectionTo(late));
    match.play(200);

    Simulation.of(late, 60).input(Pad.class, () -> Pad.RIGHT);
    match.play(90);

    assertThat(hero.x).isGreaterThan(3f);
    assertThat(late.all(Jumper.class).get(0).x).isGreaterThan(hero.x);
  }

  @Test
  void theBufferGrowsWithTheJitterAndShrinksAgain() {
    match.own(new Jumper());
    match.play(1200);
    double calm = match.onServer.inputBuffer(match.network.connectionTo(match.client));

    match.network.setConditions(Match.lag(150).withJitter(Duration.ofMillis(120)));
    match.play(1200);
    double rough = match.onClient.inputBuffer();
    match.network.setConditions(Match.lag(150));
    match.play(3600);

    assertThat(calm).isLessThan(2.5);
    assertThat(rough).isGreaterThan(calm + 1.5);
    assertThat(match.onClient.inputBuffer()).isLessThan(2.5);
  }

  @Test
  void aServerThatTicksTwentyTimesASecondCausesNoCorrection() {
    Jumper hero = match.own(new Jumper());
    match.pad = Match.randomPad(3);

    for (int frame = 0; frame < 3000; frame++) {
      match.network.advance(Match.FRAME);
      match.client.tick();
      if (frame % 3 == 0) {
        match.server.tick();
      }
    }

    assertThat(hero.serials.size()).isGreaterThan(2950);
    assertThat(match.onClient.corrections()).isEqualTo(0);
    assertThat(match.onClient.inputBuffer()).isLessThan(5.0);
  }
}
