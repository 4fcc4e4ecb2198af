package dev.statecast.internal.value;

import dev.statecast.generated.Fields;
import dev.statecast.internal.util.Growth;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Rows of stored values in flat arrays, each value with the stamp of its last change. A layer's
 * table, a list and a struct (one row) are all stored this way. An object slot holds null, a
 * string, a box, a byte array, a {@link Handle} or a {@link Composite}.
 */
public class Rows extends Composite {
  private static final int[] NO_INTS = {};
  private static final Object[] NO_OBJECTS = {};

  public final Layout layout;

  /** The cursor by which generated code sees these rows, kept so that a diff makes no garbage. */
  public @Nullable Fields cursor;

  protected int[] words = NO_INTS;
  protected @Nullable Object[] objects = NO_OBJECTS;
  protected int[] stamps = NO_INTS;
  protected int size;

  /** By a field's index, where its stamp is among those of a row. */
  protected int[] stampPlaces;

  protected int stampsPerRow;
  private int capacity;

  /**
   * For each value, what its shape keeps beside it, as for an adapter's reuse; null if none has.
   */
  private @Nullable Object @Nullable [] companions;

  /**
   * For each object slot, what its shape noted of the Java value that it was copied from; null if
   * none has. Any other write to a slot drops its note.
   */
  private @Nullable Object @Nullable [] seen;

  public Rows(Layout layout, int size) {
    this.layout = layout;
    this.size = size;
    stampPlaces = layout.indexes;
    stampsPerRow = stampPlaces.length;
    allocate(size);
  }

  public final int size() {
    return size;
  }

  /** Makes room for so many rows in all. */
  public final void reserve(int rows) {
    if (rows > capacity) {
      allocate(Growth.after(capacity, rows));
    }
  }

  /** For how many more rows {@link #reserve} would allocate. */
  final int growthFor(int rows) {
    return rows > capacity ? Growth.after(capacity, rows) - capacity : 0;
  }

  /** Adds rows that were never set, or drops the last ones. */
  public final void resize(int newSize) {
    reserve(newSize);
    for (int row = newSize; row < size; row++) {
      stampAll(row, 0);
      for (Field field : layout.fields) {
        unset(row, field);
      }
    }
    size = newSize;
  }

  /** The primitives of all rows. */
  public final int[] words() {
    return words;
  }

  public final int stamp(int row, Field field) {
    return stamps[row * stampsPerRow + stampPlaces[field.index]];
  }

  /** Which of these fields changed after a stamp, among the 64 from index {@code first} on. */
  public final long changedAfter(int row, Field[] fields, int first, int since) {
    long changed = 0;
    for (Field field : fields) {
      if (field.index >= first && field.index < first + Long.SIZE && stamp(row, field) > since) {
        changed |= 1L << (field.index - first);
      }
    }
    return changed;
  }

  /** A primitive of up to 32 bits. */
  public final int word(int row, Field field) {
    return words[row * layout.wordsPerRow + field.offset];
  }

  public final long bits(int row, Field field) {
    return bitsAt(words, row * layout.wordsPerRow + field.offset, field);
  }

  private static long bitsAt(int[] words, int at, Field field) {
    return field.words == 1 ? words[at] : (words[at] & 0xFFFF_FFFFL) | (long) words[at + 1] << 32;
  }

  public final @Nullable Object object(int row, Field field) {
    return objects[row * layout.objectsPerRow + field.offset];
  }

  /** Whether the value is a null that its encoding cannot express. */
  final boolean isAbsent(int row, Field field) {
    return field.isNullable && object(row, field) == null;
  }

  /** Of the row of a union: the one case that is set. */
  public final Field chosenCase() {
    for (Field field : layout.fields) {
      if (stamp(0, field) != 0) {
        return field;
      }
    }
    throw new IllegalStateException(layout.name + " has no case");
  }

  /** Of the row of a struct: the row of what a subclass adds, or null if the value is of none. */
  public final @Nullable Rows subclassRow() {
    return layout.subclass != null
            && object(0, layout.subclass) instanceof Rows cases
            && cases.object(0, cases.chosenCase()) instanceof Rows added
        ? added
        : null;
  }

  /** Stores a primitive; one of 32 bits or fewer is passed as its sign-extended word. */
  public final void setBits(int row, Field field, long bits, Context context) {
    if (bits != bits(row, field) || stamp(row, field) == 0) {
      context.undo.value(this, row, field);
      putBits(row, field, bits);
      touch(row, field, context);
    }
  }

  /** Stores an object. An equal string or box replaces the old one without counting as a change. */
  public final void setObject(int row, Field field, @Nullable Object value, Context context) {
    Object old = object(row, field);
    if (old != value) {
      context.undo.value(this, row, field);
      putObject(row, field, value);
    }
    if (stamp(row, field) == 0 || !Values.sameLeaf(old, value)) {
      touch(row, field, context);
    }
  }

