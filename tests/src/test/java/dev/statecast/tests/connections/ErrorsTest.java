package dev.statecast.tests.connections;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.tests.GameSchema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A server as it runs outside a test network, whose loop has no catch. */
class ErrorsTest {
  private final Logger logger = Logger.getLogger("dev.statecast");
  private final List<String> log = new ArrayList<>();
  private final Handler handler =
      new Handler() {
        @Override
        public void publish(LogRecord record) {
          log.add(new SimpleFormatter().format(record));
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
      };

  private long nanos;
  private final WorldOptions options = WorldOptions.defaults().withClock(() -> nanos);
  private final World server =
      new World(GameSchema.get(), options.withResumeGrace(Duration.ofSeconds(10)));
  private final World bad = new World(GameSchema.get(), options);
  private final World good = new World(GameSchema.get(), options);
  private final String address = server.listen("mem://" + UUID.randomUUID());
  private final Guest host = new Guest();
  private final int hostId = server.spawn(host);
  private final Connection link;

  ErrorsTest() {
    logger.addHandler(handler);
    logger.setUseParentHandlers(false);
    server.accept(Guest.class);
    server.on(
        Worlds.Note.class, (from, note) -> host.motto = "level " + Integer.parseInt(note.text()));
    link = bad.connect(address);
    good.connect(address);
    run();
  }

  @AfterEach
  void close() {
    List.of(server, bad, good).forEach(World::close);
    logger.removeHandler(handler);
    logger.setUseParentHandlers(true);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "handler",
        "allocation",
        "rpc",
        "onChange",
        "onSpawn",
        "onUpdate",
        "onSubscriptionRequest",
        "onRefusedCall",
        "onHandOver"
      })
  void codeThatThrowsForAClientsInputClosesThatClientAlone(String code) {
    Connection sender = server.connections().get(0);
    List<Object> errors = new ArrayList<>();
    server.onError((client, error) -> errors.add(client));
    provoke(code);
    run();
    host.motto = "still here";
    run();

    assertThat(errors).containsExactly(sender);
    assertThat(link.closeReason()).isEqualTo("the server's code failed on this client's input");
    assertThat(link.successor()).isNull();
    assertThat(good.find(hostId, Guest.class).motto).isEqualTo("still here");
    assertThat(log).isEmpty();
  }

  private void provoke(String code) {
    Guest own = new Guest();
    switch (code) {
      case "handler" -> bad.sendToServer(new Worlds.Note(null, null));
      case "allocation" -> {
        server.on(Guest.Chunk.class, (from, chunk) -> host.tiles = new ArrayList<>(chunk.index()));
        bad.sendToServer(new Guest.Chunk(Integer.MAX_VALUE, null));
      }
      case "rpc" -> ConnectionsGuestRpc.use(bad, bad.find(hostId, Guest.class), -1);
      case "onChange" -> {
        own.slot = -1;
        bad.spawn(own);
      }
      case "onSpawn" -> {
        server.onSpawn(Guest.class, guest -> fail());
        bad.spawn(own);
      }
      case "onUpdate" -> {
        server.onUpdate(Guest.class, guest -> fail());
        bad.spawn(own);
        run();
        own.motto = "changed";
      }
      case "onSubscriptionRequest" -> {
        server.onSubscriptionRequest((client, channel) -> fail());
        assertThat(link.requestSubscription(server.channel("vault").name(), 0).isDone()).isFalse();
      }
      case "onRefusedCall" -> {
        server.onRefusedCall((client, what) -> fail());
        bad.sendToServer(new Guest.Chunk(0, null));
      }
      default -> {
        server.onHandOver(Guest.class, guest -> fail());
        server.handOver(host, server.connections().get(0));
        server.recall(host);
      }
    }
  }

  @Test
  void aConstructorThatRejectsAClientsValueIsAnErrorToo() {
    List<Throwable> causes = new ArrayList<>();
    server.onError((client, error) -> causes.add(error.getCause()));
    server.on(Guest.Name.class, (from, name) -> host.motto = name.text());
    bad.sendToServer(new Guest.Name(""));
    Guest.Name.isChecked = true;
    try {
      run();
    } finally {
      Guest.Name.isChecked = false;
    }
    assertThat(causes.stream().map(Throwable::getMessage))
        .containsExactly("a name cannot be empty");
    assertThat(link.closeReason()).startsWith("bad input");
  }

