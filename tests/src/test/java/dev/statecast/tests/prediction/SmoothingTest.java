package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Interpolation;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SmoothingTest {
  private final Match match = new Match();
  private final Interpolation.Track<Jumper> x =
      match.onClient.smooth(Jumper.class, Duration.ofMillis(100)).linear(each -> each.x, 10);
  private final Jumper hero = match.own(new Jumper());
  private final Jumper mine = match.copy(hero);

  @AfterEach
  void close() {
    match.close();
  }

  @Test
  void framesBetweenTwoStepsMoveEvenly() {
    match.pad = () -> Pad.RIGHT;
    match.play(10);

    for (int i = 0; i < 100; i++) {
      double before = x.get(mine);
      match.network.advance(Duration.ofMillis(4));
      match.network.tick();
      assertThat(x.get(mine) - before).isWithin(0.003).of(5 * 0.004);
    }
  }

  @Test
  void aCorrectionFadesIn() {
    hero.x = 3;
    match.playUntil(() -> mine.x == 3);

    assertThat(x.get(mine)).isWithin(1e-6).of(0);
    match.play(6);
    assertThat(x.get(mine)).isWithin(0.5).of(2);
    match.play(60);
    assertThat(x.get(mine)).isWithin(1e-3).of(3);
  }

  @Test
  void aTeleportJumps() {
    hero.x = 30;
    match.playUntil(() -> mine.x == 30);

    assertThat(x.get(mine)).isEqualTo(30.0);
  }

  @Test
  void anotherPlayerIsInterpolatedAndAPlainTrackDoesNotDelayTheHero() {
    Jumper other = new Jumper();
    match.server.spawn(other);
    match.onServer.input(Pad.class, () -> Pad.RIGHT);
    match.pad = () -> Pad.RIGHT;
    var plain =
        match.client.interpolate(Jumper.class, Duration.ofMillis(100)).linear(each -> each.x);

    match.play(120);

    assertThat(match.copy(other).x - x.get(match.copy(other))).isWithin(0.1).of(0.5);
    assertThat(plain.get(mine)).isEqualTo((double) mine.x);
  }
}
