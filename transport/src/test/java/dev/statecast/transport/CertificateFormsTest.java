package dev.statecast.transport;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.base.Throwables;
import dev.statecast.internal.address.Addresses;
import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Transport;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files that people have. In an option, {@code @} stands for the folder of OpenSSL's. */
class CertificateFormsTest {
  private static final Path OPENSSL = Path.of("src/test/resources/certificates");

  private final Transport transport = new NettyTransport();
  @TempDir Path folder;

  @AfterEach
  void close() {
    transport.close();
  }

  @ParameterizedTest
  @CsvSource({
    "cert=@rsa.crt&key=@rsa.key, @rsa.crt",
    "cert=@rsa.crt&key=@rsa-pkcs1-key.der, @rsa.crt",
    "cert=@rsa.crt&key=@rsa-traditional-des3.key&password=s3cret, @rsa.crt",
    "cert=@secp384r1.crt&key=@secp384r1.key, @secp384r1.crt",
    "cert=@p256.crt&key=@p256.key, @p256-cert.der",
    "cert=@p256-cert.der&key=@p256-sec1-key.der, @p256.p7b",
    "cert=@p256.p7b&key=@p256-pkcs8-key.der, @p256-trusted-text.crt",
    "cert=@p256-trusted-text.crt&key=@p256-pkcs8-text.key&password=needless, @p256.crt",
    "cert=@p256.crt&key=@p256-aes256.key&password=s3cret, @p256.crt",
    "cert=@p256.crt&key=@p256-des3.key&password=s3cret, @p256.crt",
    "cert=@p256.crt&key=@p256-aes192-key.der&password=s3cret, @p256.crt",
    "cert=@p256.crt&key=@p256-pbes1.key&password=s3cret, @p256.crt",
    "cert=@p256.crt&key=@p256-traditional-aes256.key&password=s3cret, @p256.crt",
    "cert=@p256.crt&key=@p256-explicit.key, @p256.crt",
    "cert=@p256.crt&key=@p256-cfb.key&password=s3cret, @p256.crt",
    "cert=@p256.crt&key=@p256-traditional-ofb.key&password=s3cret%20, @p256.crt",
    "cert=@p256.crt&key=@p256-pbes1-umlaut.key&password=pässwört, @p256.crt",
    "cert=@p256.crt&key=@p256-key-only.p12&password=s3cret, @p256.crt",
    "cert=@p256-legacy.p12&password=s3cret, @p256-open.p12",
    "cert=@p256-open.p12, @p256-legacy.p12&password=s3cret",
    "cert=@leaf.p12&password=s3cret, @rsa.crt",
    "cert=@leaf-bags.pem&password=s3cret, @leaf-bags.pem"
  })
  void everyFormServesEveryScheme(String options, String trust) throws IOException {
    for (String scheme : List.of("tls", "wss", "quic")) {
      assertServes(listen(scheme, options), trust);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"secp521r1", "ed25519", "ed448", "rsa-pss"})
  void aKeyThatOnlyQuicLacksIsRefusedThere(String name) throws IOException {
    String options = "cert=@" + name + ".crt&key=@" + name + ".key";
    assertServes(listen("tls", options), "@" + name + ".crt");
    assertThat(refusal("quic", options))
        .startsWith("cert=@" + name + ".crt has a key that quic cannot use");
  }

  @ParameterizedTest
  @CsvSource({
    "p256.key leaf.crt intermediate.crt",
    "leaf.crt intermediate.crt p256.key",
    "rsa512.key p256-aes256.key p256.key leaf.crt intermediate.crt",
    "rsa.crt intermediate.crt ed448.crt p256.key leaf.crt leaf.crt"
  })
  void oneFileHoldsAllInAnyOrder(String names) throws IOException {
    Path all = Files.writeString(folder.resolve("all.pem"), text(names.split(" ")));
    assertServes(listen("tls", "cert=" + all), "@rsa.crt");
    assertServes(listen("quic", "cert=" + all + "&key=" + all), "@rsa.crt");
  }

  @Test
  void aKeyOfThreePrimesIsRefusedOnlyOnQuic() throws IOException {
    String options = "cert=@rsa-3-primes.crt&key=@rsa-3-primes.key";
    assertServes(listen("tls", options), "@rsa-3-primes.crt");
    assertThat(refusal("quic", options)).contains("more than two primes");
  }

  @Test
  void aFileOfTooManyKeysIsRefused() throws IOException {
    Path keys = Files.writeString(folder.resolve("keys"), text("p256.key").repeat(17));
    assertThat(refusal("tls", "cert=@p256.crt&key=" + keys)).endsWith("more than 16 private keys");
  }

  @Test
  void aReadersUncheckedExceptionNamesTheFile() {
    Endpoint endpoint = Endpoint.toListenOn(URI.create("tls://127.0.0.1:0?cert=a.pem"));
    Certificates.Reading<String> failing =
        () -> {
          throw new IllegalStateException("odd");
        };
    assertThat(
            assertThrows(
                IllegalArgumentException.class,
                () -> Certificates.blame(endpoint, Endpoint.CERT, failing)))
        .hasMessageThat()
        .isEqualTo("cert=a.pem must be a readable certificate file: odd");
  }

