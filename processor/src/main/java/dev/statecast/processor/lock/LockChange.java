package dev.statecast.processor.lock;

import dev.statecast.internal.schema.Change;
import java.util.List;

/**
 * A {@link Change} as the testkit gets it. The processor's jar has its own relocated copy of the
 * schema classes, so none of those may cross to another module.
 *
 * @param subject such as {@code Hero.gold}
 * @param what in words that follow the subject
 */
public record LockChange(String subject, String what, boolean isBreaking) {
  public static List<LockChange> between(LockFile before, LockFile after) {
    return before.changesTo(after.entries()).stream()
        .map(change -> new LockChange(change.subject(), change.what(), change.isBreaking()))
        .toList();
  }

  @Override
  public String toString() {
    return subject + " " + what;
  }
}
