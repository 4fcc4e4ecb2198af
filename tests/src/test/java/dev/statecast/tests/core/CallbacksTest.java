package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.ReplicationException;
import dev.statecast.World;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CallbacksTest extends NetworkFixture {
  @Test
  void onChangeGetsThePreviousValueAndRunsOnlyForADifference() {
    CoreHero hero = spawn(new CoreHero());
    network.settle();
    List<Integer> previous = new ArrayList<>();
    on(a, hero).onHealth = previous::add;
    hero.onHealth = previous::add;

    for (int health : new int[] {70, 70, 0}) {
      hero.health = health;
      hero.x++;
      network.settle();
    }

    assertThat(previous).containsExactly(100, 70).inOrder();
  }

  @Test
  void anOnChangeThatThrowsStopsNeitherTheFrameNorTheOthers() {
    List<CoreHero> heroes = Stream.generate(() -> spawn(new CoreHero())).limit(3).toList();
    network.settle();
    List<Integer> heard = new ArrayList<>();
    RuntimeException fault = new IllegalStateException("a bug in the game");
    on(a, heroes.get(0)).onHealth = heard::add;
    on(a, heroes.get(2)).onHealth = heard::add;
    on(a, heroes.get(1)).onHealth =
        previous -> {
          throw fault;
        };
    heroes.forEach(hero -> hero.health = 1);

    ReplicationException thrown = assertThrows(ReplicationException.class, network::tick);

    assertThat(thrown).hasMessageThat().contains("CoreHero.health");
    assertThat(thrown).hasMessageThat().contains("NetId " + server.netId(heroes.get(1)));
    assertThat(thrown).hasCauseThat().isSameInstanceAs(fault);
    assertThat(heard).containsExactly(100, 100);
    network.assertConverged();

    heroes.get(1).x = 4;
    network.tick();
    network.assertConverged();
  }

  @Test
  void eachLifecycleCallbackThatThrowsIsReportedWithItsActor() {
    Consumer<Object> fail =
        actor -> {
          throw new AssertionError("a bug in the game");
        };
    a.onSpawn(CoreActor.class, fail);
    a.onUpdate(CoreActor.class, fail);
    a.onDespawn(CoreActor.class, fail);
    List<String> heard = lifecycleOf(a);

    CoreActor actor = spawn(new CoreActor());
    assertTickFailsIn("onSpawn");
    actor.x = 1;
    assertTickFailsIn("onUpdate");
    server.despawn(actor);
    assertTickFailsIn("onDespawn");

    assertThat(heard).containsExactly("spawn 1", "update 1", "DESTROYED 1").inOrder();
  }

  @Test
  void aReplicasCallbacksMaySpawnChangeAndDespawn() {
    Map<CoreHero, CorePawn> shadows = new HashMap<>();
    a.onSpawn(
        CoreHero.class,
        hero -> {
          CorePawn shadow = new CorePawn();
          shadow.target = hero;
          shadows.put(hero, shadow);
          a.spawn(shadow);
        });
    a.onUpdate(CoreHero.class, hero -> shadows.get(hero).x = hero.x);
    a.onDespawn(CoreHero.class, hero -> a.despawn(shadows.remove(hero)));

    List<CoreHero> heroes = Stream.generate(() -> spawn(new CoreHero())).limit(300).toList();
    network.settle();
    heroes.forEach(hero -> hero.x = 3);
    heroes.subList(0, 100).forEach(server::despawn);
    network.settle();

    network.assertConverged();
    assertThat(a.all(CorePawn.class).stream().filter(a::isMine).map(shadow -> shadow.x).toList())
        .isEqualTo(Collections.nCopies(200, 3f));
  }

  @Test
  void whatOnConnectionSpawnsIsInThePeersFirstFrame() {
    server.onConnection(
        connection -> {
          CoreHero hero = spawn(new CoreHero());
          hero.gold = 5;
          server.setOwner(hero, connection);
        });
    World b = network.addClient();
    List<Integer> goldAtSpawn = new ArrayList<>();
    b.onSpawn(CoreHero.class, hero -> goldAtSpawn.add(hero.gold));

    network.settle();

    assertThat(goldAtSpawn).containsExactly(5);
  }

  @Test
  void aCallbackCannotTick() {
    a.onSpawn(CoreActor.class, actor -> a.tick());
    spawn(new CoreActor());

    assertThat(assertThrows(ReplicationException.class, network::tick))
        .hasMessageThat()
        .contains("a callback cannot call tick()");
    network.assertConverged();
  }

  @Test
  void aCallbackMayCloseItsWorld() {
    a.onSpawn(CoreActor.class, actor -> a.close());
    spawn(new CoreActor());
    spawn(new CoreActor());

    network.settle();

    assertThat(server.connections()).isEmpty();
  }

  private void assertTickFailsIn(String callback) {
    assertThat(assertThrows(ReplicationException.class, network::tick))
        .hasMessageThat()
        .containsMatch(callback + ".*CoreActor with NetId 524289");
    network.assertConverged();
  }
}
