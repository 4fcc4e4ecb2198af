package dev.statecast.processor;

import dev.statecast.processor.check.Findings;
import dev.statecast.processor.check.Problem;
import dev.statecast.processor.lock.LockOptions;
import dev.statecast.processor.write.PrivateAccess;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The processor's {@code -A} options.
 *
 * @param typeScript the folder for the TypeScript client, or null if none is wanted
 */
record Options(
    PrivateAccess privateAccess, @Nullable LockOptions lock, @Nullable String typeScript) {
  private static final String PRIVATE_ACCESS = "statecast.privateAccess";
  private static final String TYPESCRIPT = "statecast.typescript";

  static final Set<String> NAMES =
      Set.of(PRIVATE_ACCESS, TYPESCRIPT, LockOptions.PATH, LockOptions.MODE, LockOptions.ACCEPT);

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
    String folder = Objects.toString(given.get(TYPESCRIPT), "").strip();
    // Maven passes a property that is not set as its own name.
    if (given.containsKey(TYPESCRIPT) && (folder.isEmpty() || folder.contains("${"))) {
      findings.add(null, Problem.NO_TYPESCRIPT_FOLDER, folder);
    }
    return new Options(
        "field".equals(value) ? PrivateAccess.FIELD : PrivateAccess.HANDLE,
        LockOptions.read(given, findings),
        folder.isEmpty() ? null : folder);
  }
}