  @Test
  void aFileMayBeSavedOnWindows() throws IOException {
    String saved =
        "\uFEFF" + text("p256.crt", "p256-traditional-aes256.key").replace("\n", " \r\n").strip();
    Path home = Files.createDirectories(folder.resolve("My Game\\C# R&D"));
    for (Path file :
        List.of(
            Files.writeString(home.resolve("notepad#1.pem"), saved),
            Files.writeString(home.resolve("powershell.pem"), saved, UTF_16LE))) {
      assertServes(listen("tls", "password=s3cret&cert=" + file), file.toString());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "cert=@p256.crt&key=@secp384r1.key, key=@secp384r1.key, does not match",
    "cert=@rsa.crt&key=@rsa512.key, key=@rsa512.key, does not match",
    "cert=@rsa.crt&key=@p256.key, key=@p256.key, does not match",
    "cert=@ed25519.crt&key=@ed448.key, key=@ed448.key, does not match",
    "cert=@rsa512.crt&key=@rsa512.key, cert=@rsa512.crt, at least 1024 bits",
    "cert=@secp256k1.crt&key=@secp256k1.key, cert=@secp256k1.crt, tls cannot use",
    "cert=@p256.crt, cert=@p256.crt, 'no private key, only [CERTIFICATE]'",
    "cert=@make&key=@p256.key, cert=@make, 'not PEM, DER or PKCS #12'",
    "cert=@p256.crt&key=@p256-aes256.key, key=@p256-aes256.key, no password option",
    "cert=@p256.crt&key=@p256-des3.key&password=hunter2, key=@p256-des3.key, does not open it",
    "cert=@leaf.p12&password=hunter2ä, cert=@leaf.p12, only an ASCII one",
    "cert=@leaf.p12&password=hunter2, cert=@leaf.p12, does not open it",
    "cert=@p256.crt&key=@p256-scrypt.key&password=hunter2, key=@p256-scrypt.key, openssl pkey",
    "cert=@p256.crt&key=@p256-cfb.key&password=hunter2, key=@p256-cfb.key, written %20",
    "cert=@p256-key-only.p12&password=s3cret, cert=@p256-key-only.p12, no certificate",
    "cert=@p256-plain.p12, cert=@p256-plain.p12, an unencrypted key",
    "cert=@p256-aes192.p12&password=s3cret, cert=@p256-aes192.p12, openssl pkcs12",
    "password=hunter2&compress=1, tls://127.0.0.1:0, true or false"
  })
  void whatNoClientCouldUseIsRefusedByName(String options, String culprit, String reason) {
    String message = refusal("tls", options);
    assertThat(message).startsWith(culprit + " ");
    assertThat(message).contains(reason);
  }

  @ParameterizedTest
  @ValueSource(strings = {"p256-sec1-key.der", "p256-aes192-key.der", "p256-des3.key"})
  void aKeyThatIsCutShortIsNamed(String name) throws IOException {
    byte[] whole = Files.readAllBytes(OPENSSL.resolve(name));
    for (int length = 0; length < whole.length - 6; length++) {
      Path key = Files.write(folder.resolve(name), Arrays.copyOf(whole, length));
      assertThat(refusal("tls", "cert=@p256.crt&password=s3cret&key=" + key))
          .startsWith("key=" + key);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"tls", "wss", "quic"})
  void aRenewalIsUsedOnceItIsWhole(String scheme) throws IOException {
    Path cert = Files.writeString(folder.resolve("fullchain.pem"), text("secp384r1.crt"));
    Path key = Files.writeString(folder.resolve("privkey.pem"), text("secp384r1.key"));
    Acceptor acceptor = listen(scheme, "cert=" + cert + "&key=" + key);
    String renewed = text("leaf.crt", "intermediate.crt");
    List<String> warnings = new ArrayList<>();
    Logger log = Logger.getLogger("dev.statecast");
    log.setFilter(entry -> !warnings.add(entry.getMessage()));
    try {
      Files.writeString(cert, renewed);
      assertServes(acceptor, "@secp384r1.crt");
      assertServes(acceptor, "@secp384r1.crt");
      Files.writeString(cert, renewed.substring(0, renewed.length() - 100));
      Files.writeString(key, text("p256.key"));
      assertServes(acceptor, "@secp384r1.crt");
      Files.writeString(cert, renewed);
      assertServes(acceptor, "@rsa.crt");
      Files.delete(key);
      assertServes(acceptor, "@rsa.crt");
    } finally {
      log.setFilter(null);
    }
    assertThat(warnings).hasSize(2);
    assertThat(warnings.get(0)).contains("keeps its earlier certificate, since key=" + key);
    assertThat(warnings.get(1)).endsWith("its CERTIFICATE is cut short");
  }

  private static String text(String... names) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String name : names) {
      text.append(Files.readString(OPENSSL.resolve(name)));
    }
    return text.toString();
  }

  private static String expand(String options) {
    return options.replace("=@", "=" + OPENSSL + File.separator);
  }

  private Acceptor listen(String scheme, String options) throws IOException {
    return transport.listen(Addresses.parse(scheme + "://127.0.0.1:0?" + expand(options)), 100);
  }

  private String refusal(String scheme, String options) {
    Exception error = assertThrows(IllegalArgumentException.class, () -> listen(scheme, options));
    assertThat(Throwables.getStackTraceAsString(error)).doesNotContain("hunter2");
    return error.getMessage().replace(OPENSSL + File.separator, "@");
  }

  private void assertServes(Acceptor acceptor, String trust) {
    URI address = Addresses.parse(acceptor.uri() + expand("?trust=" + trust));
    TestCertificate.assertServed(acceptor, transport.connect(address, 100));
  }
}
