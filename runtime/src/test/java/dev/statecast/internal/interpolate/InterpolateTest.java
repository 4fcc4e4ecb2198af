package dev.statecast.internal.interpolate;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.HeroWorlds;
import dev.statecast.internal.state.Heroes.Hero;
import dev.statecast.internal.tick.Core;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class InterpolateTest {
  private static final double NOT_SHOWN_YET = -1;

  private final Samples samples = new Samples(1, null);

  @Test
  void aValueMovesEvenlyBetweenSamplesAndRestsOutsideThem() {
    add(100, 10, false);
    add(200, 30, false);

    assertThat(samples.at(50, 0, 0)).isEqualTo(10);
    assertThat(samples.at(125, 0, 0)).isEqualTo(15);
    assertThat(samples.at(900, 0, 0)).isEqualTo(30);
  }

  @Test
  void anAngleTakesTheShortWayRound() {
    add(100, 350, false);
    add(200, 10, false);

    assertThat(samples.at(150, 0, 360)).isEqualTo(360);
  }

  @Test
  void aTeleportOrAnInfiniteStepIsNotSmoothed() {
    add(100, 1, false);
    add(200, 500, true);
    add(300, Double.POSITIVE_INFINITY, false);

    assertThat(samples.at(199, 0, 0)).isEqualTo(1);
    assertThat(samples.at(250, 0, 0)).isEqualTo(500);
  }

  @Test
  void whatHasStoodStillSetsOffFromTheTimeThatIsShown() {
    add(0, 0, false);

    samples.add(1_100, new double[] {10}, false, /* shownTime= */ 1_000);

    assertThat(samples.at(1_050, 0, 0)).isEqualTo(5);
  }

  @Test
  void samplesMoveToAnotherServersClock() {
    add(100, 0, false);
    add(200, 10, false);

    samples.rebase(null, 1_000);

    assertThat(samples.at(1_150, 0, 0)).isEqualTo(5);
  }

  @Test
  void onlyTheLatestSamplesAreKept() {
    for (int time = 1; time <= 1_000; time++) {
      add(time, time, false);
    }

    assertThat(samples.at(0, 0, 0)).isEqualTo(1_000 - 511);
  }

  @Test
  void aTrackLagsAReplicaByTheDelayButNotAnOwnActor() {
    try (HeroWorlds cores = new HeroWorlds()) {
      Core server = cores.add(1);
      Core client = cores.add(0);
      cores.connect(server, client);
      var gold =
          new Interpolator<>(
                  client.env, client.actors, client.callbacks, Hero.class, Duration.ofMillis(100))
              .linear(each -> each.gold);
      Hero hero = new Hero();
      int netId = HeroWorlds.spawn(server, hero).netId;

      for (int tick = 0; tick < 50; tick++) {
        hero.gold++;
        cores.run(10);
      }

      assertThat(gold.get((Hero) client.actors.find(netId))).isWithin(0.01).of(40);
      assertThat(gold.get(hero)).isEqualTo(50);
    }
  }

  private void add(double time, double value, boolean isTeleport) {
    samples.add(time, new double[] {value}, isTeleport, NOT_SHOWN_YET);
  }
}
