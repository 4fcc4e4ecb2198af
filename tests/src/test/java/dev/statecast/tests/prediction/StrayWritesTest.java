package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import dev.statecast.prediction.Step;
import dev.statecast.tests.prediction.Meadow.Coin;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A step's writes to other replicas are undone, and nothing else is touched. */
class StrayWritesTest {
  @Replicated
  static class Dummy {
    @ReplicatedProperty(onChange = "hurt")
    int health = 100;

    final List<Integer> seen = new ArrayList<>();

    void hurt(int previous) {
      seen.add(health);
    }
  }

  @Replicated
  static class Brawler {
    @ReplicatedProperty int score;

    @Predicted
    void punch(Pad pad, Step step) {
      if (pad.fire()) {
        step.world().all(Dummy.class).forEach(dummy -> dummy.health -= 10);
      }
    }
  }

  @ReplicatedStruct
  static class Stick {
    float dx;
  }

  @Replicated
  static class Shelf {
    @ReplicatedProperty List<Coin> coins = new ArrayList<>();
    @ReplicatedProperty Coin best;
    @ReplicatedProperty Map<String, Integer> prices = new HashMap<>();
    @ReplicatedProperty Set<String> tags = new HashSet<>();

    @ReplicatedProperty(precision = 0.1)
    float weight;

    @ReplicatedProperty(precision = 0.1)
    float[] sizes = {0.123f};

    @ReplicatedProperty byte[] blob = {1};
    @ReplicatedProperty Stick stick = new Stick();
  }

  @Test
  void aFramesCallbacksDoNotSeeAReplaysStrayWrites() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Dummy dummy = new Dummy();
      game.server.spawn(dummy);
      Deque<Pad> presses = new ArrayDeque<>();
      seat.simulation.input(Pad.class, presses::poll);
      Brawler hero = seat.own(new Brawler());
      presses.addAll(Collections.nCopies(3, Pad.FIRE));
      for (int i = 0; i < 40; i++) {
        hero.score++;
        game.play(1);
      }
      assertThat(seat.copy(dummy).health).isEqualTo(70);
      assertThat(seat.copy(dummy).seen).containsExactly(90, 80, 70).inOrder();
    }
  }

  @Test
  void anUntouchedReplicaIsNotRewritten() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Shelf shelf = new Shelf();
      for (int i = 0; i < 20; i++) {
        shelf.best = new Coin();
        game.server.spawn(shelf.best);
        shelf.coins.add(shelf.best);
        shelf.prices.put("p" + i * 7, i);
        shelf.tags.add("t" + i * 7);
      }
      game.server.spawn(shelf);
      seat.own(new Jumper());
      Shelf copy = seat.copy(shelf);
      List<Object> before =
          List.of(copy.coins, copy.prices, copy.tags, copy.sizes, copy.blob, copy.stick);
      var iterators =
          List.of(copy.coins.iterator(), copy.tags.iterator(), copy.prices.keySet().iterator());
      game.play(5);
      List<Object> after =
          List.of(copy.coins, copy.prices, copy.tags, copy.sizes, copy.blob, copy.stick);
      for (int i = 0; i < before.size(); i++) {
        assertThat(after.get(i)).isSameInstanceAs(before.get(i));
      }
      iterators.forEach(Iterator::next);
    }
  }
}
