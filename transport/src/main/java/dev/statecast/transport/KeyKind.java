package dev.statecast.transport;

import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.interfaces.RSAKey;
import java.security.interfaces.RSAPrivateCrtKey;
import java.security.spec.KeySpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.RSAPrivateKeySpec;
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

  private static final int MULTI_PRIME_VERSION = 1;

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
      // PKCS #8 is PKCS #1 or SEC 1 with the algorithm, which the certificate has too, and by the
      // curve's name where the key may spell its parameters out.
      Der bare =
          encoded.child(1).tag == Der.SEQUENCE ? Der.read(encoded.child(2).content) : encoded;
      PrivateKey key =
          KeyFactory.getInstance(half.getAlgorithm()).generatePrivate(specOf(bare, half));
      return signsFor(key, half) ? key : null;
    } catch (GeneralSecurityException ofAnotherKind) {
      return null;
    }
  }

  static boolean isMultiPrime(PrivateKey key) {
    return key instanceof RSAKey && !(key instanceof RSAPrivateCrtKey);
  }

  private static KeySpec specOf(Der bare, PublicKey half) throws GeneralSecurityException {
    if (half instanceof RSAKey rsa && bare.child(0).intValue() == MULTI_PRIME_VERSION) {
      // Java reads only two primes, but can sign with the modulus and the private exponent alone.
      return new RSAPrivateKeySpec(
          bare.child(1).unsigned(), bare.child(3).unsigned(), rsa.getParams());
    }
    Der version = new Der(Der.INTEGER, new byte[1]);
    return new PKCS8EncodedKeySpec(
        Der.sequence(version, algorithmOf(half), new Der(Der.OCTET_STRING, bare.encoded()))
            .encoded());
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
