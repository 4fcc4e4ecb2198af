package dev.statecast.transport;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.testkit.internal.Links.await;
import static dev.statecast.testkit.internal.Links.send;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import io.netty.pkitesting.CertificateBuilder;
import io.netty.pkitesting.X509Bundle;
import java.io.File;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Set;

/** A self-signed certificate for 127.0.0.1, in files that last as long as the JVM. */
record TestCertificate(File chain, File key) {
  static final TestCertificate SERVER = create();

  static TestCertificate create() {
    try {
      X509Bundle bundle =
          new CertificateBuilder()
              .subject("CN=test")
              .addSanIpAddress("127.0.0.1")
              .setIsCertificateAuthority(true)
              .buildSelfSigned();
      return new TestCertificate(bundle.toTempCertChainPem(), bundle.toTempPrivateKeyPem());
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }

  /** One of those that OpenSSL has made for the P-256 key. */
  static TestCertificate named(String name) {
    File folder = new File("src/test/resources/certificates");
    return new TestCertificate(new File(folder, name + ".crt"), new File(folder, "p256.key"));
  }

  /** Fails with the client's reason if the handshake does. */
  static void assertServed(Acceptor acceptor, Link client) {
    send(await("a link", acceptor::poll), "hello");
    assertThat(await("an outcome", () -> client.poll() == null ? client.closeReason() : "served"))
        .isEqualTo("served");
  }

  /** Adds this certificate to an address, if its scheme takes one. */
  URI serve(Object address) {
    return with(address, "cert=" + encode(chain) + "&key=" + encode(key));
  }

  URI trust(Object address) {
    return with(address, "trust=" + encode(chain));
  }

  private static URI with(Object address, String options) {
    URI uri = URI.create(address.toString());
    return Set.of("tcp", "ws").contains(uri.getScheme())
        ? uri
        : URI.create(uri + (uri.getQuery() == null ? "?" : "&") + options);
  }

  private static String encode(File file) {
    return URLEncoder.encode(file.getPath(), UTF_8).replace("+", "%20");
  }
}
