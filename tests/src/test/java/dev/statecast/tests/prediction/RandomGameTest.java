package dev.statecast.tests.prediction;

import dev.statecast.NetworkConditions;
import dev.statecast.WorldOptions;
import dev.statecast.tests.prediction.Armoury.Gunner;
import dev.statecast.tests.prediction.Armoury.Weapon;
import dev.statecast.tests.prediction.Meadow.Ball;
import dev.statecast.tests.prediction.Meadow.Coin;
import dev.statecast.tests.prediction.Meadow.Collector;
import dev.statecast.tests.prediction.Meadow.Nudge;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random spawns, owners, filters, stalls and cuts leave every client right. */
class RandomGameTest {
  /** A longer search takes {@code -Dseeds=300}. */
  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("seeds", 4));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRandomGameEndsTidily(int seed) {
    Random random = new Random(seed);
    try (Playground game =
        new Playground(
            150,
            20,
            WorldOptions.defaults()
                .withPackedEncoding(seed % 3 != 0)
                .withResumeGrace(Duration.ofSeconds(10)))) {
      boolean[] on = {true};
      var weapons = Weapon.values();
      game.onServer.idle(weapons[0]);
      for (var seat : List.of(game.seat(), game.seat())) {
        seat.simulation.predict(Ball.class);
        seat.simulation.predict(Coin.class);
        seat.simulation.input(Nudge.class, () -> new Nudge(on[0] ? random.nextInt(3) : 0));
        seat.simulation.input(
            Weapon.class,
            () ->
                weapons[
                    on[0] && random.nextInt(10) == 0
                        ? random.nextInt(weapons.length - (seed % 4 > 1 ? 2 : 1))
                        : 0]);
      }
      game.network.setDatagrams(seed % 2 == 0);
      game.network.setConditions(
          NetworkConditions.perfect()
              .withDelay(Duration.ofMillis(75))
              .withJitter(Duration.ofMillis(20))
              .withLoss(0.03)
              .withSeed(seed));
      game.server.spawn(new Ball());
      List<Object> heroes = new ArrayList<>();
      for (int round = 0; round < 200; round++) {
        var seat = game.seats.get(random.nextInt(2));
        Object hero = heroes.isEmpty() ? null : heroes.get(random.nextInt(heroes.size()));
        switch (hero == null ? 0 : random.nextInt(10)) {
          case 0, 1 -> {
            Object next = random.nextBoolean() ? new Collector() : new Gunner();
            game.server.spawn(next);
            game.server.setOwner(next, seat.connection());
            heroes.add(next);
          }
          case 2, 3 -> {
            game.server.despawn(hero);
            heroes.remove(hero);
          }
          case 4 -> game.server.setOwner(hero, random.nextInt(4) == 0 ? null : seat.connection());
          case 5 -> {
            Coin coin = new Coin();
            coin.x = random.nextInt(300);
            game.server.spawn(coin);
          }
          case 6 -> {
            int salt = random.nextInt(5);
            seat.connection()
                .setFilter(salt > 2 ? null : actor -> game.server.netId(actor) % 3 != salt);
          }
          case 7 -> seat.simulation.setPredicting(random.nextInt(4) != 0);
          case 8 -> {
            if (hero instanceof Collector collector) {
              collector.x = random.nextInt(8);
            } else {
              ((Gunner) hero).x++;
            }
          }
          default -> {
            if (random.nextInt(4) == 0 && !seat.connection().isSuspended()) {
              game.network.cut(seat.world);
              game.play(100);
            } else {
              game.network.advance(Duration.ofMillis(random.nextInt(400)));
            }
          }
        }
        game.play(random.nextInt(30));
      }
      on[0] = false;
      game.seats.forEach(seat -> seat.connection().setFilter(null));
      game.play(900);
      game.seats.forEach(Playground.Seat::assertTidy);
      game.network.assertConverged();
    }
  }
}
