package dev.statecast.tests.crowds;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.primitives.Bytes;
import dev.statecast.Connection;
import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Many replicas that change alike are written a property at a time, to the same effect. */
class SteadyReplicasTest {
  private static final int ACTORS = 300;

  private final TestNetwork network = new TestNetwork(GameSchema.get(), 1);
  private final World server = network.server();
  private final World client = network.client(0);
  private final List<CrowdUnit> crowd = CrowdUnit.spawn(server, ACTORS);

  @BeforeEach
  void settle() {
    network.settle();
  }

  @AfterEach
  void close() {
    network.close();
  }

  @Test
  void eachSetterAndOnUpdateRunsOnceWhateverElseHappensToTheActor() {
    List<CrowdUnit> set = new ArrayList<>();
    List<CrowdUnit> updated = new ArrayList<>();
    client.all(CrowdUnit.class).forEach(copy -> copy.onSet = () -> set.add(copy));
    client.onUpdate(CrowdUnit.class, updated::add);
    for (int tick = 0; tick < 3; tick++) {
      crowd.forEach(unit -> unit.setMood(unit.getMood() + 1));
      crowd.get(tick).name = "renamed";
      server.setOwner(crowd.get(10 + tick), network.connectionTo(client));
      network.tick();

      assertThat(set).containsExactlyElementsIn(client.all(CrowdUnit.class));
      assertThat(updated).containsExactlyElementsIn(set);
      set.clear();
      updated.clear();
    }
    network.assertConverged();
  }

  @Test
  void aValueThatTheGameHasOverwrittenStaysUntilItChangesAgain() {
    crowd.forEach(unit -> unit.x = 1);
    network.tick();
    copy(0).x = 5;
    crowd.get(0).name = "renamed";
    network.tick();

    assertThat(copy(0).name).isEqualTo("renamed");
    assertThat(copy(0).x).isEqualTo(5f);
  }

  @Test
  void aReplicaThatIsPassedOnLaterGoesOnChanging() {
    World next =
        network.addWorld("next", GameSchema.get(), WorldOptions.defaults().withConnectionId(77));
    network.link(next, client);
    network.settle();
    client.all(CrowdUnit.class).forEach(client.global()::add);
    for (int level = 1; level < 4; level++) {
      crowd.forEach(unit -> unit.level++);
      network.settle();
      assertThat(next.all(CrowdUnit.class).stream().map(unit -> unit.level).toList())
          .isEqualTo(Collections.nCopies(ACTORS, level));
    }
  }

  @Test
  void aSetterMayMoveTheRows() {
    copy(3).onSet = () -> CrowdUnit.spawn(client, 500);
    for (int i = 0; i < ACTORS; i++) {
      crowd.get(i).setMood(i + 1);
    }
    network.tick();

    for (int i = 0; i < ACTORS; i++) {
      assertThat(copy(i).getMood()).isEqualTo(i + 1);
    }
  }

  @Test
  void aSetterThatThrowsIsNamedAndTheOthersAreWritten() {
    copy(3).onSet =
        () -> {
          throw new IllegalStateException("no mood");
        };
    crowd.forEach(unit -> unit.setMood(9));

    assertThat(assertThrows(ReplicationException.class, network::tick))
        .hasMessageThat()
        .contains("CrowdUnit.mood");
    assertThat(copy(4).getMood()).isEqualTo(9);
  }

  @Test
  void nothingOfABadFrameIsWritten() {
    List<byte[]> frames = network.record(client);
    crowd.forEach(unit -> unit.x = 1);
    network.tick();
    byte[] old = frames.get(frames.size() - 1);
    crowd.forEach(unit -> unit.x = 2);
    network.tick();
    CrowdUnit before = copy(0);
    // A later tick, and one more update of the global channel, whose packed data names class 0.
    byte[] badEnd = {0x08, 127, 0x12, 5, 0x08, 1, 0x7A, 1, 0};
    Connection connection = client.connections().get(0);
    network.inject(server, client, Bytes.concat(old, badEnd));
    client.tick();

    assertThat(connection.closeReason()).contains("there is no class 0");
    assertThat(before.x).isEqualTo(2f);
  }

  private CrowdUnit copy(int index) {
    return client.find(server.netId(crowd.get(index)), CrowdUnit.class);
  }
}
