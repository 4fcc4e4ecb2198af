package dev.statecast.transport;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.testkit.internal.Links.await;
import static dev.statecast.testkit.internal.Links.awaitEnd;
import static dev.statecast.testkit.internal.Links.send;
import static dev.statecast.transport.TestCertificate.SERVER;
import static dev.statecast.transport.TestCertificate.assertServed;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import dev.statecast.spi.Transport;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CertificatesTest {
  /** Every name is this machine. */
  private final Transport transport =
      new NettyTransport(host -> InetAddress.getAllByName("127.0.0.1"));

  @AfterEach
  void close() {
    transport.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"tls", "wss", "quic"})
  void anUnknownCertificateIsRefusedByDefault(String scheme) throws IOException {
    Acceptor acceptor = listen(scheme);
    assertRefused(acceptor, acceptor.uri());
  }

  @ParameterizedTest
  @ValueSource(strings = {"tls", "wss", "quic"})
  void trustInOneCertificateIsNotTrustInAnother(String scheme) throws IOException {
    Acceptor acceptor = listen(scheme);
    assertRefused(acceptor, TestCertificate.create().trust(acceptor.uri()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"tls", "wss", "quic"})
  void aTrustedCertificateOfAnotherHostIsRefused(String scheme) throws IOException {
    Acceptor acceptor = listen(scheme);
    assertRefused(acceptor, SERVER.trust(scheme + "://other.test:" + acceptor.uri().getPort()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"tcp", "ws", "tls", "wss", "quic"})
  void aHostMayHaveAnUnderscore(String scheme) throws IOException {
    for (String host : List.of("chat_server", "a_b.my.test", "game_server.test")) {
      TestCertificate own =
          TestCertificate.named(host.startsWith("game") ? "common-name" : "other-names");
      Acceptor acceptor = transport.listen(own.serve(scheme + "://127.0.0.1:0"), 100);
      String address = scheme + "://" + host + ":" + acceptor.uri().getPort();
      assertServed(acceptor, transport.connect(own.trust(address), 100));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"tls", "wss", "quic"})
  void aHostWithAnUnderscoreIsCheckedLikeAnyOther(String scheme) throws IOException {
    TestCertificate own = TestCertificate.named("other-names");
    Acceptor acceptor = transport.listen(own.serve(scheme + "://127.0.0.1:0"), 100);
    String port = ":" + acceptor.uri().getPort();
    assertRefused(acceptor, own.trust(scheme + "://game_server.test" + port));
    assertRefused(acceptor, own.trust(scheme + "://a_b.c.my.test" + port));
    assertRefused(acceptor, SERVER.trust(scheme + "://a_b.my.test" + port));
    assertRefused(acceptor, URI.create(scheme + "://a_b.my.test" + port));
  }

  @ParameterizedTest
  @ValueSource(strings = {"tls", "wss", "quic"})
  void theFileAtFaultIsNamed(String scheme) {
    String address = scheme + "://127.0.0.1:0";
    assertThat(refusal(URI.create(address))).contains("?cert=cert.pem&key=key.pem");
    assertThat(refusal(new TestCertificate(new File("a+b c.pem"), SERVER.key()).serve(address)))
        .startsWith("cert=a+b c.pem must be");
    assertThat(refusal(new TestCertificate(SERVER.key(), SERVER.key()).serve(address)))
        .startsWith("cert=" + SERVER.key());
    assertThat(refusal(new TestCertificate(SERVER.chain(), SERVER.chain()).serve(address)))
        .startsWith("key=" + SERVER.chain());
    URI dialled = URI.create(scheme + "://127.0.0.1:1?trust=missing.pem");
    assertThat(assertThrows(IllegalArgumentException.class, () -> transport.connect(dialled, 100)))
        .hasMessageThat()
        .startsWith("trust=missing.pem must be");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "tcp://127.0.0.1:0?cert=a.pem | the options here are [compress]",
        "tls://127.0.0.1:0?trust=a.pem | the options here are [cert, key, password, compress]",
        "tls://127.0.0.1:0?cert | exactly one value for cert",
        "tls://127.0.0.1:0?cert=a&cert=b | exactly one value for cert",
        "tcp://127.0.0.1:0?compress=yes | true or false",
        "tcp://127.0.0.1:0/game | only ws and wss"
      })
  void aMistakenOptionIsNotIgnored(URI uri, String cause) {
    assertThat(refusal(uri)).contains(cause);
  }

  private Acceptor listen(String scheme) throws IOException {
    return transport.listen(SERVER.serve(scheme + "://127.0.0.1:0"), 100);
  }

  private String refusal(URI uri) {
    return assertThrows(IllegalArgumentException.class, () -> transport.listen(uri, 100))
        .getMessage();
  }

  private void assertRefused(Acceptor acceptor, URI uri) {
    Link client = transport.connect(uri, 100);
    send(client, "secret");
    assertThat(awaitEnd(client))
        .containsMatch(
            "^cannot connect to .*(?i)(certif|PKIX|other.test.*other.test|No name matching|signature)");
    Link server = await("a link", acceptor::poll);
    String reason = awaitEnd(server);
    assertThat(reason).contains("handshake failed");
    assertThat(reason).doesNotContain("not finished in");
    assertThat(server.poll()).isNull();
  }
}
