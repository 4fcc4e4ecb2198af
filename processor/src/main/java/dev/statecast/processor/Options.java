package dev.statecast.processor;

import dev.statecast.processor.check.Findings;
import dev.statecast.processor.check.Problem;
import dev.statecast.processor.lock.LockOptions;
import dev.statecast.processor.write.PrivateAccess;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The processor's {@code -A} options. */
record Options(PrivateAccess privateAccess, @Nullable LockOptions lock) {
  private static final String PRIVATE_ACCESS = "statecast.privateAccess";

  static final Set<String> NAMES =
      Set.of(PRIVATE_ACCESS, LockOptions.PATH, LockOptions.MODE, LockOptions.ACCEPT);

  static Options read(Map<String, String> given, Findings findings) {
    String value = given.getOrDefault(PRIVATE_ACCESS, "handle");
    if (!"handle".equals(value) && !"field".equals(value)) {
      findings.add(
          null,
          Problem.INVALID_OPTION,
          PRIVATE_ACCESS,
          Objects.toString(value, ""),
          "handle, field");
    }
    return new Options(
        "field".equals(value) ? PrivateAccess.FIELD : PrivateAccess.HANDLE,
        LockOptions.read(given, findings));
  }
}
