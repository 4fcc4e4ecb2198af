package dev.statecast.internal.value;

import static dev.statecast.internal.edit.EditFinder.elementAt;

import dev.statecast.internal.edit.EditFinder;
import dev.statecast.internal.edit.Edits;
import dev.statecast.internal.edit.KeptRuns;
import org.jspecify.annotations.Nullable;

/**
 * Copies the elements of a Java list or array into a stored list. The stored list remembers them,
 * so those that have shifted are found, and an immutable one that is the same object as last time
 * needs no look inside.
 */
public final class ListCopier {
  /** Copies one element, and counts it in {@link Context#mutableValues} if it is one. */
  public interface ElementCopier {
    void copy(@Nullable Object element, Rows rows, int row, Field field, Context context);
  }

  private final ElementCopier elements;

  public ListCopier(ElementCopier elements) {
    this.elements = elements;
  }

  /**
   * Makes the stored list equal to the source, and stamps what differed.
   *
   * @param source an array of objects, or a list with random access
   */
  public void copy(Object source, int size, ListValue stored, Context context) {
    boolean isKnown = stored.copiedBy == context;
    boolean skips = isKnown && stored.isImmutable && context.onCopy == null;
    int first = isKnown ? firstOther(source, size, stored) : 0;
    if (!isKnown || first < size || size != stored.size()) {
      context.undo.size(stored, stored.size());
      if (isKnown && first < Math.min(size, stored.size())) {
        shift(source, size, stored, context);
      }
      stored.hasShifted = false;
      stored.beginWhole(size, context);
      copyAndRemember(source, skips ? first : 0, skips, stored, context);
    } else if (!skips) {
      for (int slot = 0; slot < size; slot++) {
        elements.copy(elementAt(source, slot), stored, slot, stored.element, context);
      }
    }
  }

  /** Moves the stored elements to where the Java ones have gone, if a few edits explain that. */
  private static void shift(Object source, int size, ListValue stored, Context context) {
    EditFinder finder = context.editFinder;
    if (finder == null) {
      return;
    }
    Edits edits = context.emptyEdits();
    if (finder.find(stored.originals(), stored.size(), source, size, stored.isImmutable, edits)) {
      KeptRuns runs = context.keptRuns(edits, stored.size(), size);
      int removed = stored.element.codec instanceof StructCodec ? stored.size() - runs.slots() : 0;
      @Nullable Object[] structs = context.spareArrays.take(removed);
      for (int slot = 0, run = 0, count = 0; count < removed; ) {
        if (run < runs.size() && slot == runs.from(run)) {
          slot += runs.length(run++);
        } else {
          structs[count++] = stored.object(slot++, stored.element);
        }
      }
      stored.edit(edits, runs, size, context);
      reuse(structs, removed, source, stored, context);
      context.spareArrays.give(structs, removed);
    }
  }

  /**
   * Gives the emptied rows of removed structs to new slots, so a queue's turnover is no garbage.
   */
  private static void reuse(
      @Nullable Object[] structs, int count, Object source, ListValue stored, Context context) {
    for (int slot = 0, next = 0; slot < stored.size() && next < count; slot++) {
      if (stored.stamp(slot, stored.element) == 0
          && elementAt(source, slot) != null
          && structs[next++] instanceof Rows struct) {
        for (Field field : struct.layout.fields) {
          context.undo.value(struct, 0, field);
          struct.unset(0, field);
        }
        struct.built = null;
        stored.setObject(slot, stored.element, struct, context);
      }
    }
  }

  private void copyAndRemember(
      Object source, int first, boolean skips, ListValue stored, Context context) {
    int mutableBefore = context.mutableValues;
    @Nullable Object[] originals = stored.originals();
    for (int slot = first; slot < stored.size(); slot++) {
      Object element = elementAt(source, slot);
      if (!skips || element != originals[slot] || stored.stamp(slot, stored.element) == 0) {
        elements.copy(element, stored, slot, stored.element, context);
        originals[slot] = element;
      }
    }
    stored.isImmutable = context.mutableValues == mutableBefore;
    stored.copiedBy = context;
  }

  /** The first slot that holds another object than at the last copy, or the smaller size. */
  private static int firstOther(Object source, int size, ListValue stored) {
    @Nullable Object[] originals = stored.originals();
    int end = Math.min(size, stored.size());
    int slot = 0;
    while (slot < end && elementAt(source, slot) == originals[slot]) {
      slot++;
    }
    return slot;
  }
}
