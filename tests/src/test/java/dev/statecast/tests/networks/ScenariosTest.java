package dev.statecast.tests.networks;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.WorldOptions;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScenariosTest extends LossyFixture {
  ScenariosTest() {
    super(WorldOptions.defaults());
  }

  @Test
  void connectingTheSameWorldAgainLeavesNoCopiesAndNoGhosts() {
    NetUnit keeper = spawn();
    keeper.items.addAll(List.of(1, 2, 3));
    for (int round = 0; round < 3; round++) {
      NetUnit doomed = spawn();
      int doomedId = server.netId(doomed);
      network.settle();
      assertThat(a.all(NetUnit.class)).hasSize(2);

      network.cut(a);
      server.despawn(doomed);
      network.link(a, server);
      settleAndCheck();

      assertThat(a.find(doomedId, Object.class)).isNull();
      assertThat(a.all(Object.class)).containsExactly(replicaOf(keeper));
      assertThat(replicaOf(keeper).items).containsExactly(1, 2, 3).inOrder();
    }
  }

  @Test
  void aCallbackThatDialsAgainDuringAnOutageTriesOnceATick() {
    List<Connection> lost = new ArrayList<>();
    a.onDisconnection(
        connection -> {
          if (lost.add(connection) && lost.size() < 100) {
            network.link(a, server);
          }
        });
    network.cut(a);
    network.failDialling(a, Duration.ofMinutes(1));
    playFrames(3);

    assertThat(lost).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachShortLivedBulletComesAndGoesOnce(boolean datagrams) {
    List<Integer> spawned = new ArrayList<>();
    List<Integer> despawned = new ArrayList<>();
    a.onSpawn(NetUnit.class, bullet -> spawned.add(bullet.serial));
    a.onDespawn(NetUnit.class, bullet -> despawned.add(bullet.serial));
    a.onUpdate(NetUnit.class, bullet -> assertThat(despawned).doesNotContain(bullet.serial));
    network.setDatagrams(datagrams);
    network.setConditions(
        PERFECT.withDelay(FRAME).withLoss(0.2).withDuplication(0.5).withReordering(0.5));
    Deque<NetUnit> bullets = new ArrayDeque<>();
    for (int tick = 0; tick < 200; tick++) {
      if (tick % 5 == 0) {
        bullets.add(spawn());
        bullets.getLast().serial = tick;
      }
      if (bullets.size() > 2) {
        server.despawn(bullets.remove());
      }
      bullets.forEach(bullet -> bullet.x++);
      playFrames(1);
    }

    network.setConditions(PERFECT);
    settleAndCheck();

    assertThat(spawned).hasSize(40);
    assertThat(despawned).isEqualTo(spawned.subList(0, 38));
    assertThat(a.all(Object.class)).hasSize(2);
  }
}
