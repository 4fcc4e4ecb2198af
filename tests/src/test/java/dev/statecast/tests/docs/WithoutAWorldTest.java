package dev.statecast.tests.docs;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.NetId;
import dev.statecast.References;
import dev.statecast.tests.GameChannelData;
import dev.statecast.tests.GameNetIds;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The last example of docs/guides/own-networking.md. */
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
