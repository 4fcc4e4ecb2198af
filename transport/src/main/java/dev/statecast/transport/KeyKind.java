package dev.statecast.transport;

import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.interfaces.RSAKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The keys with which TLS 1.3 can sign. */
enum KeyKind {
  RSA("RSA", "06092a864886f70d010101"),
  RSA_PSS("RSA-PSS", "06092a864886f70d01010a"),
  P256("P-256", "06072a8648ce3d020106082a8648ce3d030107"),
  P384("P-384", "06072a8648ce3d020106052b81040022"),
  P521("P-521", "06072a8648ce3d020106052b81040023"),
  ED25519("Ed25519", "06032b6570"),
  ED448("Ed448", "06032b6571");

  /** Clients refuse a shorter one. */
  static final int MIN_RSA_BITS = 1024;

  private final String title;

  /** How its {@code AlgorithmIdentifier} starts. */
  private final String identifier;

  KeyKind(String title, String identifier) {
    this.title = title;
    this.identifier = identifier;
  }

  /** QUIC's clients offer no other signatures. */
  static List<KeyKind> usableOn(Scheme scheme) {
    return scheme == Scheme.QUIC ? List.of(RSA, P256, P384) : List.of(values());
  }

  /** Empty if no scheme can use it. */
  static Optional<KeyKind> of(PublicKey key) throws GeneralSecurityException {
    if (key instanceof RSAKey rsa && rsa.getModulus().bitLength() < MIN_RSA_BITS) {
      return Optional.empty();
    }
    String algorithm = algorithmOf(key).hex();
    return Arrays.stream(values())
        .filter(kind -> algorithm.startsWith(kind.identifier))
        .findFirst();
  }

  /** The private key, or null if it is not the other half of the public one. */
  static @Nullable PrivateKey pair(Der encoded, PublicKey half) {
    try {
      // PKCS #1 and SEC 1 are PKCS #8 less the algorithm, which the certificate has too.
      Der pkcs8 =
          encoded.child(1).tag == Der.SEQUENCE
              ? encoded
              : Der.sequence(
                  new Der(Der.INTEGER, new byte[1]),
                  algorithmOf(half),
                  new Der(Der.OCTET_STRING, encoded.encoded()));
      PrivateKey key =
          KeyFactory.getInstance(half.getAlgorithm())
              .generatePrivate(new PKCS8EncodedKeySpec(pkcs8.encoded()));
      return signsFor(key, half) ? key : null;
    } catch (GeneralSecurityException ofAnotherKind) {
      return null;
    }
  }

  private static boolean signsFor(PrivateKey key, PublicKey half) throws GeneralSecurityException {
    if (key instanceof RSAKey own && half instanceof RSAKey other) {
      return own.getModulus().equals(other.getModulus());
    }
    Signature signature =
        Signature.getInstance(
            half.getAlgorithm().equals("EC") ? "SHA256withECDSA" : half.getAlgorithm());
    signature.initSign(key);
    signature.update(half.getEncoded());
    byte[] signed = signature.sign();
    signature.initVerify(half);
    signature.update(half.getEncoded());
    return signature.verify(signed);
  }

  private static Der algorithmOf(PublicKey key) throws GeneralSecurityException {
    return Der.read(key.getEncoded()).child(0);
  }

  @Override
  public String toString() {
    return title;
  }
}
