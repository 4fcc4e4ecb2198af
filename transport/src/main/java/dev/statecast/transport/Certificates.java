package dev.statecast.transport;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;

/** Reads the PEM files that an endpoint's options name. */
final class Certificates {
  /** The check that a certificate names the host that was dialled. */
  static final String HOST_NAME_CHECK = "HTTPS";

  /** Makes a TLS context from a server's two files. */
  interface ServerContext<T> {
    T build(File chain, File key) throws IOException;
  }

  private Certificates() {}

  static <T> T forServer(Endpoint endpoint, ServerContext<T> context) {
    String chain = endpoint.options().get(Endpoint.CERT);
    String key = endpoint.options().get(Endpoint.KEY);
    if (chain == null || key == null) {
      throw new IllegalArgumentException(
          endpoint
              + " needs a certificate and its key, as in "
              + endpoint
              + "?cert=cert.pem&key=key.pem");
    }
    // Read first, so that a failure below can only be the key's.
    read(Endpoint.CERT, chain);
    try {
      return context.build(new File(chain), new File(key));
    } catch (IOException | IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "key="
              + key
              + " must be a readable PEM file that starts with BEGIN PRIVATE KEY: "
              + Failures.describe(e),
          e);
    }
  }

  /** The certificates that a client trusts; none stands for the JVM's own. */
  static List<X509Certificate> trusted(Endpoint endpoint) {
    String file = endpoint.options().get(Endpoint.TRUST);
    return file == null ? List.of() : read(Endpoint.TRUST, file);
  }

  private static List<X509Certificate> read(String option, String file) {
    List<X509Certificate> found = new ArrayList<>();
    try (InputStream in = new FileInputStream(file)) {
      CertificateFactory.getInstance("X.509")
          .generateCertificates(in)
          .forEach(each -> found.add((X509Certificate) each));
      if (found.isEmpty()) {
        throw new CertificateException("it is empty");
      }
      return found;
    } catch (IOException | CertificateException e) {
      throw new IllegalArgumentException(
          option
              + "="
              + file
              + " must be a readable PEM file of certificates: "
              + Failures.describe(e),
          e);
    }
  }
}
