package dev.statecast.tests.connections;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.core.CoreActor;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ClosingTest {
  private final Worlds worlds = new Worlds();
  private final TestNetwork network = worlds.network;
  private final World server = worlds.server;
  private final World client = worlds.join();
  private final List<String> heard = new ArrayList<>();

  @BeforeEach
  void listen() {
    client.on(Worlds.Note.class, (from, note) -> heard.add(note.text() + " " + note.about().x));
    client.onDisconnection(connection -> heard.add(connection.closeReason()));
  }

  @AfterEach
  void close() {
    worlds.close();
  }

  private CoreActor sayFarewell() {
    CoreActor actor = new CoreActor();
    server.spawn(actor);
    actor.x = 7;
    server.sendToAll(new Worlds.Note("farewell", actor));
    return actor;
  }

  @Test
  void closingAConnectionSendsItsEventsWithTheirState() {
    World other = worlds.join();
    List<Float> heardByOther = new ArrayList<>();
    other.on(Worlds.Note.class, (from, note) -> heardByOther.add(note.about().x));
    CoreActor actor = sayFarewell();
    network.connectionTo(client).close("kicked");
    actor.x = 8;
    client.tick();
    assertThat(heard).containsExactly("farewell 7.0", "kicked").inOrder();

    network.settle();
    assertThat(heardByOther).containsExactly(8f);
    assertThat(server.droppedCalls()).isEqualTo(0);
    network.assertConverged();
  }

  @Test
  void closingAWorldDoesTheSame() {
    sayFarewell();
    server.close();
    client.tick();

    assertThat(heard).containsExactly("farewell 7.0", "the world was closed").inOrder();
  }

  @Test
  void aHandlerMayAnswerAndClose() {
    server.on(
        Worlds.Note.class,
        (from, note) -> {
          sayFarewell();
          from.close("enough");
        });
    client.sendToServer(new Worlds.Note("one", null));
    client.sendToServer(new Worlds.Note("two", null));
    network.settle();

    assertThat(heard).containsExactly("farewell 7.0", "enough").inOrder();
    assertThat(server.all(CoreActor.class)).hasSize(1);
  }

  @Test
  void theLastChangesGoWithNoEventAndWhateverTheInterval() {
    CoreActor actor = new CoreActor();
    server.spawn(actor);
    server.global().subscribe(network.connectionTo(client), 10_000);
    network.settle();
    client.onUpdate(CoreActor.class, replica -> heard.add("x " + replica.x));
    actor.x = 3;
    network.connectionTo(client).close("game over");
    client.tick();

    assertThat(heard).containsExactly("x 3.0", "game over").inOrder();
  }

  @Test
  void aBorrowerThatQuitsLeavesItsLastValues() {
    CoreActor actor = new CoreActor();
    int id = server.spawn(actor);
    server.handOver(actor, network.connectionTo(client));
    network.settle();
    client.find(id, CoreActor.class).x = 4;
    client.close();
    server.tick();

    assertThat(server.isMine(actor)).isTrue();
    assertThat(actor.x).isEqualTo(4f);
  }

  @Test
  void aPeerThatIsTurnedAwayAtOnceIsSentNoState() {
    server.spawn(new CoreActor());
    server.onConnection(peer -> peer.close("banned"));
    World banned = network.addClient();
    banned.onSpawn(CoreActor.class, replica -> heard.add("a replica"));
    banned.onDisconnection(connection -> heard.add(connection.closeReason()));
    network.settle();

    assertThat(heard).containsExactly("banned");
  }
}
