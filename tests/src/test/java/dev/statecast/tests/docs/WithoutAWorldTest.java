package dev.statecast.tests.docs;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.ChangeTracker;
import dev.statecast.NetId;
import dev.statecast.References;
import dev.statecast.ReplicaSet;
import dev.statecast.tests.GameChannelData;
import dev.statecast.tests.GameNetIds;
import dev.statecast.tests.GameSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The last examples of docs/guides/own-networking.md. */
class WithoutAWorldTest {
  private final References references =
      new References() {
        @Override
        public int netId(Object actor) {
          return NetId.NONE;
        }

        @Override
        public <T> T find(int netId, Class<T> type) {
          return null;
        }
      };

  @Test
  void aTrackerFindsTheChanges() throws IOException {
    List<byte[]> socket = new ArrayList<>();
    List<Monster> scene = new ArrayList<>();
    Monster wolf = new Monster();

    ChangeTracker<GameChannelData> tracker = new ChangeTracker<>(GameChannelData::new);
    var player = tracker.addRecipient(changes -> socket.add(changes.toByteArray()));
    tracker.track(wolf);
    tracker.tick(); // once in each frame

    wolf.health = 60;
    tracker.setOwner(wolf, player);
    tracker.tick();

    ReplicaSet replicas = new ReplicaSet(GameSchema.get());
    replicas.onSpawn(Monster.class, monster -> scene.add(monster));
    for (byte[] bytes : socket) {
      GameChannelData changes = new GameChannelData();
      changes.mergeFrom(bytes);
      replicas.apply(changes);
    }

    assertThat(scene.get(0).health).isEqualTo(60);
    assertThat(scene.get(0).flinches).isEqualTo(1);
    assertThat(replicas.isOwned(scene.get(0))).isTrue();
  }

  @Test
  void aGameCarriesTheBytesItself() throws IOException {
    Monster actor = new Monster();
    Monster copy = new Monster();
    actor.x = 12;

    int id = GameNetIds.allocator(/* connectionId= */ 1).allocate();
    MonsterState state = new MonsterState();
    MonsterReplicator.get().fill(actor, state, references);
    GameChannelData sent = new GameChannelData();
    sent.getMonsterStates().put(id, state);
    byte[] bytes = sent.toByteArray();

    GameChannelData received = new GameChannelData();
    received.mergeFrom(bytes);
    MonsterReplicator.get().apply(received.getMonsterStates().get(id), copy, references);

    assertThat(copy.x).isEqualTo(12f);
  }
}
