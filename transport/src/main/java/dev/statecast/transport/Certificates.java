package dev.statecast.transport;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes sense of the files that an endpoint's options name. Each error names the one at fault. */
final class Certificates {
  /** What a server shows, with its own certificate first, and the key that proves it. */
  record Identity(PrivateKey key, List<X509Certificate> chain) {}

  /** A step that can fail only because of one file. */
  interface Reading<T> {
    T read() throws GeneralSecurityException, IOException;
  }

  private Certificates() {}

  /** The certificates that a client trusts; none stands for the JVM's own. */
  static List<X509Certificate> trusted(Endpoint endpoint) {
    String path = endpoint.options().get(Endpoint.TRUST);
    return path == null
        ? List.of()
        : blame(
            endpoint,
            Endpoint.TRUST,
            () ->
                new CredentialFile(CredentialFile.read(path), endpoint.password()).certificates());
  }

  /** Checks that some client could accept the two files together. */
  static Identity identity(Endpoint endpoint, byte[] certFile, byte[] keyFile) {
    List<X509Certificate> all =
        blame(
            endpoint,
            Endpoint.CERT,
            () -> new CredentialFile(certFile, endpoint.password()).certificates());
    CredentialFile keys =
        blame(endpoint, Endpoint.KEY, () -> new CredentialFile(keyFile, endpoint.password()));
    IllegalArgumentException unreadable = null;
    for (Pem block : blame(endpoint, Endpoint.KEY, keys::keyBlocks)) {
      Optional<Identity> identity;
      try {
        identity = blame(endpoint, Endpoint.KEY, () -> match(keys.privateKey(block), all));
      } catch (IllegalArgumentException e) {
        unreadable = e;
        continue;
      }
      if (identity.isPresent()) {
        requireUsable(endpoint, identity.get());
        return identity.get();
      }
    }
    if (unreadable != null) {
      throw unreadable;
    }
    // A key that Java cannot sign with pairs with nothing.
    requireUsable(endpoint, all.get(0));
    throw refusal(endpoint, Endpoint.KEY, "it does not match the certificate");
  }

  static <T> T blame(Endpoint endpoint, String option, Reading<T> step) {
    try {
      return step.read();
    } catch (GeneralSecurityException | IOException | RuntimeException e) {
      IllegalArgumentException refusal = refusal(endpoint, option, Failures.describe(e));
      refusal.initCause(e);
      throw refusal;
    }
  }

  private static Optional<Identity> match(Der encoded, List<X509Certificate> all) {
    for (X509Certificate own : all) {
      PrivateKey key = KeyKind.pair(encoded, own.getPublicKey());
      if (key != null) {
        return Optional.of(new Identity(key, chainFrom(own, all)));
      }
    }
    return Optional.empty();
  }

  private static void requireUsable(Endpoint endpoint, Identity identity) {
    requireUsable(endpoint, identity.chain().get(0));
    if (endpoint.scheme() == Scheme.QUIC && KeyKind.isMultiPrime(identity.key())) {
      throw refusal(
          endpoint,
          Endpoint.KEY,
          "quic cannot use RSA with more than two primes, and no command converts it; make a key"
              + " with openssl genrsa 2048, and a certificate for that");
    }
  }

  private static void requireUsable(Endpoint endpoint, X509Certificate own) {
    KeyKind kind =
        blame(endpoint, Endpoint.CERT, () -> KeyKind.of(own.getPublicKey())).orElse(null);
    List<KeyKind> usable = KeyKind.usableOn(endpoint.scheme());
    if (kind == null || !usable.contains(kind)) {
      throw new IllegalArgumentException(
          String.format(
              "cert=%s has a key that %s cannot use (%s); make one of %s, with at least %d bits"
                  + " for RSA",
              endpoint.options().get(Endpoint.CERT),
              endpoint.scheme(),
              kind == null ? own.getPublicKey().getAlgorithm() + " of this size or curve" : kind,
              usable,
              KeyKind.MIN_RSA_BITS));
    }
  }

  /** Each certificate is followed by its issuer's, whatever their order in the file. */
  private static List<X509Certificate> chainFrom(X509Certificate own, List<X509Certificate> all) {
    List<X509Certificate> chain = new ArrayList<>();
    List<X509Certificate> rest = new ArrayList<>(all);
    for (X509Certificate next = own; next != null; ) {
      X509Certificate last = next;
      chain.add(last);
      rest.remove(last);
      next =
          rest.stream()
              .filter(each -> each.getSubjectX500Principal().equals(last.getIssuerX500Principal()))
              .findFirst()
              .orElse(null);
    }
    return chain;
  }

  private static IllegalArgumentException refusal(Endpoint endpoint, String option, String why) {
    String cert = Endpoint.CERT + "=" + endpoint.options().get(Endpoint.CERT);
    String path = endpoint.options().get(option);
    if (path == null) {
      return new IllegalArgumentException(
          cert + " must hold its private key too, unless the key option names one: " + why);
    }
    String wanted =
        option.equals(Endpoint.KEY) ? "the private key of " + cert : "a readable certificate file";
    return new IllegalArgumentException(option + "=" + path + " must be " + wanted + ": " + why);
  }
}
