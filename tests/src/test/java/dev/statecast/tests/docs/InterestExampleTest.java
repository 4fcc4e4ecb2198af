package dev.statecast.tests.docs;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.Grid;
import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.interest.InterestUnit;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The code of docs/interest.md. */
class InterestExampleTest {
  private final TestNetwork network = new TestNetwork(GameSchema.get(), 2);
  private final World server = network.server();
  private final InterestUnit boss = new InterestUnit();
  private Connection player;
  private Connection spectator;

  @BeforeEach
  void connect() {
    network.settle();
    player = network.connectionTo(network.client(0));
    spectator = network.connectionTo(network.client(1));
  }

  @AfterEach
  void close() {
    network.close();
  }

  @Test
  void aFallenBossIsHiddenFromThePlayer() {
    Channel dungeon = server.createChannel("dungeon 7", "zone", Map.of("level", "3"));
    server.spawn(boss, dungeon); // in this channel alone
    dungeon.subscribe(player); // every frame
    dungeon.subscribe(spectator, 200); // every 200 ms

    player.setFilter(actor -> !(actor instanceof InterestUnit unit && unit.health == 0));
    player.setBudget(20_000); // bytes per second
    dungeon.setPriority(4);
    server.setDormant(boss, true);

    assertSeen(0, 1);
  }

  @Test
  void onlyAViewerSeesAPlacedBoss() {
    server.spawn(boss);

    Grid map = server.grid("overworld", 40); // cells 40 wide
    map.setRing(80, 200); // from 80 away, every 200 ms
    map.place(boss, 130, 20); // whenever it has moved
    map.view(player, 100, 0, 120); // x, y and radius

    assertSeen(1, 0);
  }

  @Test
  void anAvatarIsPassedOn() {
    server.accept(InterestUnit.class);
    server.onSpawn(
        InterestUnit.class,
        avatar -> {
          if (server.parent(avatar) == null) {
            server.global().add(avatar); // its children follow
          }
        });
    network.settle();

    network.client(0).spawn(new InterestUnit());

    assertSeen(1, 1);
  }

  @Test
  void aBossIsLent() {
    int id = server.spawn(boss);

    server.handOver(boss, player); // the client writes it now, under the same NetId
    network.settle();
    network.client(0).find(id, InterestUnit.class).health = 3;
    server.recall(boss); // it comes back with the client's last values
    network.settle();

    assertThat(boss.health).isEqualTo(3);
  }

  private void assertSeen(int byPlayer, int bySpectator) {
    network.settle();
    assertThat(network.client(0).all(InterestUnit.class)).hasSize(byPlayer);
    assertThat(network.client(1).all(InterestUnit.class)).hasSize(bySpectator);
  }
}
