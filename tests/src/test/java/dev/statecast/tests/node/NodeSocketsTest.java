package dev.statecast.tests.node;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.testkit.internal.Links.await;

import dev.statecast.Login;
import dev.statecast.World;
import dev.statecast.tests.GameSchema;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A Node client over real WebSockets, on the real clock. */
class NodeSocketsTest {
  private static final String NAME = "Peregrine ".repeat(20_000);

  private static String certificate;
  private static String credentials;

  @AutoClose private final World server = new World(GameSchema.get());
  @AutoClose private NodeClient client;
  private final Falcon falcon = new Falcon();

  @BeforeAll
  static void makeCertificate() throws Exception {
    NodePackage.require();
    X509Bundle bundle =
        new CertificateBuilder()
            .subject("CN=falconry")
            .addSanIpAddress("127.0.0.1")
            .setIsCertificateAuthority(true)
            .buildSelfSigned();
    certificate = bundle.toTempCertChainPem().getPath();
    credentials = "&cert=" + certificate + "&key=" + bundle.toTempPrivateKeyPem().getPath();
  }

  @BeforeEach
  void open() {
    falcon.name = NAME;
    server.spawn(falcon);
    server.onConnection(peer -> server.setOwner(falcon, peer));
    server.authenticate(
        (peer, token) ->
            CompletableFuture.completedFuture(
                token.equals("sesame ü") ? Login.accept("Ali") : Login.refuse("wrong word")));
  }

  @ParameterizedTest
  @CsvSource({"ws,false", "ws,true", "wss,false", "wss,true"})
  void aClientLogsInPlaysAndLeaves(String scheme, boolean compress) {
    client = NodeClient.overSockets(Map.of("NODE_EXTRA_CA_CERTS", certificate));
    String options = "?compress=" + compress + (scheme.equals("wss") ? credentials : "");
    String address = server.listen(scheme + "://127.0.0.1:0" + options);

    assertThat(dial(address, "barley"))
        .containsExactly(
            "ReplicationError: the connection closed: the login was refused: wrong word");
    client.run("FalconRpc.onAsk(world, (falcon) => falcon.name)");
    assertThat(dial(address, "sesame ü")).containsExactly("undefined");
    tickUntil(
        () ->
            client.eval("world.all(Falcon).some((it) => world.isOwned(it))").equals("true")
                ? true
                : null);
    client.run("outcome(FalconRpc.divide(world, world.all(Falcon)[0], 6n, 3n))");
    assertThat(awaitNotes()).containsExactly("2n");

    var peer = server.connections().get(0);
    assertThat(peer.account()).isEqualTo("Ali");
    CompletableFuture<String> name = FalconRpc.ask(server, falcon, "");
    assertThat(NAME.equals(tickUntil(() -> name.getNow(null)))).isTrue();
    client.run("connection.close('bedtime')");
    assertThat(tickUntil(peer::closeReason)).isEqualTo("bedtime");
  }

  @Test
  void anUntrustedCertificateIsNamedInTheCloseReason() {
    client = NodeClient.overSockets(Map.of());
    String address = server.listen("wss://127.0.0.1:0?compress=false" + credentials);

    assertThat(dial(address, "sesame ü").toString())
        .containsMatch("the link to 127.0.0.1:\\d+ failed: self.signed certificate");
    assertThat(server.connections()).isEmpty();
  }

  private List<String> dial(String address, String token) {
    client.run("connection = world.connect('" + address + "', '" + token + "')");
    client.run("outcome(connection.whenOpen())");
    return awaitNotes();
  }

  private List<String> awaitNotes() {
    return tickUntil(() -> client.eval("notes.length").equals("0") ? null : client.notes());
  }

  private <T> T tickUntil(Supplier<T> result) {
    return await(
        "the client",
        () -> {
          server.tick();
          return result.get();
        });
  }
}
