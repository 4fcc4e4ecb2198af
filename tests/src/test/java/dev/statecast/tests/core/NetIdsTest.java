package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Limits;
import dev.statecast.NetId;
import dev.statecast.NetIdAllocator;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameNetIds;
import dev.statecast.tests.GameSchema;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetIdsTest extends NetworkFixture {
  @Test
  void theCounterWrapsSkipsLiveIdsAndLeavesOldReferencesNull() {
    CoreSoldier holder = spawn(new CoreSoldier());
    CoreActor gone = spawn(new CoreActor());
    int goneId = server.netId(gone);
    holder.target = gone;
    holder.recruiter = gone;
    holder.squad.add(gone);
    network.settle();
    server.despawn(gone);
    useUpCounters(NetId.MAX_COUNTER - 2);
    network.advance(Limits.defaults().horizon().plusSeconds(1));
    network.settle();

    CoreActor heir = new CoreActor();
    assertThat(server.spawn(heir)).isEqualTo(goneId);

    for (World client : List.of(a, join())) {
      assertThat(on(client, heir)).isNotNull();
      assertThat(on(client, holder).target).isNull();
      assertThat(on(client, holder).recruiter).isNull();
      assertThat(on(client, holder).squad).doesNotContain(on(client, heir));
    }
  }

  @Test
  void aFreedIdIsUsedBeforeTheHorizonOnlyIfThereIsNoOther() {
    CoreActor first = spawn(new CoreActor());
    int firstId = server.netId(first);
    network.settle();
    List<String> heard = lifecycleOf(a);
    server.despawn(first);
    useUpCounters(NetId.MAX_COUNTER - 1);
    network.settle();

    assertThat(server.spawn(new CorePawn())).isEqualTo(firstId);
    network.settle();

    assertThat(heard).containsExactly("DESTROYED 1", "spawn 1").inOrder();
    network.assertConverged();
  }

  @Test
  void whenEveryIdIsLiveSpawnSaysSoAndADespawnMakesRoom() {
    try (World full = new World(GameSchema.get())) {
      for (int i = 0; i < NetId.MAX_COUNTER; i++) {
        full.spawn(new CoreActor());
      }
      CoreActor extra = new CoreActor();

      assertThat(assertThrows(IllegalStateException.class, () -> full.spawn(extra)))
          .hasMessageThat()
          .contains("all 524287 NetIds of connection 1 are in use");

      full.despawn(full.find(NetId.of(1, 77), CoreActor.class));
      assertThat(full.spawn(extra)).isEqualTo(NetId.of(1, 77));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 31, 32, 511, 512, 4095, 4096, 8191})
  void idsOfEveryLengthAndSignTravel(int connectionId) {
    WorldOptions options = WorldOptions.defaults().withConnectionId(connectionId);
    try (TestNetwork other = new TestNetwork(GameSchema.get(), options)) {
      World client = other.addClient();
      CorePawn pawn = new CorePawn();
      int id = other.server().spawn(pawn);
      other.settle();
      pawn.x = 2;
      pawn.target = pawn;
      other.settle();

      assertThat(id).isEqualTo((connectionId << 19) | 1);
      assertThat(client.find(id, CorePawn.class).x).isEqualTo(2f);
      other.assertConverged();

      other.server().despawn(pawn);
      other.settle();
      assertThat(client.all(Object.class)).isEmpty();
    }
  }

  @Test
  void theGeneratedAllocatorWrapsToo() {
    NetIdAllocator ids = GameNetIds.allocator(8191);
    int last = 0;
    while (!ids.isFull()) {
      last = ids.allocate();
    }
    assertThat(last).isEqualTo(-1);
    assertThrows(IllegalStateException.class, ids::allocate);

    ids.free(NetId.of(8191, 5));
    assertThat(ids.allocate()).isEqualTo(NetId.of(8191, 5));
  }

  private void useUpCounters(int count) {
    CoreActor bullet = new CoreActor();
    for (int i = 0; i < count; i++) {
      server.spawn(bullet);
      server.despawn(bullet);
    }
  }
}
