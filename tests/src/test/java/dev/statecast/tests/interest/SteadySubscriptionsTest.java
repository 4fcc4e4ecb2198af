package dev.statecast.tests.interest;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.Grid;
import dev.statecast.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The shortcut for subscriptions that are up to date sends what the long way does. */
class SteadySubscriptionsTest extends TwoClients {
  private final List<InterestUnit> units = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aClientWithAnEndlessBudgetIsSentAsMuch(int seed) {
    Random random = new Random(seed);
    Grid grid = server.grid("map", 10);
    Channel party = server.channel("party");
    for (int i = 0; i < 60; i++) {
      units.add(spawn("unit " + i));
      grid.place(units.get(i), random.nextInt(50), random.nextInt(50));
    }
    toB.setBudget(Integer.MAX_VALUE);
    long lead = toA.bytesSent() - toB.bytesSent();

    for (int tick = 0; tick < 80; tick++) {
      // Some ticks have no change, and some cells have none for several.
      for (int i = 0; tick % 7 != 0 && i < 20; i++) {
        units.get(i * random.nextInt(1, 4)).health += i;
      }
      grid.place(units.get(random.nextInt(60)), random.nextInt(50), random.nextInt(50));
      party.add(units.get(random.nextInt(60)));
      party.remove(units.get(random.nextInt(60)));
      for (Connection connection : List.of(toA, toB)) {
        grid.view(connection, tick / 2.0, 25, 12);
        party.subscribe(connection, tick / 20 % 2 == 0 ? 0 : 3 * FRAME_MILLIS);
      }
      if (tick % 11 == 0) {
        // Its last frame has a diff of its own.
        Connection passing = network.connectionTo(connectAnother());
        units.get(0).health++;
        passing.close("it was only passing");
        units.get(0).health++;
      }
      frame();

      assertThat(toA.bytesSent() - toB.bytesSent()).isEqualTo(lead);
      for (InterestUnit unit : units) {
        assertThat(healthOn(a, unit)).isEqualTo(healthOn(b, unit));
      }
    }
  }

  private World connectAnother() {
    World client = network.addClient();
    network.tick();
    network.tick();
    return client;
  }

  private int healthOn(World world, InterestUnit unit) {
    InterestUnit replica = on(world, unit);
    return replica == null ? -1 : replica.health;
  }
}
