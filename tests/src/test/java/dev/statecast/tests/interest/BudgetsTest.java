package dev.statecast.tests.interest;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Channel;
import dev.statecast.Grid;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BudgetsTest extends TwoClients {
  private static final int BYTES_PER_SECOND = 4000;
  private static final int SECONDS = 5;

  private final List<InterestUnit> units = new ArrayList<>();
  private final Map<String, Integer> updates = new HashMap<>();

  @Test
  void highPriorityGoesFirstAndNothingStarves() {
    for (int priority : new int[] {1, 4, 16}) {
      Channel channel = channel("priority " + priority, toA, 0);
      channel.setPriority(priority);
      IntStream.range(0, 20).forEach(i -> units.add(spawn(channel.name(), channel)));
    }

    overload();

    assertThat(updates.get("priority 16")).isGreaterThan(updates.get("priority 4"));
    assertThat(updates.get("priority 4")).isGreaterThan(updates.get("priority 1"));
  }

  @Test
  void nearCellsGoFirstAndNothingStarves() {
    Grid grid = server.grid("map", 10);
    grid.view(toA, 5, 5, 60);
    for (int i = 0; i < 40; i++) {
      units.add(spawn(i < 20 ? "near" : "far"));
      grid.place(units.get(i), i < 20 ? 5 : 55, 5);
    }

    overload();

    assertThat(updates.get("near")).isGreaterThan(2 * updates.get("far"));
  }

  @Test
  void aFilterTakesEffectOnceThereIsRoom() {
    toA.setBudget(100);
    spawn("a name that overdraws the budget of a quarter of a second");
    frame();
    assertThat(names(a)).hasSize(1);

    toA.setFilter(actor -> false);
    network.settle();

    assertThat(names(a)).isEmpty();
  }

  /** Changes far more than the budget lets through, and checks that it is used and kept. */
  private void overload() {
    frame();
    a.onUpdate(InterestUnit.class, copy -> updates.merge(copy.name, 1, Integer::sum));
    toA.setBudget(BYTES_PER_SECOND);
    long before = toA.bytesSent();
    Random random = new Random(1);
    for (int i = 0; i < SECONDS * 1000 / FRAME_MILLIS; i++) {
      units.forEach(unit -> unit.health = random.nextInt());
      frame();
    }
    assertThat((double) (toA.bytesSent() - before) / SECONDS)
        .isWithin(BYTES_PER_SECOND * 0.1)
        .of(BYTES_PER_SECOND);
  }
}
