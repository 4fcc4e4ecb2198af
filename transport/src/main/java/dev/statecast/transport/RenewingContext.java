package dev.statecast.transport;

import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.logging.Logger;

/** A listener's TLS context, which is made anew once its files hold another usable certificate. */
final class RenewingContext<T> {
  private static final Logger LOG = Logger.getLogger("dev.statecast");

  /** A scheme's way to make a context. */
  interface Factory<T> {
    T build(Certificates.Identity identity) throws IOException;
  }

  private final Endpoint endpoint;
  private final Factory<T> factory;
  private final String certPath;
  private final String keyPath;
  private byte[] certFile;
  private byte[] keyFile;
  private T context;
  private String complaint = "";

  /** Throws {@link IllegalArgumentException} if the files are of no use now. */
  RenewingContext(Endpoint endpoint, Factory<T> factory) {
    String cert = endpoint.options().get(Endpoint.CERT);
    if (cert == null) {
      throw new IllegalArgumentException(
          endpoint
              + " needs a certificate and its key, as in "
              + endpoint
              + "?cert=cert.pem&key=key.pem");
    }
    this.endpoint = endpoint;
    this.factory = factory;
    certPath = cert;
    keyPath = endpoint.options().getOrDefault(Endpoint.KEY, cert);
    certFile = readCert();
    keyFile = readKey(certFile);
    context = build();
  }

  /**
   * For a new connection. The files are compared whole: that costs far less than the handshake, and
   * a file's time and size can miss a change.
   */
  synchronized T current() {
    try {
      // A pipe can be read only once, and some servers delete their key once it is loaded.
      if (new File(certPath).isFile() && new File(keyPath).isFile()) {
        renewIfChanged();
      }
    } catch (IllegalArgumentException e) {
      String problem = Failures.describe(e);
      if (!problem.equals(complaint)) {
        complaint = problem;
        LOG.warning(endpoint + " keeps its earlier certificate, since " + problem);
      }
    }
    return context;
  }

  private void renewIfChanged() {
    byte[] cert = readCert();
    byte[] key = readKey(cert);
    if (!Arrays.equals(cert, certFile) || !Arrays.equals(key, keyFile)) {
      certFile = cert;
      keyFile = key;
      context = build();
      complaint = "";
    }
  }

  private byte[] readCert() {
    return Certificates.blame(endpoint, Endpoint.CERT, () -> CredentialFile.read(certPath));
  }

  private byte[] readKey(byte[] cert) {
    return keyPath.equals(certPath)
        ? cert
        : Certificates.blame(endpoint, Endpoint.KEY, () -> CredentialFile.read(keyPath));
  }

  private T build() {
    Certificates.Identity identity = Certificates.identity(endpoint, certFile, keyFile);
    return Certificates.blame(endpoint, Endpoint.CERT, () -> factory.build(identity));
  }
}
