package dev.statecast.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/**
 * How a client checks that it trusts a certificate, and that it names the host that was dialled.
 * The JDK does both, but takes no name with an underscore; such a one is compared here.
 *
 * @param identification the JDK's check of the name; null if the trust manager has its own
 * @param peerHost what the TLS engine is told; it sends no name that lacks a dot
 */
record ServerCheck(
    X509TrustManager trustManager, @Nullable String identification, String peerHost) {

  /**
   * @param trusted none stands for the JVM's own
   */
  static ServerCheck of(String host, List<X509Certificate> trusted) throws IOException {
    X509TrustManager chains = trusting(trusted);
    return host.contains("_")
        ? new ServerCheck(new NameCheck(chains, host), null, "unnamed")
        : new ServerCheck(chains, "HTTPS", host);
  }

  private static X509TrustManager trusting(List<X509Certificate> trusted) throws IOException {
    try {
      KeyStore store = KeyStore.getInstance("PKCS12");
      store.load(null, null);
      for (X509Certificate each : trusted) {
        store.setCertificateEntry(String.valueOf(store.size()), each);
      }
      TrustManagerFactory factory =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      factory.init(trusted.isEmpty() ? null : store);
      return (X509TrustManager) factory.getTrustManagers()[0];
    } catch (GeneralSecurityException e) {
      throw new SSLException(Failures.describe(e), e);
    }
  }

  private record NameCheck(X509TrustManager chains, String host) implements X509TrustManager {
    private static final Integer DNS_NAME = 2;
    private static final String COMMON_NAME = "550403";

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String authType)
        throws CertificateException {
      chains.checkServerTrusted(chain, authType);
      if (namesIn(chain[0]).stream().noneMatch(this::matches)) {
        throw new CertificateException("the certificate does not name " + host);
      }
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String authType)
        throws CertificateException {
      throw new CertificateException("clients show no certificate");
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return chains.getAcceptedIssuers();
    }

    /** A wildcard stands for the whole first label, above at least two others. */
    private boolean matches(String name) {
      return name.equalsIgnoreCase(host)
          || (name.matches("\\*(\\.[^.]+){2,}")
              && name.equalsIgnoreCase(host.replaceFirst("^[^.]+", "*")));
    }

    /** As in RFC 2818: its DNS names or, if it has none, its last common name. */
    private static List<String> namesIn(X509Certificate certificate) throws CertificateException {
      List<String> names = new ArrayList<>();
      Collection<List<?>> alternatives = certificate.getSubjectAlternativeNames();
      for (List<?> each : alternatives == null ? List.<List<?>>of() : alternatives) {
        if (DNS_NAME.equals(each.get(0))) {
          names.add((String) each.get(1));
        }
      }
      return names.isEmpty() ? List.of(commonName(certificate)) : names;
    }

    private static String commonName(X509Certificate certificate) throws CertificateException {
      String name = "";
      try {
        for (Der part : Der.read(certificate.getSubjectX500Principal().getEncoded()).children()) {
          if (part.child(0).child(0).hex().equals(COMMON_NAME)) {
            name = new String(part.child(0).child(1).content, UTF_8);
          }
        }
      } catch (GeneralSecurityException e) {
        throw new CertificateException(e);
      }
      return name;
    }
  }
}
