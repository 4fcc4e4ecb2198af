package dev.statecast.prediction.internal.rollback;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one step has changed, in order: each value and each member's place, before and after. A
 * number takes no object, so a log that is used again makes no garbage.
 */
final class StepChanges {
  /** The member was not in its table before, or is not after. */
  static final int NO_BEFORE = 1;

  static final int NO_AFTER = 2;
  private static final int HAS_OBJECTS = 4;
  private static final int IS_PLACE = 8;
  private static final int ENDS_RUN = 16;
  private static final int FLAG_BITS = 5;

  /**
   * The longs of a change: its column, its flags, and its first object or the length of the run
   * that it ends; its row and id; before; after.
   */
  private static final int WIDTH = 4;

  long step;

  /** The last id that had been given out before the step, and after it. */
  int lastIdBefore;

  int lastIdAfter;

  /** Three for each change that has any: before, after, and a value's companion or the member. */
  private final List<@Nullable Object> objects = new ArrayList<>();

  private long[] entries = new long[16 * WIDTH];
  private int size;
  private long valueBytes;

  int size() {
    return size;
  }

  long heapBytes() {
    return (long) (entries.length + objects.size()) * Long.BYTES + valueBytes;
  }

  /** Empties it, and returns whether it has little more room than this step has needed. */
  boolean clear() {
    boolean fits = entries.length <= WIDTH * Math.max(1024, 4 * size);
    size = 0;
    valueBytes = 0;
    objects.clear();
    return fits;
  }

  void addBits(int column, int flags, int row, int id, long before, long after) {
    int change = extend(1);
    set(change, column, row, id, before, after);
    entries[change * WIDTH] |= (long) objects.size() << Integer.SIZE | flags;
  }

  /** Adds so many changes, which are still to be {@link #set}, and returns the first. */
  int extend(int length) {
    size += length;
    if (size * WIDTH > entries.length) {
      entries = Arrays.copyOf(entries, 2 * Integer.highestOneBit(size) * WIDTH);
    }
    return size - length;
  }

  void set(int change, int column, int row, int id, long before, long after) {
    int at = change * WIDTH;
    entries[at] = (long) column << FLAG_BITS;
    entries[at + 1] = (long) id << Integer.SIZE | row;
    entries[at + 2] = before;
    entries[at + 3] = after;
  }

  /** Makes the last changes a run: they are of one layer's {@link PlainValues}. */
  void endRun(int length) {
    entries[(size - 1) * WIDTH] |= (long) length << Integer.SIZE | ENDS_RUN;
  }

  /** The length of the run whose last change this is, or 0. */
  int runEndingAt(int change) {
    return has(change, ENDS_RUN) ? (int) (entries[change * WIDTH] >>> Integer.SIZE) : 0;
  }

  /** Gives the last change its objects. The bytes are the heap that they keep in use. */
  void addObjects(
      @Nullable Object before, @Nullable Object after, @Nullable Object third, long bytes) {
    entries[(size - 1) * WIDTH] |= HAS_OBJECTS;
    objects.add(before);
    objects.add(after);
    objects.add(third);
    valueBytes += bytes;
  }

  void addPlace(Member member, @Nullable Place after) {
    addBits(0, IS_PLACE, member.row, member.id(), 0, 0);
    addObjects(member.place, after, member, 0);
  }

  boolean isPlace(int change) {
    return has(change, IS_PLACE);
  }

  boolean has(int change, int flag) {
    return (entries[change * WIDTH] & flag) != 0;
  }

  boolean hasObjects(int change) {
    return has(change, HAS_OBJECTS);
  }

  int column(int change) {
    return (int) entries[change * WIDTH] >>> FLAG_BITS;
  }

  int row(int change) {
    return (int) entries[change * WIDTH + 1];
  }

  int id(int change) {
    return (int) (entries[change * WIDTH + 1] >>> Integer.SIZE);
  }

  long bits(int change, boolean isAfter) {
    return entries[change * WIDTH + (isAfter ? 3 : 2)];
  }

  @Nullable Object object(int change, boolean isAfter) {
    return objectAt(change, isAfter ? 1 : 0);
  }

  @Nullable Object companionBefore(int change) {
    return objectAt(change, 2);
  }

  @Nullable Place place(int change, boolean isAfter) {
    return (Place) object(change, isAfter);
  }

  Member member(int change) {
    return (Member) Objects.requireNonNull(objectAt(change, 2));
  }

  private @Nullable Object objectAt(int change, int offset) {
    return hasObjects(change)
        ? objects.get((int) (entries[change * WIDTH] >>> Integer.SIZE) + offset)
        : null;
  }
}
