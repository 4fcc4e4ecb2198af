package dev.statecast.tests.networks;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.Login;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.core.Ticking;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What follows a connection that could not resume. */
class RejoinTest {
  private static final Duration STEP = Duration.ofMillis(100);
  private static final WorldOptions SERVER =
      WorldOptions.defaults().withResumeGrace(Duration.ofSeconds(5));

  private final TestNetwork network = new TestNetwork(GameSchema.get(), SERVER);
  private final World server = network.server();
  private final World client =
      network.addWorld(
          "the client",
          GameSchema.get(),
          WorldOptions.defaults().withLimits(Limits.defaults().withTimeout(Duration.ofSeconds(3))));
  private final List<String> heard = new ArrayList<>();
  private final List<String> validTokens = new ArrayList<>(List.of("old", "new"));
  private final Connection first;

  RejoinTest() {
    server.accept(NetCursor.class);
    server.authenticate(
        (peer, token) ->
            CompletableFuture.completedFuture(
                validTokens.contains(token) ? Login.accept(token) : Login.refuse("expired")));
    first = client.connect(network.address(server), "old");
    network.settle();
    client.spawn(new NetCursor());
    network.settle();
    server.onConnection(peer -> heard.add("opened " + peer.account()));
    server.onDisconnection(peer -> heard.add("closed " + peer.account()));
  }

  @AfterEach
  void close() {
    network.close();
  }

  @Test
  void theClientLogsInAgainAfterALongOutageAndBringsItsActors() {
    outage(120);
    pass(123);

    assertThat(heard).containsExactly("closed old", "opened old").inOrder();
    assertThat(client.connections()).containsExactly(first.successor());
    assertThat(server.all(NetCursor.class)).hasSize(1);
    network.assertConverged();
  }

  @Test
  void theNewConnectionIsPackedLikeAnyOther() {
    outage(6);
    pass(20);
    World fresh = network.addWorld("a fresh client", GameSchema.get(), WorldOptions.defaults());
    Connection other = fresh.connect(network.address(server), "new");
    network.settle();
    long before = first.successor().bytesReceived() - other.bytesReceived();

    for (int i = 0; i < 500; i++) {
      server.spawn(new NetUnit());
    }
    network.settle();

    assertThat(first.successor().bytesReceived() - other.bytesReceived()).isWithin(100).of(before);
  }

  @Test
  void aServerThatHasNotNoticedEndsTheOldConnectionFirst() {
    NetUnit avatar = new NetUnit();
    server.spawn(avatar);
    server.setOwner(avatar, network.connectionTo(client));
    network.cutSilently(client);
    network.failDialling(client, Duration.ofSeconds(9));
    pass(13);

    assertThat(heard).containsExactly("closed old", "opened old").inOrder();
    assertThat(client.all(NetUnit.class)).isEmpty();
    assertThat(server.all(NetCursor.class)).hasSize(1);
    network.assertConverged();
  }

  @Test
  void aWelcomeThatIsLostLeavesNoGhost() {
    server.onConnection(
        peer -> {
          if (heard.size() == 2) {
            network.cutSilently(client);
          }
        });
    outage(6);
    pass(20);

    assertThat(heard)
        .containsExactly("closed old", "opened old", "closed old", "opened old")
        .inOrder();
    assertThat(client.connections()).containsExactly(first.successor());
  }

  @Test
  void aGameThatConnectsByItselfGetsOneConnectionWithItsNewToken() {
    List<Connection> dialled = new ArrayList<>();
    client.onDisconnection(closed -> dialled.add(client.connect(network.address(server), "new")));
    outage(6);
    pass(10);

    assertThat(dialled).containsExactly(first.successor());
    assertThat(heard).containsExactly("closed old", "opened new").inOrder();
  }

  @Test
  void aGameMayStayAway() {
    client.onDisconnection(
        closed -> {
          if (closed.successor() != null) {
            closed.successor().close("back to the menu");
          }
        });
    outage(6);
    pass(10);

    assertThat(heard).containsExactly("closed old");
  }

  @Test
  void aRefusedLoginEndsTheTries() {
    List<String> refusals = new ArrayList<>();
    server.onRefusal(peer -> refusals.add(peer.closeReason()));
    validTokens.clear();
    outage(6);
    pass(30);

    assertThat(refusals).containsExactly("the login was refused: expired");
    assertThat(first.successor().closeReason()).isEqualTo(refusals.get(0));
  }

  @Test
  void aPeerThatWasKickedDuringTheOutageLearnsWhyAndStaysOut() {
    outage(20);
    network.connectionTo(client).close("logged in elsewhere");
    pass(30);

    assertThat(first.successor().closeReason()).isEqualTo("logged in elsewhere");
    assertThat(heard).containsExactly("closed old");
  }

  @Test
  void theTriesEndAtTheLimit() {
    outage(400);
    pass(310);

    assertThat(first.successor().closeReason()).contains("(Limits.rejoinTimeout): no route");
    assertThat(first.successor().successor()).isNull();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void afterARestartAnIdThatIsTakenIsReplacedUnlessActorsHaveIt(boolean hasActor) throws Exception {
    WorldOptions patient = WorldOptions.defaults().withResumeGrace(Duration.ofMinutes(1));
    try (World before = new World(GameSchema.get(), patient);
        World after = new World(GameSchema.get(), patient);
        World veteran = new World(GameSchema.get());
        World newcomer = new World(GameSchema.get());
        Proxy proxy = new Proxy(portOf(before.listen("tcp://127.0.0.1:0")))) {
      before.accept(NetCursor.class);
      Connection old = veteran.connect(proxy.uri());
      String address = after.listen("tcp://127.0.0.1:0");
      newcomer.connect(address);
      int id = after.spawn(new NetUnit());
      Ticking.until(
          () -> veteran.connections().size() + newcomer.connections().size() == 2,
          before,
          after,
          veteran,
          newcomer);
      assertThat(veteran.connectionId()).isEqualTo(newcomer.connectionId());
      if (hasActor) {
        veteran.spawn(new NetCursor());
      }

      proxy.leadTo(portOf(address));
      proxy.cut();
      Ticking.until(
          () ->
              veteran.find(id, NetUnit.class) != null
                  || (old.successor() != null && old.successor().closeReason() != null),
          after,
          veteran);

      assertThat(old.closeReason()).contains("cannot resume");
      if (hasActor) {
        assertThat(old.successor().closeReason()).contains("connection id 2 is taken");
      } else {
        assertThat(veteran.connectionId()).isEqualTo(3);
      }
    }
  }

  private static int portOf(String address) {
    return URI.create(address).getPort();
  }

  private void outage(int seconds) {
    network.cut(client);
    network.failDialling(client, Duration.ofSeconds(seconds));
    network.tick();
  }

  private void pass(int seconds) {
    for (int i = 0; i < 10 * seconds; i++) {
      network.advance(STEP);
      network.tick();
    }
  }
}
