package dev.statecast.internal.schema;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** A hash of a schema. Peers with the same one need not compare their descriptions. */
public final class Fingerprint {
  private static final int BYTES = 16;

  private Fingerprint() {}

  /** {@code choicesOf} gives the classes that a {@code Class} type may hold, by number. */
  public static byte[] of(
      Description schema, Function<Declaration, List<? extends Entity>> choicesOf) {
    StringBuilder text = new StringBuilder(schema.toString());
    // Peers that differ in these must use the encoding in which a value can be skipped.
    for (Declaration each : schema.declarations()) {
      if (each.classBound() != null) {
        text.append('\n');
        choicesOf.apply(each).forEach(choice -> text.append(choice.number()).append(' '));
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
