package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.NetId;
import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SpawningTest extends NetworkFixture {
  @Test
  void anActorSpawnedBeforeTheFirstTickAndNeverChangedArrives() {
    try (TestNetwork fresh = new TestNetwork(GameSchema.get(), 1)) {
      int id = fresh.server().spawn(new CoreActor());
      fresh.settle();

      assertThat(fresh.client(0).find(id, CoreActor.class)).isNotNull();
    }
  }

  @Test
  void aReplicaIsHeardOfAsItComesChangesAndGoes() {
    List<String> heard = lifecycleOf(a);
    List<String> heardByServer = lifecycleOf(server);
    CoreHero hero = spawn(new CoreHero());
    network.settle();
    hero.x = 1;
    hero.health = 2;
    network.settle();
    assertThat(server.despawn(hero)).isTrue();
    network.settle();

    assertThat(heard).containsExactly("spawn 1", "update 1", "DESTROYED 1").inOrder();
    assertThat(heardByServer).isEmpty();
    assertThat(a.all(Object.class)).isEmpty();
    assertThat(server.netId(hero)).isEqualTo(NetId.NONE);
    assertThat(server.despawn(hero)).isFalse();
  }

  @Test
  void onlyTheSpawningWorldIsTheAuthority() {
    CoreHero hero = spawn(new CoreHero());
    network.settle();
    CoreHero copy = on(a, hero);

    assertThat(server.isMine(hero)).isTrue();
    assertThat(a.isMine(copy)).isFalse();
    assertThat(a.netId(copy)).isEqualTo(server.netId(hero));
    assertThat(a.find(a.netId(copy), CoreSoldier.class)).isNull();
    assertThat(assertThrows(IllegalArgumentException.class, () -> a.despawn(copy)))
        .hasMessageThat()
        .contains("is a replica");

    copy.x = 9;
    network.settle();
    assertThat(hero.x).isEqualTo(0f);
  }

  @Test
  void sendAndReceiveAreTheHalvesOfATick() {
    CoreActor actor = spawn(new CoreActor());
    server.receive();
    a.tick();
    assertThat(on(a, actor)).isNull();

    server.send();
    a.send();
    assertThat(on(a, actor)).isNull();

    a.receive();
    assertThat(on(a, actor)).isNotNull();
  }

  @Test
  void whatCannotBeSpawnedIsRefusedByName() {
    CoreActor actor = spawn(new CoreActor());

    assertThat(assertThrows(IllegalArgumentException.class, () -> server.spawn(actor)))
        .hasMessageThat()
        .contains("CoreActor with NetId 524289 is already in this world");
    assertThat(assertThrows(IllegalArgumentException.class, () -> server.spawn(new Random())))
        .hasMessageThat()
        .contains("java.util.Random");
  }

  @Test
  void aMarkedClassThatTheSchemaLacksDoesNotPassAsItsAncestor() {
    try (World stale = new World(new SmallSchema())) {
      assertThat(assertThrows(IllegalArgumentException.class, () -> stale.spawn(new CorePawn())))
          .hasMessageThat()
          .contains("CorePawn");
    }
  }

  @Test
  void aClosedWorldCanBeReadButNotTicked() {
    CoreActor actor = spawn(new CoreActor());
    network.settle();

    a.close();

    assertThat(on(a, actor)).isNotNull();
    assertThat(assertThrows(IllegalStateException.class, a::tick))
        .hasMessageThat()
        .contains("closed");
  }
}
