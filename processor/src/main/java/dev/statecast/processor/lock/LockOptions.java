package dev.statecast.processor.lock;

import dev.statecast.processor.check.Findings;
import dev.statecast.processor.check.Problem;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the {@code -A} options say of the lock file.
 *
 * @param accepted the names, such as {@code Hero.gold}, whose breaking changes an update may record
 */
public record LockOptions(String path, boolean updates, Set<String> accepted) {
  public static final String PATH = "statecast.lock";
  public static final String MODE = "statecast.lockMode";
  public static final String ACCEPT = "statecast.acceptBreaking";

  /** Null without a lock. An empty value counts as none, as a build's unset property gives. */
  public static @Nullable LockOptions read(Map<String, String> given, Findings findings) {
    String path = Objects.toString(given.get(PATH), "");
    String mode = Objects.toString(given.get(MODE), "");
    if (!Set.of("", "check", "update").contains(mode)) {
      findings.add(null, Problem.INVALID_OPTION, MODE, mode, "check, update");
    } else if (path.isBlank() && (given.containsKey(PATH) || mode.equals("update"))) {
      findings.add(
          null, Problem.INVALID_LOCK, "that is to be used", "no path is given in -A" + PATH);
    }
    Set<String> accepted = new HashSet<>();
    Collections.addAll(accepted, Objects.toString(given.get(ACCEPT), "").split("\\s*,\\s*", -1));
    return path.isBlank() ? null : new LockOptions(path, mode.equals("update"), accepted);
  }

  boolean accepts(String subject) {
    return updates && (accepted.contains(subject) || accepted.contains("*"));
  }
}
