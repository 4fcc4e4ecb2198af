package dev.statecast.internal.edit;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a game has inserted into a list and removed from it. It walks the old and the new
 * elements side by side, and at each difference looks for the nearest place where they agree again.
 * The result is only a guess at the shortest message: whatever it leaves unequal is copied.
 */
public final class EditFinder {
  /** It gives up after this many comparisons for each element, and {@link #SPARE_STEPS} more. */
  private static final int STEPS_PER_ELEMENT = 16;

  private static final int SPARE_STEPS = 1024;

  /** So many equal elements in a row are no chance, even in a list of few different values. */
  private static final int SURE_RUN = 8;

  /** Up to this distance every pair is tried; further on, only those near an edge or the middle. */
  private static final int NEAR = 8;

  private static final Object[] NOTHING = {};

  private @Nullable Object[] old = NOTHING;
  private Object now = NOTHING;
  private boolean isImmutable;

  /** Where the common end of the two starts. */
  private int oldEnd;

  private int nowEnd;
  private long stepsLeft;

  /** The best place so far at which they agree again, as how many of each it passes over. */
  private int oldSkip;

  private int nowSkip;
  private int bestScore;

  /** An element of an array of objects, or of a list with random access. */
  public static @Nullable Object elementAt(Object elements, int index) {
    if (elements instanceof ArrayList<?> list) {
      return list.get(index);
    }
    return elements instanceof Object[] array ? array[index] : ((List<?>) elements).get(index);
  }

  /**
   * Returns whether there are edits that serve better than comparing slot by slot.
   *
   * @param elements as for {@link #elementAt}
   * @param immutable whether the old elements are, so that an equal one is as good as the same
   */
  public boolean find(
      @Nullable Object[] originals,
      int oldSize,
      Object elements,
      int size,
      boolean immutable,
      Edits into) {
    old = originals;
    now = elements;
    isImmutable = immutable;
    stepsLeft = SPARE_STEPS + (long) STEPS_PER_ELEMENT * Math.max(oldSize, size);
    try {
      int unmatched = align(oldSize, size, into);
      return unmatched >= 0
          && into.size() > 0
          && differsInAtLeast(unmatched + (into.size() + 1) / 2, oldSize, size);
    } catch (RuntimeException fromEquals) {
      // Nothing else asks an element for equality, so a game need not get that right.
      return false;
    } finally {
      old = NOTHING;
      now = NOTHING;
    }
  }

  /** Returns how many of the new elements match no old one, or -1 if it has given up. */
  private int align(int oldSize, int size, Edits into) {
    int at = 0;
    while (at < Math.min(oldSize, size) && matches(at, at)) {
      at++;
    }
    oldEnd = oldSize;
    nowEnd = size;
    while (at < Math.min(oldEnd, nowEnd) && matches(oldEnd - 1, nowEnd - 1)) {
      oldEnd--;
      nowEnd--;
    }
    int unmatched = 0;
    for (int oldAt = at; oldAt < oldEnd || at < nowEnd; ) {
      if (oldAt < oldEnd && at < nowEnd && matches(oldAt, at)) {
        oldAt++;
        at++;
        continue;
      }
      findAgreement(oldAt, at);
      // Those that take another's place are changes of a slot, and the list's end needs no edit.
      if (oldSkip != nowSkip && at + nowSkip < size) {
        into.add(at + Math.min(oldSkip, nowSkip), nowSkip - oldSkip);
      }
      if (stepsLeft < 0 || into.size() > EditLog.capacityFor(size)) {
        return -1;
      }
      unmatched += nowSkip;
      oldAt += oldSkip;
      at += nowSkip;
    }
    return unmatched;
  }

  /** Sets the skips, which reach the common end if the two do not agree before it. */
  private void findAgreement(int oldAt, int at) {
    oldSkip = oldEnd - oldAt;
    nowSkip = nowEnd - at;
    bestScore = Integer.MIN_VALUE;
    int furthest = Math.min(oldSkip, nowSkip) == 0 ? 0 : Math.max(oldSkip, nowSkip);
    for (int far = 1; far < furthest && SURE_RUN - far > bestScore && stepsLeft >= 0; far++) {
      consider(oldAt, at, far, far);
      for (int near = 0; near < (far <= NEAR ? far : 2); near++) {
        consider(oldAt, at, far, near);
        consider(oldAt, at, near, far);
      }
    }
  }

  /** A place is better the longer they agree from there, and the nearer it is. */
  private void consider(int oldAt, int at, int ofOld, int ofNow) {
    int longest = Math.min(SURE_RUN, Math.min(oldEnd - oldAt - ofOld, nowEnd - at - ofNow));
    int run = 0;
    while (run < longest && matches(oldAt + ofOld + run, at + ofNow + run)) {
      run++;
    }
    if (run == 0) {
      return;
    }
    // A mutable object is seldom in a list twice, and a replica should keep its own.
    boolean isSure = !isImmutable && old[oldAt + ofOld] != null;
    int score = (isSure ? SURE_RUN : run) - Math.max(ofOld, ofNow);
    if (score > bestScore) {
      bestScore = score;
      oldSkip = ofOld;
      nowSkip = ofNow;
    }
  }

  /** Whether comparing slot by slot would find so many changes. */
  private boolean differsInAtLeast(int slots, int oldSize, int size) {
    int left = slots;
    for (int slot = size - 1; slot >= 0 && left > 0; slot--) {
      left -= slot < oldSize && matches(slot, slot) ? 0 : 1;
    }
    return left <= 0;
  }

  private boolean matches(int oldAt, int at) {
    stepsLeft--;
    Object was = old[oldAt];
    Object is = elementAt(now, at);
    return was == is || (isImmutable && was != null && was.equals(is));
  }
}
