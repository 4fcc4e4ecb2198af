package dev.statecast.tests.networks;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.Replicator;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.WorldSchema;
import dev.statecast.testkit.TestNetwork;
import java.io.InputStream;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ResumeInHandshakeTest {
  private static final class Locked extends WorldSchema {
    Locked(Map<Integer, Replicator<?, ?>> classes) {
      super("Game", /* locked= */ true, classes);
    }

    @Override
    protected InputStream openDescriptorSet() {
      return null;
    }
  }

  @Test
  void aConnectionThatOnlyTheClientHasOpenedCannotResume() {
    WorldSchema older = new Locked(Map.of(1, NetClockReplicator.get()));
    WorldSchema newer =
        new Locked(Map.of(1, NetClockReplicator.get(), 2, NetCursorReplicator.get()));
    try (TestNetwork network =
        new TestNetwork(newer, WorldOptions.defaults().withResumeGrace(Duration.ofMinutes(1)))) {
      Limits impatient = Limits.defaults().withTimeout(Duration.ofSeconds(1));
      World client = network.addClient(older, WorldOptions.defaults().withLimits(impatient));
      network.tick();
      Connection up = network.connection(client, network.server());
      // The client's description of its schema is still on its way.
      network.cutSilently(client);
      network.settle();

      assertThat(up.closeReason()).contains("cannot resume");
    }
  }
}
