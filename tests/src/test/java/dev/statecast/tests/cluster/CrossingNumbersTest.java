package dev.statecast.tests.cluster;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.tests.random.Seeds;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** A server that gets an actor back must not send deltas from what it last sent of it. */
class CrossingNumbersTest extends OnThreeServers {
  @Replicated
  static class Pedlar {
    @ReplicatedProperty int earned;
    @ReplicatedProperty float miles;

    @Override
    public String toString() {
      return earned + " in " + miles;
    }
  }

  @Seeds(5)
  void everyWorldShowsNumbersThatAServerHasHad(int seed) {
    Random random = new Random(seed);
    List<World> worlds = new ArrayList<>(three.servers());
    worlds.add(three.addClient(1, 80));
    Pedlar first = new Pedlar();
    int id = west.spawn(first);
    ThreeServers.land(west).place(first, -5, 5);
    Set<String> states = new HashSet<>(Set.of(first.toString()));
    int returns = 0;
    for (int frame = 0; frame < 600; frame++) {
      boolean wasAway = !isAuthority(west, id);
      for (World world : worlds) {
        Pedlar pedlar = world.find(id, Pedlar.class);
        if (isAuthority(world, id)) {
          pedlar.earned += random.nextInt(1000);
          pedlar.miles += random.nextFloat();
          states.add(pedlar.toString());
          ThreeServers.land(world).place(pedlar, frame / 40 % 2 == 0 ? -9 : 9, 5);
        } else if (pedlar != null) {
          assertThat(states).contains(pedlar.toString());
        }
      }
      three.run(10);
      returns += wasAway && isAuthority(west, id) ? 1 : 0;
    }
    assertThat(returns).isAtLeast(2);
  }

  private static boolean isAuthority(World world, int netId) {
    Pedlar pedlar = world.find(netId, Pedlar.class);
    return pedlar != null && world.isMine(pedlar);
  }
}
