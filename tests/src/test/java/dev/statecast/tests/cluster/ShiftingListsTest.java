package dev.statecast.tests.cluster;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.tests.random.Seeds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Each server numbers a list's edits for itself, and a replica follows one after another. */
class ShiftingListsTest extends OnThreeServers {
  @Replicated
  static class Caravan {
    @ReplicatedProperty final List<String> stops = new ArrayList<>();
  }

  @Seeds(5)
  void everyWorldShowsAListThatAServerHasHad(int seed) {
    Random random = new Random(seed);
    List<World> worlds = new ArrayList<>(three.servers());
    worlds.add(three.addClient(1, 80));
    Caravan first = new Caravan();
    int id = west.spawn(first);
    ThreeServers.land(west).place(first, -5, 5);
    Set<List<String>> states = new HashSet<>(Set.of(List.of()));
    Set<World> writers = new HashSet<>();
    network.setConditions(
        NetworkConditions.perfect()
            .withDelay(Duration.ofMillis(20))
            .withJitter(Duration.ofMillis(30))
            .withSeed(seed));

    for (int frame = 0; frame < 400; frame++) {
      for (World world : worlds) {
        Caravan caravan = world.find(id, Caravan.class);
        if (caravan != null && world.isMine(caravan)) {
          caravan.stops.add(random.nextInt(caravan.stops.size() + 1), "stop " + frame);
          caravan.stops.subList(0, Math.max(0, caravan.stops.size() - 20)).clear();
          states.add(List.copyOf(caravan.stops));
          writers.add(world);
          if (random.nextInt(10) == 0) {
            ThreeServers.land(world).place(caravan, random.nextInt(-9, 9), random.nextInt(-9, 9));
          }
        } else if (caravan != null) {
          assertThat(states).contains(caravan.stops);
        }
      }
      three.run(10);
    }

    assertThat(writers.size()).isAtLeast(2);
  }
}
