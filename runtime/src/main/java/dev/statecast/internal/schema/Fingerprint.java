package dev.statecast.internal.schema;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;

/** A hash of a schema. Peers with the same one need not compare their descriptions. */
public final class Fingerprint {
  private static final int BYTES = 16;

  private Fingerprint() {}

  /** The listing has the {@link Attributes#TOP_CLASSES} of each {@code Class} type. */
  public static byte[] of(Description schema, Description listing) {
    StringBuilder text = new StringBuilder(schema.toString());
    // Peers that differ in these must use the encoding in which a value can be skipped.
    for (Declaration each : schema.declarations()) {
      if (each.classBound() != null) {
        text.append('\n');
        ClassHierarchy.within(each, schema, listing)
            .forEach(choice -> text.append(choice.number()).append(' '));
      }
    }
    try {
      byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
      return Arrays.copyOf(MessageDigest.getInstance("SHA-256").digest(bytes), BYTES);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every Java platform has SHA-256", e);
    }
  }
}
