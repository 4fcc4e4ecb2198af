package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.ReplicationException;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;

class FactoriesTest extends NetworkFixture {
  @Replicated(needsFactory = true)
  static class CoreTurret {
    final String mesh;
    @ReplicatedProperty int ammo;

    CoreTurret(String mesh) {
      this.mesh = mesh;
    }
  }

  @Test
  void aPooledObjectKeepsNothingOfItsLastLife() {
    CoreHero used = new CoreHero();
    used.x = 1;
    used.health = 2;
    used.gold = 3;
    used.name = "old";
    used.target = new CoreActor();
    a.factory(CoreHero.class, () -> used);

    CoreHero hero = spawn(new CoreHero());
    hero.health = 0;
    hero.gold = 50;
    network.settle();

    assertThat(on(a, hero)).isSameInstanceAs(used);
    assertThat(Arrays.asList(used.x, used.health, used.gold, used.name, used.target))
        .isEqualTo(Arrays.asList(0f, 0, 0, null, null));
  }

  @Test
  void aReplicaIsFreedAfterItsDespawnCallbackAndCanBeUsedAgain() {
    Deque<CoreActor> pool = new ArrayDeque<>(List.of(new CoreActor()));
    a.factory(CoreActor.class, pool::remove, pool::add);
    List<Integer> pooledInCallback = new ArrayList<>();
    a.onDespawn(CoreActor.class, gone -> pooledInCallback.add(pool.size()));

    for (int life = 0; life < 2; life++) {
      CoreActor actor = spawn(new CoreActor());
      network.settle();
      assertThat(on(a, actor)).isNotNull();
      server.despawn(actor);
      network.settle();
    }

    assertThat(pooledInCallback).containsExactly(0, 0);
    assertThat(pool).hasSize(1);
  }

  @Test
  void aFactoryMakesWhatHasNoConstructorToUse() {
    a.factory(CoreTurret.class, () -> new CoreTurret("drawn"));
    CoreTurret turret = spawn(new CoreTurret("none"));
    turret.ammo = 4;
    network.settle();

    assertThat(on(a, turret).mesh).isEqualTo("drawn");
    assertThat(on(a, turret).ammo).isEqualTo(4);
  }

  @Test
  void aMissingFactoryIsNamedOnceAndCostsOnlyThatReplica() {
    CoreTurret turret = spawn(new CoreTurret("none"));
    CoreActor other = spawn(new CoreActor());

    assertThat(assertThrows(ReplicationException.class, network::tick))
        .hasMessageThat()
        .containsMatch("CoreTurret with NetId 524289.*world.factory");
    assertThat(on(a, other)).isNotNull();

    turret.ammo = 1;
    network.settle();
    server.despawn(turret);
    network.settle();
    network.assertConverged();
  }

  @Test
  void aFactoryCannotHandOutALiveReplica() {
    CoreActor only = new CoreActor();
    a.factory(CoreActor.class, () -> only);
    spawn(new CoreActor()).x = 1;
    spawn(new CoreActor()).x = 2;

    assertThat(assertThrows(ReplicationException.class, network::tick))
        .hasMessageThat()
        .contains("still in the world");
    assertThat(only.x).isEqualTo(1f);
  }
}
