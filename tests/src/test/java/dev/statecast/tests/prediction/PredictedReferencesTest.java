package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Channel;
import dev.statecast.tests.prediction.Meadow.Coin;
import dev.statecast.tests.prediction.Meadow.Collector;
import dev.statecast.tests.prediction.Meadow.Tracker;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** A predicted actor's references follow what its client can see. */
class PredictedReferencesTest {
  @Test
  void aReferenceToAnActorThatComesIntoViewIsFilledIn() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Coin coin = new Coin();
      Channel far = game.server.channel("far");
      game.server.spawn(coin, far);
      Collector hero = new Collector();
      hero.known.add(coin);
      seat.own(hero);
      far.subscribe(seat.connection());
      game.play(60);
      assertThat(seat.copy(hero).known).containsExactly(seat.copy(coin));
      far.unsubscribe(seat.connection());
      game.play(60);
      assertThat(seat.copy(hero).known).isEmpty();
    }
  }

  @Test
  void aTargetThatLeavesAndEntersViewIsFollowed() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Channel far = game.server.channel("far");
      Tracker hero = new Tracker();
      hero.target = new Coin();
      game.server.spawn(hero.target, far);
      far.subscribe(seat.connection());
      seat.own(hero);
      assertThat(seat.copy(hero).target).isNotNull();
      far.unsubscribe(seat.connection());
      game.play(200);
      var whileAway = seat.copy(hero).target;
      far.subscribe(seat.connection());
      game.play(200);
      assertThat(Arrays.asList(whileAway, seat.copy(hero).target))
          .containsExactly(null, seat.copy(hero.target))
          .inOrder();
    }
  }
}
