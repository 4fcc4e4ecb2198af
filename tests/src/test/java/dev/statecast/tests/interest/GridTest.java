package dev.statecast.tests.interest;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Grid;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GridTest extends TwoClients {
  private final Grid grid = server.grid("map", 10);

  @Test
  void aViewerSeesAllWithinItsRadiusAndNothingFar() {
    Random random = new Random(1);
    double radius = 17;
    IdentityHashMap<InterestUnit, double[]> places = new IdentityHashMap<>();
    List<InterestUnit> units = IntStream.range(0, 150).mapToObj(i -> spawn("unit")).toList();
    units.forEach(
        unit ->
            places.put(
                unit, new double[] {random.nextDouble(-50, 50), random.nextDouble(-50, 50)}));

    for (int tick = 0; tick < 100; tick++) {
      double x = 0.4 * tick - 20;
      double y = 10 * Math.sin(tick / 20.0);
      grid.view(toA, x, y, radius);
      for (InterestUnit unit : units) {
        double[] place = places.get(unit);
        grid.place(
            unit, place[0] += random.nextDouble(-1, 1), place[1] += random.nextDouble(-1, 1));
      }
      frame();
      for (InterestUnit unit : units) {
        double distance = Math.hypot(places.get(unit)[0] - x, places.get(unit)[1] - y);
        if (on(a, unit) == null) {
          assertThat(distance).isGreaterThan(radius);
        } else {
          assertThat(distance).isAtMost(radius + Math.hypot(10, 10) + 5);
        }
      }
    }
    assertThat(names(b)).isEmpty();
  }

  @Test
  void anActorOnABorderDoesNotFlicker() {
    List<String> log = lifecycle(a);
    InterestUnit unit = spawn("unit");
    grid.view(toA, 5, 5, 10);
    for (int i = 0; i < 10; i++) {
      grid.place(unit, i % 2 == 0 ? 19.5 : 20.5, 5);
      frame();
    }
    assertThat(log).containsExactly("unit came");

    grid.place(unit, 21.5, 5);
    frame();
    assertThat(log).contains("unit LEFT_VIEW");
  }

  @Test
  void aViewerOnABorderDoesNotFlicker() {
    List<String> log = lifecycle(a);
    grid.place(spawn("unit"), 25, 5);
    for (int i = 0; i < 10; i++) {
      grid.view(toA, i % 2 == 0 ? 8.4 : 7.6, 5, 10);
      frame();
    }
    assertThat(log).containsExactly("unit came");
  }

  @Test
  void farRingsComeLessOften() {
    grid.setRing(20, 5 * FRAME_MILLIS);
    grid.view(toA, 5, 5, 50);
    InterestUnit near = spawn("near");
    InterestUnit far = spawn("far");
    grid.place(near, 5, 5);
    grid.place(far, 45, 5);
    frame();
    List<String> updates = new ArrayList<>();
    a.onUpdate(InterestUnit.class, copy -> updates.add(copy.name));

    for (int i = 0; i < 20; i++) {
      near.health++;
      far.health++;
      frame();
    }

    assertThat(updates.stream().filter("near"::equals).count()).isEqualTo(20);
    assertThat(updates.stream().filter("far"::equals).count()).isEqualTo(4);
  }

  @Test
  void roundingAtABorderLosesNoActor() {
    Grid fine = server.grid("fine", 0.1);
    fine.setMargin(0);
    InterestUnit unit = spawn("unit");
    for (int i = -100; i < 100; i++) {
      fine.place(unit, i / 10.0, 0);
      fine.place(unit, i / 10.0, 0);
      assertWithMessage("at %s", i / 10.0).that(fine.contains(unit)).isTrue();
    }
  }

  @Test
  void closingItTakesItsActorsOutOfSight() {
    InterestUnit unit = spawn("unit");
    grid.place(unit, 0, 0);
    grid.view(toA, 0, 0, 5);
    frame();
    assertThat(names(a)).containsExactly("unit");

    grid.close();
    frame();

    assertThat(names(a)).isEmpty();
    assertThrows(IllegalStateException.class, () -> grid.place(unit, 0, 0));
  }

  @Test
  void badNumbersAreRefused() {
    InterestUnit unit = spawn("unit");
    assertThrows(IllegalArgumentException.class, () -> grid.place(unit, Double.NaN, 0));
    assertThrows(IllegalArgumentException.class, () -> grid.place(unit, 0, 1e300));
    assertThrows(IllegalArgumentException.class, () -> grid.view(toA, 0, 0, -1));
    assertThrows(IllegalArgumentException.class, () -> grid.view(toA, 0, 0, 1000));
    assertThrows(IllegalArgumentException.class, () -> server.grid("map", 11));
    assertThrows(IllegalArgumentException.class, () -> server.grid("other", 0));
  }
}
