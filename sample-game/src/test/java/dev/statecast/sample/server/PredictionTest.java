package dev.statecast.sample.server;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.NetworkConditions;
import dev.statecast.prediction.Simulation;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.actors.Order;
import dev.statecast.sample.actors.Stance;
import dev.statecast.sample.data.Spot;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Ann walks 10 metres a second, at a round trip of 150 ms. */
class PredictionTest {
  @RegisterExtension final Game game = new Game();
  private final Seat ann = game.join("Ann", 100, 100);
  private final Simulation simulation = ann.client().simulation();

  @BeforeEach
  void lag() {
    game.network.setConditions(NetworkConditions.perfect().withDelay(Duration.ofMillis(75)));
    run(GameState.frames(3));
  }

  @Test
  void aClickShowsInTheSameFrameAndTheServerAgrees() {
    long before = simulation.corrections();
    ann.client().walkTo(new Spot(110, 100));
    run(1);
    assertThat(ann.hero().x).isGreaterThan(100f);
    assertThat(ann.hero().stance).isEqualTo(Stance.WALKING);
    assertThat(ann.original().x).isEqualTo(100f);

    run(GameState.frames(2));
    assertThat(ann.original().spot()).isEqualTo(new Spot(110, 100));
    assertThat(simulation.corrections()).isEqualTo(before);
  }

  @Test
  void walkingWithAMountAndAPetNeedsNoCorrection() {
    game.creature("horse", 102, 100);
    ann.type("/tame");
    ann.type("/ride");
    game.server.setParent(game.creature("hare", 103, 100), ann.original());
    run(GameState.frames(30));
    long before = simulation.corrections();

    Random random = new Random(1);
    for (int click = 0; click < 100; click++) {
      ann.client().walkTo(new Spot(100, 100).within(30, random));
      run(1 + random.nextInt(15));
    }

    assertThat(ann.hero().mount).isNotNull();
    assertThat(ann.scene().pets()).hasSize(2);
    assertThat(simulation.corrections()).isEqualTo(before);
  }

  @Test
  void aHeroThatTheServerStopsIsTakenBack() {
    ann.client().walkTo(new Spot(150, 100));
    run(10);
    ann.original().speed.value = 0;
    Spot stopped = ann.original().spot();
    assertThat(ann.hero().x).isGreaterThan(stopped.x());

    run(4);

    assertThat(ann.hero().spot()).isEqualTo(stopped);
  }

  @Test
  void aHeroThatDiesBeforeItsOrderArrivesStaysWhereItFell() {
    Character goblin = game.creature("goblin", 10, 190);
    run(GameState.frames(1));
    ann.client().walkTo(new Spot(150, 100));
    game.realm.combat.hurt(ann.original(), goblin, 1000);

    run(10);

    assertThat(ann.hero().stance).isEqualTo(Stance.DEAD);
    assertThat(ann.hero().spot()).isEqualTo(new Spot(100, 100));
  }

  @Test
  void aClientThatCheatsGainsNothing() {
    simulation.input(Order.class, () -> new Order(1, new Spot(100, -Float.MAX_VALUE)));
    for (int frame = 0; frame < GameState.frames(5); frame++) {
      ann.hero().speed.value = 1000;
      run(1);
    }
    assertThat(ann.original().y).isWithin(3).of(52);

    run(GameState.frames(6));
    assertThat(ann.original().spot()).isEqualTo(new Spot(100, 0));
  }

  @Test
  void aClickDuringAShortCutIsCarriedOut() {
    game.network.cut(ann.world());
    ann.client().walkTo(new Spot(110, 100));

    run(GameState.frames(5));

    assertThat(ann.original().spot()).isEqualTo(new Spot(110, 100));
    assertThat(ann.hero().spot()).isEqualTo(new Spot(110, 100));
  }

  @Test
  void aClickDuringALongCutIsCarriedOut() {
    game.network.failDialling(ann.world(), Duration.ofSeconds(3));
    game.network.cut(ann.world());
    run(2);
    ann.client().walkTo(new Spot(110, 100));

    run(GameState.frames(10));

    assertThat(ann.original().spot()).isEqualTo(new Spot(110, 100));
    assertThat(ann.hero().spot()).isEqualTo(new Spot(110, 100));
  }

  /** Unlike {@link Game#play}, this leaves the client ahead of the server. */
  private void run(int frames) {
    for (int frame = 0; frame < frames; frame++) {
      game.frame();
    }
  }
}
