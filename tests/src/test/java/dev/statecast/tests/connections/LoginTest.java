package dev.statecast.tests.connections;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Authenticator;
import dev.statecast.Connection;
import dev.statecast.Login;
import dev.statecast.World;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.core.CoreActor;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LoginTest {
  private final Worlds worlds = new Worlds();
  private final TestNetwork network = worlds.network;
  private final World server = worlds.server;
  private final World client = worlds.stranger();
  private final CompletableFuture<Login> verdict = new CompletableFuture<>();

  @AfterEach
  void close() {
    worlds.close();
  }

  private Connection dial(String token) {
    Connection connection = client.connect(network.address(server), token);
    network.settle();
    return connection;
  }

  @Test
  void nothingIsSentUntilAVerdictFromAnotherThread() throws InterruptedException {
    List<String> tokens = new ArrayList<>();
    List<Object> accounts = new ArrayList<>();
    server.authenticate(
        (peer, token) -> {
          tokens.add(token);
          return verdict;
        });
    server.onConnection(peer -> accounts.add(peer.account()));
    server.spawn(new CoreActor());
    Connection connection = dial("sesame ü");
    worlds.run(Duration.ofSeconds(5), server, client);

    assertThat(tokens).containsExactly("sesame ü");
    assertThat(server.counters().bytesSent()).isEqualTo(0);
    assertThat(server.connections()).isEmpty();
    assertThat(connection.state()).isEqualTo(Connection.State.CONNECTING);

    Thread database = new Thread(() -> verdict.complete(Login.accept("account 7")));
    database.start();
    database.join();
    assertThat(accounts).isEmpty();
    network.settle();
    assertThat(accounts).containsExactly("account 7");
    assertThat(client.all(CoreActor.class)).hasSize(1);
  }

  @Test
  void aRefusalReachesBothSidesAndNothingElseDoes() {
    server.authenticate((peer, token) -> CompletableFuture.completedFuture(Login.refuse("banned")));
    server.spawn(new CoreActor());
    List<byte[]> heard = network.record(client);

    assertThat(dial("x").closeReason()).isEqualTo("the login was refused: banned");
    assertThat(worlds.refusals).containsExactly("the login was refused: banned");
    assertThat(heard).hasSize(1);
  }

  @Test
  void anAuthenticatorThatFailsRefusesWithoutQuotingTheToken() {
    List<String> warnings = new ArrayList<>();
    server.onWarning(warnings::add);
    List<Authenticator> broken =
        List.of(
            (peer, token) ->
                CompletableFuture.completedFuture(Login.accept(Integer.parseInt(token))),
            (peer, token) -> CompletableFuture.failedFuture(new IllegalStateException(token)),
            (peer, token) -> CompletableFuture.completedFuture(null),
            (peer, token) -> null);
    for (Authenticator authenticator : broken) {
      server.authenticate(authenticator);
      assertThat(dial("hunter2").closeReason()).isEqualTo("the login could not be checked");
    }
    assertThat(warnings).hasSize(4);
    assertThat(warnings.get(0)).contains("NumberFormatException");
    assertThat(warnings.toString()).doesNotContain("hunter2");
  }

  @Test
  void aVerdictThatNeverComesMeetsTheDeadline() {
    server.authenticate((peer, token) -> verdict);
    dial("");
    worlds.run(Duration.ofSeconds(11), server);
    verdict.complete(Login.accept());
    network.settle();

    assertThat(worlds.refusals)
        .containsExactly("no handshake within 10000 ms (Limits.handshakeTimeout)");
    assertThat(server.connections()).isEmpty();
  }

  @Test
  void eventsSentWhileLoggingInWaitForTheVerdict() {
    List<String> heard = new ArrayList<>();
    server.on(Worlds.Note.class, (from, note) -> heard.add(note.text()));
    server.authenticate((peer, token) -> verdict);
    client.send(dial(""), new Worlds.Note("early", null));
    worlds.run(Duration.ofSeconds(1), client, server);
    assertThat(heard).isEmpty();

    verdict.complete(Login.accept());
    network.settle();
    assertThat(heard).containsExactly("early");
  }

  @Test
  void aTokenHasALimit() {
    server.authenticate(
        (peer, token) ->
            CompletableFuture.completedFuture(
                Login.accept(token.getBytes(StandardCharsets.UTF_8).length)));
    dial("x".repeat(8192));
    assertThat(server.connections().get(0).account()).isEqualTo(8192);
    assertThat(assertThrows(IllegalArgumentException.class, () -> dial("x".repeat(8193))))
        .hasMessageThat()
        .contains("8192");
  }
}
