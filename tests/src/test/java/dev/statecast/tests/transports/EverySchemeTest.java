package dev.statecast.tests.transports;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.testkit.internal.Links.awaitTrue;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.core.CoreActor;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real worlds over real sockets, set up by URIs alone. */
class EverySchemeTest {
  @ParameterizedTest
  @CsvSource({
    "tcp,false",
    "tcp,true",
    "tls,false",
    "ws,false",
    "wss,true",
    "quic,false",
    "quic,true"
  })
  void aClientJoinsFollowsAndLeaves(String scheme, boolean compress) throws Exception {
    String serverOptions = "?compress=" + compress;
    String clientOptions = serverOptions;
    if (!scheme.equals("tcp") && !scheme.equals("ws")) {
      X509Bundle bundle =
          new CertificateBuilder()
              .subject("CN=game")
              .addSanIpAddress("127.0.0.1")
              .setIsCertificateAuthority(true)
              .buildSelfSigned();
      String cert = bundle.toTempCertChainPem().toURI().getRawPath();
      serverOptions +=
          "&cert=" + cert + "&key=" + bundle.toTempPrivateKeyPem().toURI().getRawPath();
      clientOptions += "&trust=" + cert;
    }
    try (World server = new World(GameSchema.get());
        World client = new World(GameSchema.get())) {
      CoreActor last = null;
      for (int i = 0; i < 2_000; i++) {
        last = new CoreActor();
        last.x = i;
        server.spawn(last);
      }
      int id = server.netId(last);
      String address = server.listen(scheme + "://127.0.0.1:0" + serverOptions);
      assertThat(address).matches(scheme + "://127.0.0.1:\\d+");
      Connection connection = client.connect(address + clientOptions);
      tickUntil(server, client, () -> client.all(CoreActor.class).size() == 2_000);
      assertThat(client.find(id, CoreActor.class).x).isEqualTo(1_999f);

      last.y = 7;
      tickUntil(server, client, () -> client.find(id, CoreActor.class).y == 7);
      server.despawn(last);
      tickUntil(server, client, () -> client.find(id, CoreActor.class) == null);

      server.connections().get(0).close("the match is over");
      tickUntil(server, client, () -> connection.closeReason() != null);
      assertThat(connection.closeReason()).contains("the match is over");
    }
  }

  private static void tickUntil(World server, World client, BooleanSupplier condition) {
    awaitTrue(
        "the client to follow",
        () -> {
          server.tick();
          client.tick();
          return condition.getAsBoolean();
        });
  }
}