  @Test
  void aClientIsNotClosedForWhatAnothersDespawnDoesToItsActor() {
    server.onSpawn(Guest.class, guest -> server.global().add(guest));
    Guest leaver = new Guest();
    int leaverId = bad.spawn(leaver);
    run();
    Guest stayer = new Guest();
    stayer.friend = good.find(leaverId, Guest.class);
    good.spawn(stayer);
    run();
    List<Connection> blamed = new ArrayList<>();
    server.onError((client, error) -> blamed.add(client));
    server.onUpdate(Guest.class, guest -> host.motto = guest.friend.motto);

    bad.despawn(leaver);
    bad.tick();
    server.tick();

    assertThat(blamed).containsExactly((Object) null);
    assertThat(server.connections()).hasSize(2);
  }

  @Test
  void whatTheClientOwnsGoesThreeSecondsLater() {
    List<List<Object>> ownedAtTheEnd = new ArrayList<>();
    server.onDisconnection(client -> ownedAtTheEnd.add(client.ownedActors()));
    server.setOwner(host, server.connections().get(0));
    provoke("handler");
    run();
    assertThat(link.state()).isEqualTo(Connection.State.CLOSED);
    assertThat(good.all(Guest.class)).hasSize(1);

    nanos += Duration.ofSeconds(3).toNanos();
    run();
    assertThat(ownedAtTheEnd).containsExactly(List.of(host));
    assertThat(good.all(Guest.class)).isEmpty();
  }

  @Test
  void aClientWhoseWelcomeFailsIsSentNothing() {
    server.onConnection(client -> fail());
    try (World late = new World(GameSchema.get(), options)) {
      List<Guest> seen = new ArrayList<>();
      late.onSpawn(Guest.class, seen::add);
      Connection refused = late.connect(address);
      run();
      late.tick();
      assertThat(refused.state()).isEqualTo(Connection.State.CLOSED);
      assertThat(seen).isEmpty();
    }
  }

  @Test
  void withoutACallbackTheLogHasTheStackAndThePlayersTextOnOneLine() {
    bad.sendToServer(new Worlds.Note("1\nSEVERE: forged", null));
    run();
    assertThat(log).hasSize(1);
    assertThat(log.get(0))
        .containsMatch("(?s)a handler of .*NumberFormatException.*\tat .*parseInt");
    assertThat(log.get(0)).contains("1 SEVERE: forged");
    assertThat(log.get(0)).doesNotContain("\nSEVERE: forged");
  }

  @Test
  void theLogIsNotFlooded() {
    for (int i = 0; i < 100; i++) {
      server.spawn(new Guest());
    }
    server.connections().get(0).setFilter(actor -> fail());
    run();
    assertThat(log).hasSize(21);
    assertThat(server.connections()).hasSize(2);
  }

  @Test
  void aValuePastALimitClosesNobodyAndTheRestTravels() {
    host.motto = "x".repeat(Limits.defaults().maxStringBytes() + 1);
    host.slot = 2;
    run();
    assertThat(log).hasSize(1);
    assertThat(log.get(0)).containsMatch("ConnectionsGuest.motto.*maxStringBytes");
    assertThat(bad.find(hostId, Guest.class).slot).isEqualTo(2);
  }

  @Test
  void aCallThatIsPassedOnDoesNotEndTheBorrowersLoop() {
    server.handOver(host, server.connections().get(1));
    run();
    provoke("rpc");
    run();
    assertThat(log).hasSize(1);
    assertThat(good.isMine(good.find(hostId, Guest.class))).isTrue();
  }

  @Test
  void aClientsOwnMistakeComesOutOfItsTick() {
    good.onUpdate(Guest.class, guest -> fail());
    host.motto = "changed";
    server.tick();
    assertThrows(ReplicationException.class, good::tick);
  }

  @Test
  void aCallbackThatRethrowsEndsTheTick() {
    server.onError(
        (client, error) -> {
          throw error;
        });
    provoke("handler");
    bad.tick();
    assertThat(assertThrows(ReplicationException.class, server::tick))
        .hasCauseThat()
        .isInstanceOf(NumberFormatException.class);
  }

  @Test
  void aTestNetworkFailsThoughTheGameHasACallback() {
    try (Worlds worlds = new Worlds()) {
      List<Exception> heard = new ArrayList<>();
      worlds.server.onError((client, error) -> heard.add(error));
      worlds.server.on(Worlds.Note.class, (from, note) -> fail());
      worlds.join().sendToServer(new Worlds.Note("", null));
      Exception thrown = assertThrows(ReplicationException.class, worlds.network::settle);
      assertThat(heard).containsExactly(thrown);
    }
  }

  private static boolean fail() {
    throw new IllegalStateException("broken");
  }

  private void run() {
    for (int i = 0; i < 5; i++) {
      List.of(bad, server, good).forEach(World::tick);
    }
  }
}
