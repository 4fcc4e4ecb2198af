package dev.statecast.tests.docs;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.Grid;
import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The code of docs/guides/interest.md and docs/guides/authority.md. */
class InterestPageTest {
  private final TestNetwork network = new TestNetwork(GameSchema.get(), 2);
  private final World server = network.server();
  private final Monster boss = new Monster();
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
    boss.health = 0;

    Channel dungeon = server.createChannel("dungeon 7", "zone", Map.of("level", "3"));
    server.spawn(boss, dungeon); // in this channel alone
    dungeon.subscribe(player); // every frame
    dungeon.subscribe(spectator, 200); // every 200 ms

    player.setFilter(actor -> !(actor instanceof Monster monster && monster.health == 0));
    player.setBudget(20_000); // bytes per second
    dungeon.setPriority(4); // four times the weight of other channels
    server.setDormant(boss, true);

    assertSeen(0, 1);
  }

  @Test
  void onlyTheOwnerSeesTheGold() {
    Adventurer hero = new Adventurer();
    hero.gold = 50;
    int id = server.spawn(hero);
    server.setOwner(hero, player); // only this player's replica has the gold

    network.settle();
    assertThat(network.client(0).find(id, Adventurer.class).gold).isEqualTo(50);
    assertThat(network.client(1).find(id, Adventurer.class).gold).isEqualTo(0);
  }

  @Test
  void onlyAViewerSeesAPlacedBoss() {
    server.spawn(boss);

    Grid map = server.grid("overworld", 40); // cells 40 wide
    map.place(boss, 130, 20); // call it whenever the actor has moved
    map.view(player, 100, 0, 120); // x, y and radius; call it whenever the player has moved
    map.setRing(80, 200); // optional: send what is 80 or more away every 200 ms

    assertSeen(1, 0);
  }

  @Test
  void anAvatarIsPassedOn() {
    server.accept(Monster.class);
    server.onSpawn(
        Monster.class,
        avatar -> {
          if (server.parent(avatar) == null) {
            server.global().add(avatar); // its children follow
          }
        });
    network.settle();

    network.client(0).spawn(new Monster());

    assertSeen(1, 1);
  }

  @Test
  void aBossIsLent() {
    int id = server.spawn(boss);

    server.handOver(boss, player); // the client writes it now, under the same NetId
    network.settle();
    network.client(0).find(id, Monster.class).health = 3;
    server.recall(boss); // it comes back with the client's last values
    network.settle();

    assertThat(boss.health).isEqualTo(3);
  }

  private void assertSeen(int byPlayer, int bySpectator) {
    network.settle();
    assertThat(network.client(0).all(Monster.class)).hasSize(byPlayer);
    assertThat(network.client(1).all(Monster.class)).hasSize(bySpectator);
  }
}
