package dev.statecast.tests.docs;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The code of docs/guides/actors.md and docs/guides/properties.md. */
class ActorsPageTest {
  private final TestNetwork network = new TestNetwork(GameSchema.get(), 1);
  private final World server = network.server();
  private final World client = network.client(0);

  @AfterEach
  void close() {
    network.close();
  }

  @Test
  void aMonsterComesAndGoes() {
    List<Monster> scene = new ArrayList<>();

    client.onSpawn(Monster.class, monster -> scene.add(monster));
    client.onDespawn(Monster.class, monster -> scene.remove(monster));

    Monster wolf = new Monster();
    int id = server.spawn(wolf); // clients get a replica in the next frame
    network.settle();
    assertThat(scene).containsExactly(client.find(id, Monster.class));
    server.despawn(wolf); // the replicas go too

    network.settle();
    assertThat(scene).isEmpty();
  }

  @Test
  void aPlainChangeReachesTheReplica() {
    Monster wolf = new Monster();
    int id = server.spawn(wolf);
    network.settle();

    wolf.health -= 10;
    wolf.curses.add("slow");

    network.settle();
    Monster replica = client.find(id, Monster.class);
    assertThat(replica.curses).containsExactly("slow");
    assertThat(replica.flinches).isEqualTo(1);
  }

  @Test
  void aComponentLivesWhileItIsHeld() {
    Adventurer hero = new Adventurer();
    Loot sword = new Loot();
    server.spawn(hero);

    hero.bag.add(sword); // the next tick spawns it as the hero's child
    network.settle();
    assertThat(client.all(Loot.class)).hasSize(1);
    hero.bag.remove(sword); // the next tick despawns it

    network.settle();
    assertThat(client.all(Loot.class)).isEmpty();
  }

  @Test
  void aPooledReplicaIsUsedAgain() {
    Deque<Monster> pool = new ArrayDeque<>();
    client.factory(Monster.class, () -> pool.isEmpty() ? new Monster() : pool.pop(), pool::push);

    Monster first = new Monster();
    int firstId = server.spawn(first);
    network.settle();
    Monster replica = client.find(firstId, Monster.class);
    server.despawn(first);
    network.settle();
    int secondId = server.spawn(new Monster());
    network.settle();

    assertThat(client.find(secondId, Monster.class)).isSameInstanceAs(replica);
  }
}