  /** Stores zero or null. */
  public final void setZero(int row, Field field, Context context) {
    if (field.words == 0) {
      setObject(row, field, null, context);
    } else {
      setBits(row, field, 0, context);
    }
  }

  /** Stores an object and leaves its stamp alone. */
  public final void putObject(int row, Field field, @Nullable Object value) {
    objects[row * layout.objectsPerRow + field.offset] = value;
    forgetSeen(row, field);
  }

  /** Makes a value one that was never set. */
  public final void unset(int row, Field field) {
    restore(row, field, 0, null, 0);
    if (companions != null) {
      setCompanion(row, field, null);
    }
  }

  /** Gives every value of a row one stamp. */
  public final void stampAll(int row, int stamp) {
    for (int at = row * stampsPerRow; at < (row + 1) * stampsPerRow; at++) {
      stamps[at] = stamp;
    }
  }

  /** Marks a value as changed now. */
  public void touch(int row, Field field, Context context) {
    putStamp(row, field, context.stamp);
    forgetSeen(row, field);
    context.changes++;
  }

  /** The notes of all rows' object slots. */
  public final @Nullable Object[] seen() {
    if (seen == null) {
      seen = new Object[objects.length];
    }
    return seen;
  }

  public final @Nullable Object seen(int row, Field field) {
    return seen == null ? null : seen[row * layout.objectsPerRow + field.offset];
  }

  public final void setSeen(int row, Field field, Object note) {
    seen()[row * layout.objectsPerRow + field.offset] = note;
  }

  public final void forgetSeen(int row, Field field) {
    if (seen != null && field.words == 0) {
      seen[row * layout.objectsPerRow + field.offset] = null;
    }
  }

  /**
   * Reads a stored struct into the cache, and returns a number that means nothing. A loop of these
   * is so short that its misses overlap.
   */
  public final int prefetchStruct(int row, Field field) {
    return object(row, field) instanceof Rows struct
        ? struct.words.length + struct.stamps.length
        : 0;
  }

  /**
   * Of the row of a vector: stores some of its fields from unrounded words, and returns whether
   * that changed any. It writes to nothing else, so any thread may call it.
   */
  public final boolean storeFields(int[] exact, long fields, Context context) {
    boolean changed = false;
    for (long rest = fields; rest != 0; rest &= rest - 1) {
      Field field = layout.fields[Long.numberOfTrailingZeros(rest)];
      long bits = Precision.round(bitsAt(exact, field.offset, field), field, context);
      if (bits != bits(0, field)) {
        putBits(0, field, bits);
        stamps[field.index] = context.stamp;
        builtIsCurrent = false;
        changed = true;
      }
    }
    return changed;
  }

  public final @Nullable Object companion(int row, Field field) {
    return companions == null ? null : companions[row * layout.fields.length + field.index];
  }

  public final void setCompanion(int row, Field field, @Nullable Object companion) {
    if (companions == null) {
      companions = new Object[capacity * layout.fields.length];
    }
    companions[row * layout.fields.length + field.index] = companion;
  }

  /** Whether two values of one field are equal, at any depth. */
  public final boolean sameValue(int row, Field field, Rows other, int otherRow) {
    return field.words == 0
        ? Values.same(object(row, field), other.object(otherRow, field))
        : bits(row, field) == other.bits(otherRow, field);
  }

  /** Offers each reference in one value to the visitor, and returns whether that changed it. */
  public final boolean visitReferences(
      int row, Field field, ReferenceVisitor visitor, Context context) {
    Object value = field.words == 0 ? object(row, field) : null;
    context.steps++;
    boolean changed = false;
    if (value instanceof Handle handle) {
      ReferenceVisitor.Verdict verdict = visitor.visit(handle);
      changed = verdict != ReferenceVisitor.Verdict.KEEP;
      if (verdict == ReferenceVisitor.Verdict.CLEAR) {
        putObject(row, field, null);
      }
    } else if (value instanceof Composite composite) {
      changed = composite.visitReferences(visitor, context);
      composite.builtIsCurrent &= !changed;
    }
    if (changed) {
      touch(row, field, context);
    }
    return changed;
  }

  /** Shows each reference in one value to the action, and changes none. */
  public final void forEachReference(
      int row, Field field, Consumer<Handle> action, Context context) {
    ReferenceVisitor visitor =
        handle -> {
          action.accept(handle);
          return ReferenceVisitor.Verdict.KEEP;
        };
    visitReferences(row, field, visitor, context);
  }

  /** Whether any reference in one value passes a test. It tests them all. */
  public final boolean refersTo(int row, Field field, Predicate<Handle> test, Context context) {
    boolean[] any = {false};
    forEachReference(row, field, handle -> any[0] |= test.test(handle), context);
    return any[0];
  }

  @Override
  public void age(int by) {
    Stamps.age(stamps, by);
    for (Object value : objects) {
      if (value instanceof Composite composite) {
        composite.age(by);
      }
    }
  }

