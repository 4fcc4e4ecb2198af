package dev.statecast.tests.docs;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Cluster;
import dev.statecast.ClusterPlan;
import dev.statecast.NetId;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ScalingPageTest {
  @Replicated
  static class Wanderer {
    @ReplicatedProperty double x;
  }

  @Test
  void anActorThatWalksEastChangesServers() {
    try (TestNetwork network = new TestNetwork(GameSchema.get())) {
      World west =
          network.addWorld("west", GameSchema.get(), WorldOptions.defaults().withConnectionId(1));
      World east =
          network.addWorld("east", GameSchema.get(), WorldOptions.defaults().withConnectionId(2));
      ClusterPlan plan =
          plan("sixteen characters or more", network.address(west), network.address(east));
      west.join(plan);
      east.join(plan);
      network.settle();
      Wanderer wanderer = new Wanderer();
      wanderer.x = 990;
      int id = west.spawn(wanderer);

      for (int frame = 0; frame < 30; frame++) {
        step(west);
        step(east);
        network.advance(Duration.ofMillis(50));
        network.tick();
      }

      assertThat(east.isMine(east.find(id, Wanderer.class))).isTrue();
      assertThat(east.find(id, Wanderer.class).x).isEqualTo(1020);
    }
  }

  private static ClusterPlan plan(String secret, String westAddress, String eastAddress) {
    ClusterPlan plan =
        ClusterPlan.withSecret(secret)
            .withServer(1, westAddress)
            .withServer(2, eastAddress)
            .withRegion(1, "land", 0, 0, 1000, 2000)
            .withRegion(2, "land", 1000, 0, 2000, 2000)
            .withSight(50);
    return plan;
  }

  private static void step(World world) {
    for (Wanderer wanderer : world.all(Wanderer.class)) {
      if (world.isMine(wanderer)) {
        wanderer.x += 1;
        world.grid("land", 50).place(wanderer, wanderer.x, 0);
      }
    }
  }

  @Test
  void aLoneServerIsReadyAtOnce() {
    String address = "mem://scaling-page";
    ClusterPlan plan = ClusterPlan.withSecret("sixteen characters or more").withServer(1, address);
    World world = new World(GameSchema.get(), WorldOptions.defaults().withConnectionId(1));
    world.listen(address);
    Cluster cluster = world.join(plan);
    while (!cluster.isReady()) {
      world.tick();
    }
    try (world) {
      assertThat(NetId.connectionId(world.spawn(new Wanderer()))).isEqualTo(1);
    }
  }
}
