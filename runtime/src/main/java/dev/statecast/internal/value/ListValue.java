package dev.statecast.internal.value;

import dev.statecast.internal.util.Growth;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A stored list or array: one row per slot. */
public final class ListValue extends Rows {
  private static final Object[] NO_ORIGINALS = {};

  public final Field element;

  /** A subscriber that is behind this stamp is sent the whole list; 0 if only changes are held. */
  int completeStamp;

  /** The context whose {@link ListCopier} has filled it; null if anything has written it since. */
  @Nullable Context copiedBy;

  /** Whether nothing inside any of the {@link #originals} can change. */
  boolean isImmutable;

  private @Nullable Object[] originals = NO_ORIGINALS;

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

  void setSize(int newSize, Context context) {
    copiedBy = null;
    if (newSize != size) {
      context.undo.size(this, newSize);
      Arrays.fill(
          originals,
          Math.min(newSize, originals.length),
          Math.min(Math.max(size, newSize), originals.length),
          null);
      resize(newSize);
      context.changes++;
    }
  }

  /** For each slot, the Java element that was last copied into it. */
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

  @Override
  public void age(int by) {
    super.age(by);
    completeStamp = Stamps.aged(completeStamp, by);
  }
}
