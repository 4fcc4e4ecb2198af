package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** A record's own accessor may give another value for the same object. */
class RecordAccessorsTest extends ServerAndClient {
  private static final AtomicInteger TAX = new AtomicInteger();

  sealed interface Charge {}

  record Fare(String route, int coins) implements Charge {
    @Override
    public int coins() {
      return coins + TAX.get();
    }
  }

  record Toll(int coins) {
    @Override
    public int coins() {
      return coins + TAX.get();
    }
  }

  record Trip(Fare fare, Toll toll) {}

  @ReplicatedStruct
  static class Kiosk {
    Fare fare = newFare();
  }

  @Replicated
  static class Ferry {
    @ReplicatedProperty Fare fare = newFare();
    @ReplicatedProperty Toll toll = new Toll(1);
    @ReplicatedProperty Trip trip = new Trip(newFare(), new Toll(1));
    @ReplicatedProperty Charge charge = newFare();
    @ReplicatedProperty Optional<Fare> offer = Optional.of(newFare());
    @ReplicatedProperty Kiosk kiosk = new Kiosk();
    @ReplicatedProperty List<Fare> list = new ArrayList<>(List.of(newFare()));
    @ReplicatedProperty Toll[] array = {new Toll(1)};
    @ReplicatedProperty Set<Fare> set = new HashSet<>(Set.of(newFare()));
    @ReplicatedProperty Map<String, Fare> map = new HashMap<>(Map.of("day", newFare()));
  }

  private static Fare newFare() {
    return new Fare("north", 1);
  }

  @Test
  void whatAnAccessorReadsOutsideItsRecordArrivesAfterARest() {
    TAX.set(0);
    Ferry replica = replicate(new Ferry());
    for (int tax = 1; tax <= 2; tax++) {
      for (int i = 0; i < 3; i++) {
        network.tick();
      }
      TAX.set(tax);
      network.tick();

      Map<String, Integer> coins = new HashMap<>();
      coins.put("property", replica.fare.coins);
      coins.put("vector", replica.toll.coins);
      coins.put("in a record", replica.trip.fare.coins);
      coins.put("vector in a record", replica.trip.toll.coins);
      coins.put("case", ((Fare) replica.charge).coins);
      coins.put("optional", replica.offer.orElseThrow().coins);
      coins.put("in a struct", replica.kiosk.fare.coins);
      coins.put("list", replica.list.get(0).coins);
      coins.put("array", replica.array[0].coins);
      coins.put("set", List.copyOf(replica.set).get(0).coins);
      coins.put("map", replica.map.get("day").coins);
      coins.values().removeAll(Set.of(1 + tax));
      assertThat(coins).isEmpty();
    }
  }
}