  protected void putStamp(int row, Field field, int stamp) {
    stamps[row * stampsPerRow + stampPlaces[field.index]] = stamp;
  }

  /** Where a value that is read for this row goes; null if it is to be skipped. */
  protected @Nullable Rows destination(int row, Field field) {
    return this;
  }

  /** Copies a one-word field out of several rows, into a column. */
  final void gather(Field field, int[] rows, int count, int[] values) {
    for (int i = 0; i < count; i++) {
      values[i] = words[rows[i] * layout.wordsPerRow + field.offset];
    }
  }

  /** Exchanges two rows, stamps and all. */
  public void swap(int a, int b) {
    swapRange(words, layout.wordsPerRow, a, b);
    swapRange(stamps, stampsPerRow, a, b);
    swapRange(objects, layout.objectsPerRow, a, b);
    if (seen != null) {
      swapRange(seen, layout.objectsPerRow, a, b);
    }
    if (companions != null) {
      swapRange(companions, layout.fields.length, a, b);
    }
  }

  /** Moves some rows, stamps and all, and unsets those that they leave behind. */
  final void move(int from, int to, int count) {
    moveRange(words, layout.wordsPerRow, from, to, count);
    moveRange(stamps, stampsPerRow, from, to, count);
    moveRange(objects, layout.objectsPerRow, from, to, count);
    if (companions != null) {
      moveRange(companions, layout.fields.length, from, to, count);
    }
    if (seen != null) {
      moveRange(seen, layout.objectsPerRow, from, to, count);
    }
    int end = to > from ? Math.min(from + count, to) : from + count;
    for (int row = to > from ? from : Math.max(from, to + count); row < end; row++) {
      for (Field field : layout.fields) {
        unset(row, field);
      }
    }
  }

  private static void moveRange(Object array, int width, int from, int to, int count) {
    System.arraycopy(array, from * width, array, to * width, count * width);
  }

  /** Puts back what an {@link UndoLog} has noted. */
  final void restore(int row, Field field, long bits, @Nullable Object object, int stamp) {
    if (field.words == 0) {
      putObject(row, field, object);
    } else {
      putBits(row, field, bits);
    }
    putStamp(row, field, stamp);
  }

  /** Stores a primitive and leaves its stamp alone. */
  public final void putBits(int row, Field field, long bits) {
    int at = row * layout.wordsPerRow + field.offset;
    words[at] = (int) bits;
    if (field.words == 2) {
      words[at + 1] = (int) (bits >>> 32);
    }
  }

  final int valueHash(int row, Field field) {
    return field.words == 0 ? Values.hash(object(row, field)) : Values.mix(0, bits(row, field));
  }

  @Override
  final boolean sameContent(Composite other) {
    if (!(other instanceof Rows rows) || rows.size != size) {
      return false;
    }
    for (int row = 0; row < size; row++) {
      for (Field field : layout.fields) {
        if (!sameValue(row, field, rows, row)) {
          return false;
        }
      }
    }
    return true;
  }

  @Override
  long heapSize() {
    long bytes = HeapSize.ROWS + capacity * HeapSize.ofRow(layout);
    for (int row = 0; row < size && layout.objectsPerRow > 0; row++) {
      bytes += HeapSize.of(this, row);
    }
    return bytes;
  }

  @Override
  final int contentHash() {
    int hash = Values.mix(0, size);
    for (int row = 0; row < size; row++) {
      for (Field field : layout.fields) {
        hash = Values.mix(hash, valueHash(row, field));
      }
    }
    return hash;
  }

  @Override
  final boolean visitReferences(ReferenceVisitor visitor, Context context) {
    boolean changed = false;
    for (int row = 0; row < size && layout.objectsPerRow > 0; row++) {
      for (Field field : layout.fields) {
        changed |= visitReferences(row, field, visitor, context);
      }
    }
    return changed;
  }

  private void allocate(int rows) {
    capacity = rows;
    if (rows > 0) {
      stamps = Arrays.copyOf(stamps, Math.multiplyExact(rows, stampsPerRow));
      words = layout.wordsPerRow == 0 ? words : Arrays.copyOf(words, rows * layout.wordsPerRow);
      objects =
          layout.objectsPerRow == 0 ? objects : Arrays.copyOf(objects, rows * layout.objectsPerRow);
      seen = seen == null ? null : Arrays.copyOf(seen, objects.length);
      companions =
          companions == null ? null : Arrays.copyOf(companions, rows * layout.fields.length);
    }
  }

  /** Exchanges two rows of a flat array. */
  public static void swapRange(int[] values, int width, int a, int b) {
    for (int i = 0; i < width; i++) {
      int kept = values[a * width + i];
      values[a * width + i] = values[b * width + i];
      values[b * width + i] = kept;
    }
  }

  private static void swapRange(@Nullable Object[] values, int width, int a, int b) {
    for (int i = 0; i < width; i++) {
      Object kept = values[a * width + i];
      values[a * width + i] = values[b * width + i];
      values[b * width + i] = kept;
    }
  }
}
