package dev.statecast.tests.encodings;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Channel;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A connection's last frame has a diff of its own, whose findings the next send may outdate. */
class DiffBetweenSendsTest {
  @Replicated
  static class Noticeboard {
    @ReplicatedProperty String title = "";
    @ReplicatedProperty final List<String> notices = new ArrayList<>(List.of("a", "b", "c", "d"));
  }

  private final TestNetwork network = new TestNetwork(GameSchema.get(), /* clientCount= */ 2);
  private final World server = network.server();
  private final Channel hall = server.channel("hall");
  private final Channel yard = server.channel("yard");
  private final Noticeboard board = new Noticeboard();

  @AfterEach
  void close() {
    network.close();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aChannelThatAnActorHasLeftSendsNoOlderValue(boolean isPacked) {
    World reader = addReader(isPacked);
    server.spawn(board, hall);
    // An empty channel sends no values.
    server.spawn(new Walker(), hall);
    server.spawn(new Walker(), yard);
    for (Channel next : List.of(yard, hall)) {
      network.settle();
      board.title = "old";
      closeAGuest();
      board.title = "in the " + next.name();
      server.move(board, next);
      network.settle();

      assertThat(reader.all(Noticeboard.class).get(0).title).isEqualTo(board.title);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aListMayBeEditedBeforeAndAfter(boolean isPacked) {
    World reader = addReader(isPacked);
    server.spawn(board, hall);
    network.settle();

    board.notices.add(0, "before");
    closeAGuest();
    board.notices.add(0, "after");
    network.settle();

    assertThat(reader.connections()).hasSize(1);
    assertThat(reader.all(Noticeboard.class).get(0).notices).isEqualTo(board.notices);
  }

  private World addReader(boolean isPacked) {
    World reader =
        network.addClient(GameSchema.get(), WorldOptions.defaults().withPackedEncoding(isPacked));
    network.settle();
    hall.subscribe(network.connectionTo(reader));
    yard.subscribe(network.connectionTo(reader));
    return reader;
  }

  /** Those are the first clients, which see neither channel. */
  private void closeAGuest() {
    server.connections().get(0).close("goodbye");
  }
}
