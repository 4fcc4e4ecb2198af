package dev.statecast.transport;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One block of a PEM file.
 *
 * @param dekInfo the cipher and the IV of a key in OpenSSL's traditional encryption
 */
@SuppressWarnings("ArrayRecordComponent") // Blocks are never compared.
record Pem(String label, @Nullable String dekInfo, byte[] bytes) {
  private static final Pattern BEGIN = Pattern.compile("-----BEGIN ([A-Z0-9 ]{1,40})-----");
  private static final Pattern HEADERS =
      Pattern.compile("\\s*Proc-Type:\\s*\\S+\\s+DEK-Info:\\s*(\\S+)");

  /** Skips whatever is between the blocks. */
  static List<Pem> blocksIn(byte[] file) throws GeneralSecurityException {
    // A block is ASCII, to which UTF-16 adds only zeros.
    String text = new String(file, ISO_8859_1).replace("\0", "");
    List<Pem> blocks = new ArrayList<>();
    Matcher begin = BEGIN.matcher(text);
    for (int end = 0; begin.find(end); ) {
      String label = begin.group(1);
      end = text.indexOf("-----", begin.end());
      if (!text.startsWith("-----END " + label, end)) {
        throw new GeneralSecurityException("its " + label + " is cut short");
      }
      blocks.add(decode(label, text.substring(begin.end(), end)));
    }
    return blocks;
  }

  private static Pem decode(String label, String body) throws GeneralSecurityException {
    Matcher headers = HEADERS.matcher(body);
    boolean encrypted = headers.lookingAt();
    try {
      return new Pem(
          label,
          encrypted ? headers.group(1) : null,
          Base64.getMimeDecoder().decode(body.substring(encrypted ? headers.end() : 0)));
    } catch (IllegalArgumentException e) {
      throw new GeneralSecurityException("its " + label + " is damaged", e);
    }
  }
}
