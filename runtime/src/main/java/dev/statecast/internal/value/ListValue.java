package dev.statecast.internal.value;

import dev.statecast.internal.edit.EditLog;
import dev.statecast.internal.edit.Edits;
import dev.statecast.internal.edit.KeptRuns;
import dev.statecast.internal.util.Growth;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A stored list or array: one row per slot. An edit moves elements together with their stamps, so
 * for a peer that is sent no edits each slot also has the stamp at which another moved into it.
 */
public final class ListValue extends Rows {
  private static final Object[] NO_ORIGINALS = {};
  private static final int[] NO_STAMPS = {};

  public final Field element;

  /** A subscriber that is behind this stamp is sent the whole list; 0 if only changes are held. */
  int completeStamp;

  /** The context whose {@link ListCopier} has filled it; null if anything has written it since. */
  @Nullable Context copiedBy;

  /** Whether nothing inside any of the {@link #originals} can change. */
  boolean isImmutable;

  /** Null while its number of edits has always been 0. */
  @Nullable EditLog log;

  /** Whether a peer's edits have come since a Java list was last built. */
  public boolean hasShifted;

  private @Nullable Object[] originals = NO_ORIGINALS;
  private int[] movedStamps = NO_STAMPS;

  ListValue(Layout layout, Context context) {
    super(layout, 0);
    element = layout.fields[0];
    completeStamp = context.keepsPartial ? 0 : context.stamp;
  }

  @Override
  public boolean isComplete() {
    return completeStamp != 0;
  }

  /** Sets the size, before every slot is filled. */
  public void beginWhole(int newSize, Context context) {
    if (completeStamp == 0) {
      completeStamp = context.stamp;
    }
    setSize(newSize, context);
  }

  /**
   * The Java element to build a slot into, so that one which has moved keeps its object.
   *
   * @param held what the Java list has at that index
   */
  public @Nullable Object elementToReuse(int slot, @Nullable Object held) {
    return hasShifted && slot < originals.length ? originals[slot] : held;
  }

  /** Remembers the Java element that a slot has been built as. */
  public void noteBuilt(int slot, @Nullable Object value) {
    if (copiedBy == null && element.codec instanceof CompositeCodec && originals()[slot] != value) {
      originals[slot] = value;
    }
  }

  void setSize(int newSize, Context context) {
    copiedBy = null;
    if (newSize != size) {
      context.undo.size(this, newSize);
      forgetOriginals(newSize, size);
      resize(newSize);
      context.changes++;
    }
  }

  /** Applies edits and logs them. The slots that they open are left unset. */
  void edit(Edits edits, KeptRuns runs, int newSize, Context context) {
    stampMoves(runs, newSize, context.stamp);
    for (int run = 0, slot = 0; run <= runs.size(); run++) {
      int end = run < runs.size() ? runs.from(run) : size;
      forgetOriginals(slot, end);
      for (; slot < end; slot++) {
        context.undo.value(this, slot, element);
        unset(slot, element);
      }
      slot += run < runs.size() ? runs.length(run) : 0;
    }
    setSize(Math.max(size, newSize), context);
    // In this order no run lands on one that has yet to move.
    for (int run = 0; run < runs.size(); run++) {
      if (runs.to(run) < runs.from(run)) {
        move(runs, run, context);
      }
    }
    for (int run = runs.size() - 1; run >= 0; run--) {
      if (runs.to(run) > runs.from(run)) {
        move(runs, run, context);
      }
    }
    setSize(newSize, context);
    context.undo.edits(requireLog(), edits.size());
    requireLog().add(edits, newSize, context.stamp);
    context.changes++;
  }

  /** How many edits it has had, here or upstream. */
  int number() {
    return log == null ? 0 : log.number();
  }

  EditLog requireLog() {
    if (log == null) {
      log = new EditLog();
    }
    return log;
  }

  /** A peer that is behind this stamp and is sent no edits has another element in the slot. */
  int movedStamp(int slot) {
    return slot < movedStamps.length ? movedStamps[slot] : 0;
  }

  /** For each slot, the Java element that was last copied into it or built from it. */
  @Nullable Object[] originals() {
    if (originals.length < size) {
      originals = Arrays.copyOf(originals, Growth.after(originals.length, size));
    }
    return originals;
  }

  /** Puts back what an {@link UndoLog} has noted. */
  void restoreSize(int oldSize) {
    resize(oldSize);
    copiedBy = null;
    originals = NO_ORIGINALS;
  }

  /** The {@link HeapSize} of what it keeps because of edits. */
  long heapSizeOfEdits() {
    return (log == null ? 0 : log.heapSize()) + (long) Integer.BYTES * movedStamps.length;
  }

  @Override
  long heapSize() {
    return super.heapSize() + heapSizeOfEdits();
  }

  @Override
  public void age(int by) {
    super.age(by);
    completeStamp = Stamps.aged(completeStamp, by);
    Stamps.age(movedStamps, by);
    if (log != null) {
      log.age(stamp -> Stamps.aged(stamp, by));
    }
  }

  private void stampMoves(KeptRuns runs, int newSize, int now) {
    if (movedStamps.length < newSize) {
      movedStamps = Arrays.copyOf(movedStamps, Growth.after(movedStamps.length, newSize));
    }
    for (int run = 0; run < runs.size(); run++) {
      int from = runs.from(run);
      int to = runs.to(run);
      for (int left = from == to ? 0 : runs.length(run); left > 0; left--, from++, to++) {
        boolean staysSame = to < size && holdSame(from, to);
        movedStamps[to] = staysSame ? Math.max(movedStamps[to], stamp(to, element)) : now;
      }
    }
  }

  private boolean holdSame(int a, int b) {
    return element.words == 0
        ? object(a, element) == object(b, element)
        : bits(a, element) == bits(b, element);
  }

  private void move(KeptRuns runs, int run, Context context) {
    int from = runs.from(run);
    int to = runs.to(run);
    int length = runs.length(run);
    context.undo.move(this, from, to, length);
    move(from, to, length);
    if (originals.length > 0) {
      System.arraycopy(originals(), from, originals, to, length);
      forgetOriginals(from, Math.min(from + length, to));
      forgetOriginals(Math.max(from, to + length), from + length);
    }
  }

  private void forgetOriginals(int from, int to) {
    for (int slot = from; slot < Math.min(to, originals.length); slot++) {
      originals[slot] = null;
    }
  }
}
