package dev.statecast.transport;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.NoSuchAlgorithmException;
import java.security.UnrecoverableKeyException;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import javax.crypto.BadPaddingException;
import org.jspecify.annotations.Nullable;

/**
 * The certificates and the key in a PEM, DER or PKCS #12 file. Failures say what is wrong with
 * "it".
 */
final class CredentialFile {
  /** Twenty times a system's whole bundle of authorities. */
  static final int MAX_BYTES = 4 << 20;

  /** Each is tried with each certificate. */
  private static final int MAX_KEYS = 16;

  private static final String CONVERT_KEY =
      "; convert it with openssl pkey -aes256 -in OLD -out NEW";
  private static final String CONVERT_STORE =
      "; convert it with openssl pkcs12 -in OLD -out NEW.pem";

  private static final int PKCS12_VERSION = 3;
  private static final String CERTIFICATE = "CERTIFICATE";
  private static final String PKCS7 = "PKCS7";
  private static final String PRIVATE_KEY = "PRIVATE KEY";

  private final List<Pem> blocks;
  private final @Nullable String password;

  CredentialFile(byte[] bytes, @Nullable String password) throws GeneralSecurityException {
    this.password = password;
    List<Pem> text = Pem.blocksIn(bytes);
    blocks = text.isEmpty() ? binaryBlocks(bytes) : text;
  }

  static byte[] read(String path) throws IOException {
    try (InputStream in = new FileInputStream(path)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new IOException("it has more than " + MAX_BYTES + " bytes");
      }
      return bytes;
    }
  }

  /** At least one, in the file's order. */
  List<X509Certificate> certificates() throws GeneralSecurityException {
    CertificateFactory factory = CertificateFactory.getInstance("X.509");
    List<Certificate> found = new ArrayList<>();
    for (Pem block : blocks) {
      InputStream in = new ByteArrayInputStream(block.bytes());
      if (block.label().endsWith(CERTIFICATE)) {
        found.add(factory.generateCertificate(in));
      } else if (block.label().equals(PKCS7)) {
        found.addAll(factory.generateCertificates(in));
      }
    }
    if (found.isEmpty()) {
      throw lacks("certificate");
    }
    return found.stream().distinct().map(X509Certificate.class::cast).toList();
  }

  /** At least one, in the file's order. */
  List<Pem> keyBlocks() throws GeneralSecurityException {
    List<Pem> keys =
        blocks.stream()
            .filter(
                each -> each.label().endsWith(PRIVATE_KEY) && !each.label().startsWith("OPENSSH"))
            .toList();
    if (keys.isEmpty()) {
      throw lacks("private key");
    } else if (keys.size() > MAX_KEYS) {
      throw new GeneralSecurityException("it has more than " + MAX_KEYS + " private keys");
    }
    return keys;
  }

  /** One of its keys, decrypted: PKCS #8, PKCS #1 or SEC 1. */
  Der privateKey(Pem block) throws GeneralSecurityException {
    boolean encrypted =
        block.dekInfo() != null || Der.read(block.bytes()).child(0).tag == Der.SEQUENCE;
    return encrypted ? decrypt(block) : Der.read(block.bytes());
  }

  private Der decrypt(Pem block) throws GeneralSecurityException {
    String dekInfo = block.dekInfo();
    try {
      Der key =
          Der.read(
              dekInfo == null
                  ? KeyEncryption.decrypt(Der.read(block.bytes()), passwordOrEmpty())
                  : KeyEncryption.decrypt(dekInfo, block.bytes(), passwordOrEmpty()));
      // One wrong password in 256 leaves valid padding.
      if (key.tag == Der.SEQUENCE && key.child(0).tag == Der.INTEGER) {
        return key;
      }
    } catch (NoSuchAlgorithmException e) {
      throw new GeneralSecurityException(
          "its kind of encryption is not supported" + CONVERT_KEY, e);
    } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
      throw locked(e);
    }
    throw locked(null);
  }

  private List<Pem> binaryBlocks(byte[] bytes) throws GeneralSecurityException {
    if (bytes.length == 0 || bytes[0] != Der.SEQUENCE) {
      throw new GeneralSecurityException(
          bytes.length == 0 ? "it is empty" : "it is not PEM, DER or PKCS #12");
    }
    Der whole = Der.read(bytes);
    Der first = whole.child(0);
    if (first.tag == Der.INTEGER && first.intValue() == PKCS12_VERSION) {
      return storedBlocks(bytes);
    }
    String label =
        switch (first.tag) {
          case Der.INTEGER -> PRIVATE_KEY;
          case Der.SEQUENCE -> whole.child(1).tag == Der.OCTET_STRING ? PRIVATE_KEY : CERTIFICATE;
          default -> PKCS7;
        };
    return List.of(new Pem(label, null, bytes));
  }

  private List<Pem> storedBlocks(byte[] bytes) throws GeneralSecurityException {
    List<Pem> stored;
    try {
      stored = entriesOf(bytes, passwordOrEmpty().toCharArray());
    } catch (GeneralSecurityException | IOException e) {
      if (!(e.getCause() instanceof UnrecoverableKeyException
          || e.getCause() instanceof BadPaddingException)) {
        throw new GeneralSecurityException(
            "Java cannot read it (" + Failures.describe(e) + ")" + CONVERT_STORE, e);
      } else if (US_ASCII.newEncoder().canEncode(passwordOrEmpty())) {
        throw locked(e);
      }
      throw new GeneralSecurityException(
          "the password is wrong, or this Java takes only an ASCII one for PKCS #12, as 17 does"
              + CONVERT_STORE,
          e);
    }
    if (stored.isEmpty()) {
      throw new GeneralSecurityException(
          "Java reads neither an unencrypted key nor a certificate without its key from PKCS #12"
              + CONVERT_STORE);
    }
    return stored;
  }

  private static List<Pem> entriesOf(byte[] bytes, char[] secret)
      throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(new ByteArrayInputStream(bytes), secret);
    List<Pem> stored = new ArrayList<>();
    for (String alias : Collections.list(store.aliases())) {
      if (store.entryInstanceOf(alias, KeyStore.PrivateKeyEntry.class)) {
        stored.add(new Pem(PRIVATE_KEY, null, store.getKey(alias, secret).getEncoded()));
        Certificate[] chain = store.getCertificateChain(alias);
        for (Certificate each : chain == null ? new Certificate[0] : chain) {
          stored.add(new Pem(CERTIFICATE, null, each.getEncoded()));
        }
      } else if (store.isCertificateEntry(alias)) {
        stored.add(new Pem(CERTIFICATE, null, store.getCertificate(alias).getEncoded()));
      }
    }
    return stored;
  }

  private String passwordOrEmpty() {
    return Objects.requireNonNullElse(password, "");
  }

  private GeneralSecurityException locked(@Nullable Exception cause) {
    return new GeneralSecurityException(
        password == null
            ? "it is encrypted, and the address has no password option"
            : "the password does not open it (a space at the end of an address is written %20)",
        cause);
  }

  private GeneralSecurityException lacks(String what) {
    return new GeneralSecurityException(
        "it has no " + what + ", only " + blocks.stream().map(Pem::label).distinct().toList());
  }
}
