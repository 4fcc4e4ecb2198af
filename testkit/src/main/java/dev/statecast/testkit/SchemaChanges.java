package dev.statecast.testkit;

import dev.statecast.processor.lock.LockChange;
import dev.statecast.processor.lock.LockFile;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The changes from one version of a schema to a later one, judged as the compiler judges them. Each
 * is a sentence that starts with its subject: {@code Hero.gold changed its type from int to float}.
 */
public final class SchemaChanges {
  final LockFile after;

  /** The breaking ones first, then by subject. */
  final List<LockChange> all;

  SchemaChanges(LockFile before, LockFile after) {
    this.after = after;
    all =
        LockChange.between(before, after).stream()
            .sorted(
                Comparator.comparing((LockChange change) -> !change.isBreaking())
                    .thenComparing(LockChange::subject))
            .toList();
  }

  /**
   * Compares two lock files.
   *
   * @throws IllegalArgumentException if one is missing or cannot be read
   */
  public static SchemaChanges between(Path releasedLock, Path currentLock) {
    return new SchemaChanges(read(releasedLock), read(currentLock));
  }

  /** The changes after which older builds still work with this one. */
  public List<String> safe() {
    return all.stream().filter(change -> !change.isBreaking()).map(LockChange::toString).toList();
  }

  /** The changes that shut out older builds, lose values or reveal them. */
  public List<String> breaking() {
    return all.stream().filter(LockChange::isBreaking).map(LockChange::toString).toList();
  }

  /** Throws {@link AssertionError} if there is any change, even a safe one. */
  public void assertUnchanged() {
    if (!all.isEmpty()) {
      throw new AssertionError("expected no change, but found:\n" + this);
    }
  }

  /** Throws {@link AssertionError} if a change is breaking. */
  public void assertCompatible() {
    assertBreaksExactly();
  }

  /**
   * Throws {@link AssertionError} unless these, and no others, are the breaking changes.
   *
   * @param expected whole sentences; or subjects, such as {@code Hero.gold}, each of which stands
   *     for all of its breaking changes
   */
  public void assertBreaksExactly(String... expected) {
    List<String> faults = new ArrayList<>();
    Set<String> unmet = new LinkedHashSet<>(List.of(expected));
    for (LockChange change : all.stream().filter(LockChange::isBreaking).toList()) {
      List<String> spellings = List.of(change.subject(), change.toString());
      spellings.forEach(unmet::remove);
      if (Collections.disjoint(spellings, List.of(expected))) {
        faults.add("unexpected breaking change: " + change);
      }
    }
    unmet.forEach(missing -> faults.add("expected a breaking change, but found none: " + missing));
    if (!faults.isEmpty()) {
      throw new AssertionError(String.join("\n", faults));
    }
  }

  /** One line for each change, with its verdict. */
  @Override
  public String toString() {
    return all.stream()
        .map(change -> (change.isBreaking() ? "breaking: " : "safe: ") + change)
        .collect(Collectors.joining("\n"));
  }

  static LockFile read(Path lock) {
    try {
      return LockFile.read(lock);
    } catch (NoSuchFileException e) {
      throw new IllegalArgumentException("the lock file " + lock + " does not exist", e);
    } catch (IOException | IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "the lock file " + lock + " cannot be read: " + e.getMessage(), e);
    }
  }
}
