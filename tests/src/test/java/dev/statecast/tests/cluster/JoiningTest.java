package dev.statecast.tests.cluster;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Cluster;
import dev.statecast.ClusterPlan;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.tests.GameSchema;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class JoiningTest {
  private static final ClusterPlan ONE =
      ClusterPlan.withSecret(ThreeServers.SECRET).withServer(1, "mem://one");

  @Test
  void aPlanRefusesWhatCannotWork() {
    assertRefused("16 characters", () -> ClusterPlan.withSecret("short"));
    assertRefused("already", () -> ONE.withServer(1, "mem://other"));
    assertRefused("tcp://host:port", () -> ONE.withServer(2, "localhost"));
    assertRefused("withServer first", () -> ONE.withRegion(2, "land", 0, 0, 1, 1));
    assertRefused("is empty", () -> ONE.withRegion(1, "land", 0, 0, Double.NaN, 1));
    assertRefused(
        "overlaps",
        () -> ONE.withRegion(1, "land", 0, 0, 9, 9).withRegion(1, "land", 8, 8, 20, 20));
    assertRefused("0 or more", () -> ONE.withSight(-1));
    try (World world = new World(GameSchema.get())) {
      assertRefused("withConnectionId", () -> world.join(ONE));
    }
  }

  @Test
  void aServerCannotSpawnUntilItIsReadyAndWaitsThreeSecondsForTheAbsent() {
    try (ThreeServers three = new ThreeServers()) {
      three.kill(1);
      three.kill(2);
      World next = stranger(three);
      Cluster cluster = next.join(three.plan);
      three.run(2900);

      assertThat(assertThrows(IllegalStateException.class, () -> next.spawn(new Rover())))
          .hasMessageThat()
          .contains("Cluster.isReady()");
      three.run(200);
      assertThat(cluster.isReady()).isTrue();
    }
  }

  @Test
  void aServerWithAnotherSecretOrPlanIsRefusedAndToldWhy() {
    assertNotTakenIn(
        "secret is wrong", three -> ThreeServers.plan("a guess at the secret", three.addresses()));
    assertNotTakenIn("different plans", three -> three.plan.withRegion(1, "sea", 0, 0, 9, 9));
  }

  @Test
  void anActorCrossesOverTcp() throws IOException {
    Map<Integer, World> servers = new TreeMap<>();
    Map<Integer, String> addresses = new TreeMap<>();
    try (World client = new World(GameSchema.get())) {
      for (int id = 1; id <= 3; id++) {
        servers.put(id, new World(GameSchema.get(), WorldOptions.defaults().withConnectionId(id)));
        addresses.put(id, servers.get(id).listen("tcp://127.0.0.1:0"));
      }
      List<Cluster> clusters = new ArrayList<>();
      ClusterPlan plan = ThreeServers.plan(ThreeServers.SECRET, addresses);
      servers.values().forEach(server -> clusters.add(server.join(plan)));
      List<World> all = new ArrayList<>(servers.values());
      all.add(client);
      client.connect(addresses.get(1));
      tickUntil(
          all, () -> servers.values().stream().allMatch(each -> each.connections().size() == 1));
      Rover rover = new Rover();
      int id = servers.get(1).spawn(rover);
      servers.get(1).setOwner(rover, servers.get(1).connections().get(0));
      tickUntil(all, () -> client.find(id, Rover.class) != null);
      Rover replica = client.find(id, Rover.class);

      List<Integer> sent = new ArrayList<>();
      World from = servers.get(1);
      for (int[] stop : new int[][] {{2, 50, -50}, {3, 50, 50}, {1, -50, 0}}) {
        World to = servers.get(stop[0]);
        ThreeServers.walk(from, from.find(id, Rover.class), stop[1], stop[2]);
        RoverRpc.order(client, replica, sent.size());
        sent.add(sent.size());
        tickUntil(
            all,
            () -> {
              Rover there = to.find(id, Rover.class);
              return there != null
                  && to.isMine(there)
                  && there.orders.equals(sent)
                  && replica.x == stop[1]
                  && replica.y == stop[2];
            });
        from = to;
      }

      assertThat(client.find(id, Rover.class)).isSameInstanceAs(replica);
      assertThat(clusters.get(0).servers()).hasSize(2);
    } finally {
      servers.values().forEach(World::close);
    }
  }

  private static void tickUntil(List<World> worlds, BooleanSupplier done) {
    long deadline = System.nanoTime() + Duration.ofSeconds(60).toNanos();
    while (!done.getAsBoolean()) {
      assertWithMessage("in time").that(System.nanoTime()).isLessThan(deadline);
      worlds.forEach(World::tick);
      LockSupport.parkNanos(200_000);
    }
  }

  private static void assertNotTakenIn(String reason, Function<ThreeServers, ClusterPlan> plan) {
    try (ThreeServers three = new ThreeServers()) {
      World impostor = stranger(three);
      List<String> warnings = new ArrayList<>();
      impostor.onWarning(warnings::add);
      Cluster cluster = impostor.join(plan.apply(three));
      three.run(1000);

      assertThat(cluster.servers()).isEmpty();
      assertThat(three.cluster(1).servers()).hasSize(2);
      assertThat(warnings.toString()).contains(reason);
    }
  }

  private static World stranger(ThreeServers three) {
    return three.network.addWorld(
        "another server 2", GameSchema.get(), WorldOptions.defaults().withConnectionId(2));
  }

  private static void assertRefused(String reason, Executable mistake) {
    assertThat(assertThrows(IllegalArgumentException.class, mistake))
        .hasMessageThat()
        .contains(reason);
  }
}
