package dev.statecast.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.interfaces.PBEKey;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Decrypts private keys that have a password. */
final class KeyEncryption {
  /** Hundreds of times what tools write, and some seconds of work. */
  private static final int MAX_ITERATIONS = 10_000_000;

  private static final String PBES2 = "2a864886f70d01050d";
  private static final String PBKDF2 = "2a864886f70d01050c";
  private static final Map<String, String> DIGESTS =
      Map.of(
          "2a864886f70d0207", "SHA1",
          "2a864886f70d0208", "SHA224",
          "2a864886f70d0209", "SHA256",
          "2a864886f70d020a", "SHA384",
          "2a864886f70d020b", "SHA512");

  private record BlockCipher(String opensslName, String oid, String algorithm, int keyBytes) {
    byte[] decrypt(byte[] key, byte[] iv, byte[] data) throws GeneralSecurityException {
      String mode = opensslName.substring(opensslName.lastIndexOf('-') + 1);
      Cipher cipher =
          Cipher.getInstance(
              algorithm + "/" + mode + (mode.equals("CBC") ? "/PKCS5Padding" : "/NoPadding"));
      cipher.init(
          Cipher.DECRYPT_MODE,
          new SecretKeySpec(key, 0, keyBytes, algorithm),
          new IvParameterSpec(iv));
      return cipher.doFinal(data);
    }
  }

  /** The JDK's own key for PBES1 refuses or mangles a password that is not ASCII. */
  private record Password(String text) implements PBEKey {
    @Override
    public char[] getPassword() {
      return text.toCharArray();
    }

    @Override
    public byte[] getEncoded() {
      return text.getBytes(UTF_8);
    }

    @Override
    public byte @Nullable [] getSalt() {
      return null;
    }

    @Override
    public int getIterationCount() {
      return 0;
    }

    @Override
    public String getAlgorithm() {
      return "PBE";
    }

    @Override
    public String getFormat() {
      return "RAW";
    }
  }

  private static final List<BlockCipher> CIPHERS =
      List.of(
          new BlockCipher("AES-128-CBC", "608648016503040102", "AES", 16),
          new BlockCipher("AES-192-CBC", "608648016503040116", "AES", 24),
          new BlockCipher("AES-256-CBC", "60864801650304012a", "AES", 32),
          new BlockCipher("AES-128-OFB", "608648016503040103", "AES", 16),
          new BlockCipher("AES-192-OFB", "608648016503040117", "AES", 24),
          new BlockCipher("AES-256-OFB", "60864801650304012b", "AES", 32),
          new BlockCipher("AES-128-CFB", "608648016503040104", "AES", 16),
          new BlockCipher("AES-192-CFB", "608648016503040118", "AES", 24),
          new BlockCipher("AES-256-CFB", "60864801650304012c", "AES", 32),
          new BlockCipher("DES-EDE3-CBC", "2a864886f70d0307", "DESede", 24),
          new BlockCipher("DES-CBC", "2b0e030207", "DES", 8));

  private KeyEncryption() {}

  /** An {@code EncryptedPrivateKeyInfo} of PKCS #8. */
  static byte[] decrypt(Der info, String password) throws GeneralSecurityException, IOException {
    if (info.child(0).child(0).hex().equals(PBES2)) {
      return decryptPbes2(info.child(0).child(1), info.child(1).content, password);
    }
    EncryptedPrivateKeyInfo older = new EncryptedPrivateKeyInfo(info.encoded());
    Cipher cipher = Cipher.getInstance(older.getAlgName());
    cipher.init(Cipher.DECRYPT_MODE, new Password(password), older.getAlgParameters());
    return cipher.doFinal(older.getEncryptedData());
  }

  /** A PEM block with a {@code DEK-Info} header, whose key is OpenSSL's {@code EVP_BytesToKey}. */
  static byte[] decrypt(String dekInfo, byte[] data, String password)
      throws GeneralSecurityException {
    String[] nameAndIv = dekInfo.split(",", 2);
    BlockCipher cipher = cipher(nameAndIv[0]);
    byte[] iv = HexFormat.of().parseHex(nameAndIv[nameAndIv.length - 1]);
    MessageDigest md5 = MessageDigest.getInstance("MD5");
    byte[] key = new byte[2 * md5.getDigestLength()];
    for (int filled = 0; filled < key.length; ) {
      md5.update(key, 0, filled);
      md5.update(password.getBytes(UTF_8));
      md5.update(Arrays.copyOf(iv, 8));
      filled += md5.digest(key, filled, key.length - filled);
    }
    return cipher.decrypt(key, iv, data);
  }

  /** The JDK's own PBES2 lacks the triple DES that {@code openssl req} writes by default. */
  private static byte[] decryptPbes2(Der parameters, byte[] data, String password)
      throws GeneralSecurityException {
    Der derivation = parameters.child(0).child(1);
    Der encryption = parameters.child(1);
    BlockCipher cipher = cipher(encryption.child(0).hex());
    Der last = derivation.child(derivation.children().size() - 1);
    String digest = last.tag == Der.SEQUENCE ? DIGESTS.get(last.child(0).hex()) : "SHA1";
    int iterations = derivation.child(1).intValue();
    if (!parameters.child(0).child(0).hex().equals(PBKDF2)
        || digest == null
        || iterations > MAX_ITERATIONS) {
      throw new NoSuchAlgorithmException();
    }
    PBEKeySpec spec =
        new PBEKeySpec(
            password.toCharArray(),
            derivation.child(0).content,
            iterations,
            cipher.keyBytes() * Byte.SIZE);
    byte[] key =
        SecretKeyFactory.getInstance("PBKDF2WithHmac" + digest).generateSecret(spec).getEncoded();
    return cipher.decrypt(key, encryption.child(1).content, data);
  }

  private static BlockCipher cipher(String nameOrOid) throws NoSuchAlgorithmException {
    return CIPHERS.stream()
        .filter(each -> each.opensslName().equals(nameOrOid) || each.oid().equals(nameOrOid))
        .findFirst()
        .orElseThrow(NoSuchAlgorithmException::new);
  }
}
