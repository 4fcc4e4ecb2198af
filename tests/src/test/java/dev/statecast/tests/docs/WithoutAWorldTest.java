package dev.statecast.tests.docs;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.NetId;
import dev.statecast.References;
import dev.statecast.tests.GameChannelData;
import dev.statecast.tests.GameNetIds;
import dev.statecast.tests.core.CoreActor;
import dev.statecast.tests.core.CoreActorReplicator;
import dev.statecast.tests.core.CoreActorState;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The last example of docs/transports.md. */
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
    CoreActor actor = new CoreActor();
    CoreActor copy = new CoreActor();
    actor.x = 12;

    int id = GameNetIds.allocator(/* connectionId= */ 1).allocate();
    CoreActorState state = new CoreActorState();
    CoreActorReplicator.get().fill(actor, state, references);
    GameChannelData sent = new GameChannelData();
    sent.getCoreActorStates().put(id, state);
    byte[] bytes = sent.toByteArray();

    GameChannelData received = new GameChannelData();
    received.mergeFrom(bytes);
    CoreActorReplicator.get().apply(received.getCoreActorStates().get(id), copy, references);

    assertThat(copy.x).isEqualTo(12f);
  }
}
